"""Aligned pairs to a model of the target's word order, and sentences into that order."""
