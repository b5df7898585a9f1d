"""Finding, installing and checking Moses."""
