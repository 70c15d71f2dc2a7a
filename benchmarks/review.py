"""Time the review loop and the HTTP API of a real server.

python benchmarks/review.py CORPUS.txt[.gz]... [--model hi] [--tokens 200000] [--texts 1]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import numpy as np

import padartha
from measuring import post, server
from padartha.files import read_lines

ROUNDS = 10
SENTENCES = 500
CLIENTS = 16


def timed(action: Callable[..., object], *arguments: Any, **keywords: Any) -> float:
    start = time.perf_counter()
    action(*arguments, **keywords)
    return 1000 * (time.perf_counter() - start)


def suggestions(queue: Any) -> list[dict[str, Any]]:
    return [
        {name: question["line"][name] for name in ("text", "start", "end")}
        | {"sense": group["senses"][question["suggested"]]["id"] or "none"}
        for group in queue["groups"]
        for question in group["questions"]
    ]


def time_review(connection: HTTPConnection) -> None:
    for earlier in (0, 5000):
        queue = post(connection, "queue", count=500)
        while queue["groups"] and queue["progress"]["answered"] < earlier:
            post(connection, "answers", answers=suggestions(queue))
            queue = post(connection, "queue", count=500)
        saves, updates = [], []
        for answer in suggestions(queue)[:ROUNDS]:
            saves.append(timed(post, connection, "answers", answers=[answer]))
            updates.append(timed(post, connection, "queue"))
        progress = queue["progress"]
        print(
            f"{progress['tokens']:,} tokens, {progress['answered']:,} earlier answers: "
            f"save {median(saves):.0f} ms; update {median(updates):.0f} ms, "
            f"at worst {max(updates):.0f} ms"
        )


def time_tagging(address: str, sentences: list[str]) -> None:
    def client(_: int = 0) -> list[float]:
        with closing(HTTPConnection(address)) as connection:
            return [timed(post, connection, "tag", text=s) for s in sentences]

    times = client()
    print(f"One sentence: {median(times):.1f} ms; 95% within {quantiles(times, n=20)[-1]:.1f} ms")
    del sentences[100:]
    with ThreadPoolExecutor(CLIENTS) as pool:
        total = timed(lambda: list(pool.map(client, range(CLIENTS))))
    print(f"{CLIENTS} clients: {1000 * CLIENTS * len(sentences) / total:.0f} sentences a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--model", default="hi")
    parser.add_argument("--tokens", type=int, default=200_000)
    parser.add_argument("--texts", type=int, default=1, help="files to divide them among")
    arguments = parser.parse_args()
    tagger = padartha.load(arguments.model)
    lines, sentences, size = [], [], 0
    for document in tagger.pipe(line for path in arguments.corpus for line in read_lines(path)):
        # The sentences for the API are kept out of the corpus, so that it has not seen them.
        if len(sentences) < SENTENCES:
            sentences += [sentence.text for sentence in document.sentences]
        elif (size := size + len(document)) <= arguments.tokens:
            lines.append(document.text)
        else:
            break
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, part in enumerate(np.array_split(np.array(lines, object), arguments.texts)):
            (corpus / f"{number}.txt").write_text("\n".join(part), "utf-8")
        with server(arguments.model, Path(folder), corpus) as connection:
            time_review(connection)
            time_tagging(f"{connection.host}:{connection.port}", sentences)


if __name__ == "__main__":
    main()
