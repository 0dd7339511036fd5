"""Back ends. Each has a `score` method, a `write` method, or both."""
