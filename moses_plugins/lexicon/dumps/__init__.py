"""Readers for the files that Wikimedia publishes."""
