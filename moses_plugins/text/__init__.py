"""Normalizing, segmenting, tagging and matching text."""
