"""From Wikipedia and glossaries to ranked entries and training lines."""
