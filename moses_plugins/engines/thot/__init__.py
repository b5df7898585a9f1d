"""The embedded engine: Thot, through the sil-thot wheel."""
