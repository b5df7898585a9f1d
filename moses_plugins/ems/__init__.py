"""Editing EMS configs and step lists, and running experiment.perl."""
