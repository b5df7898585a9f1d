"""Arguments, streams and exit status."""
