"""Study files: their schema, their loading and their expansion into requests."""
