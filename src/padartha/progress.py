"""Progress bars and notices. Both go to standard error, and only when asked for."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial

lazy from rich import console, progress

notices = logging.getLogger("padartha")
show_bars: ContextVar[bool] = ContextVar("show_bars", default=False)


def track[T](items: Iterable[T], description: str, total: int | None = None) -> Generator[T]:
    """Yield the items, under a progress bar if the caller turned bars on."""
    if not show_bars.get():
        yield from items
        return

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(description, total=total)
        done = 0
        for done, item in enumerate(items, 1):
            yield item
            bar.update(task, completed=done)
        bar.update(task, total=done)


@contextmanager
def steps(description: str, total: int) -> Iterator[Callable[[], object]]:
    """A bar over a known number of steps. Call what it gives after each but the last."""
    counter = track(range(total), description, total)
    with closing(counter):
        next(counter)
        yield partial(next, counter, None)
        list(counter)
