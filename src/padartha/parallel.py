"""Running one job over many shards, in order: here, on local processes, or on a Dask cluster."""

import gc
import os
import pickle
import shutil
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any
lazy from concurrent.futures import CancelledError
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from multiprocessing import get_context, parent_process
lazy from tempfile import TemporaryDirectory

from padartha.errors import InputError, PadarthaError, needs_extra

MAX_JOBS = 1024
_AHEAD_PER_WORKER = 3
_CONNECT_SECONDS = 20
_installed: dict[str, Callable[[Any], Any]] = {}


def ordered_map[T, R](
    job: Callable[[T], R], shards: Iterable[T], jobs: int = 1, scheduler: str | None = None
) -> Iterator[R]:
    """Results come in the order of the shards, of which only a few are held at a time.

    The job is sent to each worker once, and keeps its caches from one shard to the next.
    """
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"The number of jobs is {jobs}; it must be from 1 to {MAX_JOBS}.")
    if scheduler:
        return _on_cluster(job, shards, scheduler)
    return map(job, shards) if jobs == 1 else _on_processes(job, shards, jobs)


def _in_order[T](submit: Callable[[T], Any], shards: Iterable[T], ahead: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    fault = None

    def readable() -> Iterator[T]:
        """Bad input is reported after the results before it, as it is by one process."""
        nonlocal fault
        try:
            yield from shards
        except PadarthaError as error:
            fault = error

    for shard in readable():
        pending.append(submit(shard))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
    if fault:
        raise fault


def collect_garbage_seldom() -> None:
    """For our own processes. The vocabulary has few cycles, and is slow to scan."""
    gc.set_threshold(100_000)


def _start_worker(job: Callable[[Any], Any], folder: str) -> None:
    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            shutil.rmtree(folder, ignore_errors=True)
            os._exit(1)

    # The parent answers Ctrl-C, and stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    collect_garbage_seldom()
    _installed["job"] = job


def _run_installed(shard: Any, folder: str) -> str:
    """The result goes back by a file, which costs far less than a pipe for so many bytes."""
    result, path = _installed["job"](shard), os.path.join(folder, os.urandom(8).hex())
    with open(path, "wb") as file:
        pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
    return path


def _on_processes[T, R](job: Callable[[T], R], shards: Iterable[T], jobs: int) -> Iterator[R]:

    with TemporaryDirectory(prefix="padartha-") as folder:
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (job, folder))
        paths = _in_order(
            lambda shard: pool.submit(_run_installed, shard, folder),
            shards,
            jobs * _AHEAD_PER_WORKER,
        )
        try:
            for path in paths:
                with open(path, "rb") as file:
                    result = pickle.load(file)
                os.remove(path)
                yield result
        except BrokenProcessPool:
            raise PadarthaError(
                "A worker process died. It may have run out of memory; or, in a script, the call "
                'is not under `if __name__ == "__main__":`.'
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _run_on_worker(name: str, shard: bytes) -> Any:
    """Shards travel pickled, or Dask would search every list in them for tasks."""
    import distributed

    plugin: Any = distributed.get_worker().plugins[name]
    return plugin.job(pickle.loads(shard))


def _on_cluster[T, R](job: Callable[[T], R], shards: Iterable[T], address: str) -> Iterator[R]:

    with needs_extra("dask"):
        import distributed

    class Job(distributed.WorkerPlugin):
        """Dask gives a plugin to every worker, also to one that joins later."""

        def __init__(self) -> None:
            self.job = job

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    name = f"padartha-{os.urandom(8).hex()}"
    with client:
        try:
            client.register_plugin(Job(), name=name)
            ahead = _AHEAD_PER_WORKER * max(sum(client.nthreads().values()), 2)
            yield from _in_order(
                lambda s: client.submit(_run_on_worker, name, pickle.dumps(s), pure=False),
                shards,
                ahead,
            )
        except distributed.KilledWorker as error:
            raise PadarthaError(f"Dask workers keep dying on one shard: {error}") from None
        except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
            raise PadarthaError(f"Lost the Dask scheduler at {address}: {error}") from None
        finally:
            with suppress(OSError, ValueError, RuntimeError):
                client.unregister_worker_plugin(name)
