"""An audit: rules over several studies, each of which is asked only as far as a decision needs."""
