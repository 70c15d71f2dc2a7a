"""Timers, inputs and peers that the benchmarks share."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from padartha.files import read_text

DATA = Path(os.environ.get("PADARTHA_DATA", Path(__file__).resolve().parents[2] / "shared/data"))
COMMAND = [sys.executable, "-m", "padartha"]
# `\w` alone would split Indic words at their vowel signs.
WORD = re.compile(r"[\w\u0900-\u0963\u0980-\u0dff]+")


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    """The median of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return median(times)


def by_turns(actions: Iterable[Callable[[], object]], rounds: int) -> list[float]:
    """Each action's best time. They take turns, so that a busy moment spares none."""
    actions = list(actions)
    times = [[seconds(action) for action in actions] for _ in range(rounds)]
    return list(map(min, zip(*times, strict=True)))


def run(*arguments: object) -> None:
    subprocess.run(
        [*COMMAND, *map(str, arguments)],
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def peak_megabytes(*arguments: object, lines: Iterator[bytes] | None = None) -> float:
    """The command's largest resident size. A small parent starts it, or ours would count too."""
    watcher = (
        "import resource, subprocess, sys;"
        "quiet = dict.fromkeys(['stdout', 'stderr'], subprocess.DEVNULL);"
        "subprocess.run(sys.argv[1:], check=True, **quiet);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, *COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.writelines(lines or ())
        return int(process.communicate()[0]) / 1024


def raw_text(pattern: str) -> str:
    return "\n\n".join(
        "".join(read_text(path)) for path in sorted(DATA.glob(f"raw/{pattern}.txt.gz"))
    )


def word_count(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def at_least(text: str, words: int) -> str:
    """The text, repeated if it is shorter."""
    return "\n\n".join([text] * -(-words // word_count(text)))


def show(name: str, *cells: str) -> None:
    print(f"{name:44}", *(f"{cell:>24}" for cell in cells), flush=True)


def rate(words: int, time_taken: float) -> str:
    return f"{words / time_taken / 1000:,.0f}k words/s"


@contextmanager
def server(model: object, folder: Path, *files: Path) -> Iterator[HTTPConnection]:
    database = folder / f"{Path(str(model)).name}.sqlite"
    command = [
        *COMMAND,
        "serve",
        *files,
        "--port",
        "0",
        "--model",
        str(model),
        "--database",
        database,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            url = next(line for line in process.stdout if "http://" in line).split()[-1]
            with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
                yield connection
        finally:
            process.terminate()


def post(connection: HTTPConnection, path: str, **body: Any) -> Any:
    headers = {"content-type": "application/json"}
    connection.request("POST", f"/api/{path}", json.dumps(body).encode(), headers)
    reply = connection.getresponse()
    content = json.load(reply)
    if reply.status != 200:
        raise SystemExit(content["detail"])
    return content
