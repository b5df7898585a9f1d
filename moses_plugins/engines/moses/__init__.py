"""The engine that runs EMS."""
