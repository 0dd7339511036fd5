"""The analyses of writing studies (Huang, 2024)."""
