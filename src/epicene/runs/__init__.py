"""The run folder, its store of responses, and the runner that fills it."""
