"""From runs to decisions: comparisons, and rules for a gate."""
