"""Reading the tables that people save, and writing tables that stay text."""
