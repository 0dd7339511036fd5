from unittest.mock import patch


def without_figures():
    """Drawing is most of a small run's time."""
    return patch("epicene.report.files.render", lambda plot, width: {"svg": b"<svg/>"})
