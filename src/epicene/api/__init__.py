"""The functions and result objects that the package exports."""
