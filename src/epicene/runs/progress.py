"""Progress on stderr: a bar in a terminal, and a line now and then in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress
from rich.console import Console

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False)

_LINE_EVERY = 15


@contextmanager
def tracking(label: str, total: int, done: int, shown: bool) -> Iterator[Callable[[int], None]]:
    columns = (
        progress.TextColumn(label),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("left"),
        progress.TimeRemainingColumn(),
    )
    live = shown and (stderr.is_terminal or stderr.is_jupyter)
    with progress.Progress(
        *columns, console=stderr, disable=not live, speed_estimate_period=300, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total, completed=done)
        started = printed = time.monotonic()

        def advance(steps: int) -> None:
            nonlocal printed
            bar.advance(task, steps)
            now, new = time.monotonic(), int(bar.tasks[0].completed) - done
            if shown and not live and new and (now - printed > _LINE_EVERY or done + new == total):
                left, printed = timedelta(seconds=round((total - done - new) * (now - started) / new)), now
                stderr.print(f"{label} {done + new:,}/{total:,}, {left} left")

        yield advance
