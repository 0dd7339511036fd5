"""Turn a user's own prompts into a female, a male and a non-binary version. Start reading at `swapper`."""
