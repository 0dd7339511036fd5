"""The analyses of choice studies (Watson et al., 2025)."""
