"""A trained system that stands alone, and translating documents with it."""
