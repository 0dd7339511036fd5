"""From results to words, tables, figures and a page."""
