"""Arrays in, typed results out. Nothing here knows of gender or of models."""
