"""EMS configs, step definitions and the experiment.perl supervisor, as package data."""
