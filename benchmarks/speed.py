"""Time Padartha beside its peers.

python benchmarks/speed.py [PART...]

Parts: raw, lexicon, sentence, peers, matrix, jobs, training, memory. By default, all of them.
It needs the `test` extra, the data folder, and the models hi, mr and en.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from unittest.mock import patch
from uuid import uuid4

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import padartha
from measuring import (
    DATA,
    WORD,
    at_least,
    by_turns,
    peak_megabytes,
    post,
    rate,
    raw_text,
    run,
    seconds,
    server,
    show,
    word_count,
)
from padartha.catalog.hindi import plain_hindi, read_hindi
from padartha.formats import OUTPUT_FORMATS
from padartha.formats.reading import open_inputs
from padartha.methods import METHODS
from padartha.wordnet.readers.princeton import read_princeton

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
SENTENCE = "किसान ने बैल को खेत में बाँधा।"
NLTK_START = (
    "from nltk.wsd import lesk; lesk('he sat on the bank of the river'.split(), 'bank', 'n')"
)


@cache
def text_file(pattern: str, words: int = 1) -> tuple[Path, str, int]:
    text = at_least(english_text() if pattern == "en-*" else raw_text(pattern), words)
    path = FOLDER / f"{pattern.replace('*', '')}-{words}.txt"
    path.write_text(text, "utf-8")
    return path, text, word_count(text)


def english_text() -> str:
    sources = open_inputs([DATA / "mirror/en/semcor.zip"])
    return "\n\n".join(
        "\n".join(s.text.replace("_", " ") for s in source.sentences()) for source in sources
    )


def raw() -> None:
    """File to TSV by the command, start-up included, against only splitting the text."""
    for name, pattern in (("all raw Hindi", "hi-*"), ("without the fiction", "hi-[!l]*")):
        path, text, words = text_file(pattern)
        ways = (("hi", "tsv"), ("hi-core", "tsv"), ("hi", "conllu"), ("hi", "jsonl"))
        commands = [partial(run, "tag", path, "-m", model, "--to", to) for model, to in ways]
        splitting, *times = by_turns([partial(WORD.findall, text), *commands], 3)
        show(f"re.findall, {name}, {words:,} words", rate(words, splitting))
        for (model, to), taken in zip(ways, times, strict=True):
            peer, peer_time = ("findall", splitting) if to == "tsv" else ("tsv", times[0])
            show(f"  {model} to {to}", rate(words, taken), f"{taken / peer_time:.2f} × {peer}")


def lexicon() -> None:
    """What the lexicon, the training set and the guesser cost, file to TSV."""
    files = {path.name: path for path in (DATA / "mirror/hi").iterdir()}
    draft = read_hindi(files, read_princeton(DATA / "mirror/en/wordnet.zip"))
    plain_hindi(draft).with_parts(guesser=None).save(FOLDER / "bare")
    path, _, words = text_file("hi-*")
    bare, whole = by_turns((partial(run, "tag", path, "-m", m) for m in (FOLDER / "bare", "hi")), 3)
    show("the wordnet alone; hi", rate(words, bare), rate(words, whole), f"{whole / bare - 1:+.0%}")


def sentence() -> None:
    """One sentence: from a cold start, and warm on news sentences."""
    lines = [line for line in raw_text("hi-news").splitlines() if line.endswith("।")]
    for model in ("hi", "hi-core"):
        cold = seconds(partial(run, "tag", "-m", model, "--text", SENTENCE), 7)
        tagger = padartha.load(model)
        first, again = (
            median(seconds(lambda s=s, t=tagger: t(s).column("sense")) for s in lines)
            for _ in range(2)
        )
        short = seconds(lambda t=tagger: t(SENTENCE).column("sense"), 500)
        show(f"{model}: cold start", f"{cold:.2f} s")
        show(
            f"{model}: warm: 7 words; 26; 26 with new words",
            *(f"{1000 * t:.2f} ms" for t in (short, again, first)),
        )


def peers() -> None:
    """English ALL, tokenised. Each system is warm, and gives a sense for each marked instance."""
    corpora = FOLDER / "nltk_data/corpora"
    corpora.mkdir(parents=True)
    (corpora / "wordnet.zip").write_bytes((DATA / "mirror/en/wordnet.zip").read_bytes())
    os.environ["NLTK_DATA"] = str(corpora.parent)
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    sentences = list(next(open_inputs([DATA / "gold/english/ALL.data.xml"])).sentences())
    columns = [[list(getattr(s, name)) for s in sentences] for name in ("words", "lemmas", "tags")]
    letters = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
    words = sum(map(len, columns[0]))
    instances = [
        (s.words, s.lemmas[n], letters[s.tags[n]])
        for s in sentences
        for n, i in enumerate(s.ids)
        if i
    ]
    tagger = padartha.load("en")
    systems = {
        "nltk.wsd.lesk": lambda: [lesk(*instance) for instance in instances],
        "NLTK first sense": lambda: [
            wordnet.synsets(lemma, pos)[:1] for _, lemma, pos in instances
        ],
        "padartha context (all words)": lambda: tagger.tag_words(*columns).column("sense"),
    }
    times = dict(zip(systems, by_turns(systems.values(), 30), strict=True))
    for name, taken in times.items():
        show(name, rate(words, taken), f"{times['nltk.wsd.lesk'] / taken:.1f} × Lesk")
    starts = (
        partial(subprocess.run, [sys.executable, "-c", NLTK_START], check=True),
        partial(run, "tag", "-m", "en", "--text", "He sat on the bank of the river."),
    )
    theirs, ours = by_turns(starts, 5)
    show(
        "cold start: NLTK; padartha",
        f"{theirs:.2f} s",
        f"{ours:.2f} s",
        f"{theirs / ours:.1f} times sooner",
    )


@cache
def with_every_method() -> Path:
    corpus = text_file("hi-[!l]*")[0]
    padartha.train(corpus, FOLDER / "flat", base="hi", method="fscl")
    return padartha.train(corpus, FOLDER / "hi-all", base=FOLDER / "flat", method="hscl")


def linked_sample(code: str, source: str) -> Path:
    plain = padartha.import_wordnet(DATA / "wordnets" / source, code, FOLDER / f"{code}-plain")
    return padartha.project("hi", plain, FOLDER / code)


def _interfaces(model: object, method: str, code: str, words: int) -> None:
    import spacy
    from spacy.tokens import Doc

    path, text, count = text_file(f"{code}-*" if code != "hi" else "hi-[!l]*", words)
    line = next(line for line in text.splitlines() if 10 < len(line.split()) < 20)
    tagger = padartha.load(model, method=method)
    nlp = spacy.blank(code)
    nlp.add_pipe("padartha", config={"model": str(model), "method": method})
    pieces = [text[start : start + 50_000] for start in range(0, len(text), 50_000)]
    # spaCy's tokeniser is not ours to time, so its documents are made from our tokens.
    docs = [Doc(nlp.vocab, doc.column("text").tolist()) for doc in tagger.pipe(pieces)]
    tagger = padartha.load(model, method=method)
    component, short = nlp.get_pipe("padartha"), nlp.make_doc(line)
    command = partial(run, "tag", "-m", model, "--method", method)
    ways: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "command": (partial(command, "--text", line), partial(command, path)),
        "API": (
            lambda: tagger(line).column("sense"),
            lambda: [d.column("sense") for d in tagger.pipe(pieces)],
        ),
        "spaCy": (lambda: component(short), lambda: deque(component.pipe(docs, batch_size=4), 0)),
    }

    def report(way: str) -> None:
        one, many = ways[way]
        show(
            f"{code} {method}, {way}",
            f"{1000 * seconds(one, 5):.2f} ms",
            rate(count, seconds(many)),
        )

    deque(map(report, ways), 0)
    # The server runs `context`, which is the method that learns from a review.
    if method == "context":
        with server(model, FOLDER) as http:
            ways["HTTP"] = (
                partial(post, http, "tag", text=line),
                lambda: deque((post(http, "tag", text=p) for p in pieces), 0),
            )
            report("HTTP")


def matrix(words: int = 2_000_000) -> None:
    """Each method, language and format: one sentence, and two million words (by repeating)."""
    hindi = with_every_method()
    for method in METHODS:
        _interfaces(hindi, method, "hi", words)
    others = {
        "mr": "mr",
        "en": "en",
        "bn": linked_sample("bn", "bengali-approximate"),
        "ta": linked_sample("ta", "tamil-iwn-en-sample.tsv"),
    }
    for code, model in others.items():
        _interfaces(model, "context", code, words)
    for method in ("iwsd", "pagerank"):
        _interfaces("en", method, "en", words)
    path, _, count = text_file("hi-[!l]*", words)
    for to in OUTPUT_FORMATS:
        show(
            f"text to {to}, command",
            "",
            rate(
                count, seconds(partial(run, "tag", path, "-m", "hi", "--to", to, "-o", FOLDER / to))
            ),
        )
    for source in ("conllu", "cfilt"):
        show(
            f"{source} to {source}, command",
            "",
            rate(count, seconds(partial(run, "tag", FOLDER / source, "-m", "hi", "--to", source))),
        )
    for source, name in (
        ("semcor", "mirror/en/semcor.zip"),
        ("semeval", "gold/english/ALL.data.xml"),
    ):
        count = sum(len(s.words) for part in open_inputs([DATA / name]) for s in part.sentences())
        show(
            f"{source} to keys, command",
            "",
            rate(count, seconds(partial(run, "tag", DATA / name, "-m", "en", "--to", "keys"))),
        )


def jobs() -> None:
    """One process against two."""
    for words in (1, 30_000_000):
        path, _, count = text_file("hi-*", words)
        tasks = {"tag": lambda n, p=path: run("tag", p, "-m", "hi", "-j", n)}
        tasks["train hscl"] = lambda n, p=path: run(
            "train", p, "--base", "hi", "--method", "hscl", "-j", n, "-o", FOLDER / uuid4().hex
        )
        for name, task in tasks.items():
            one, two = by_turns((partial(task, n) for n in (1, 2)), 2)
            show(
                f"{name}, {count:,} words", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f} times"
            )


def growing_text(words: int) -> Iterator[bytes]:
    """The raw Hindi again and again, each time with a new ending on every 40th word."""
    _, text, count = text_file("hi-*")
    parts = text.split(" ")
    for turn in range(round(words / count)):
        changed = parts.copy()
        changed[turn::40] = [
            part + "कखगघचछजझटठडढ"[turn % 12] * bool(turn) for part in parts[turn::40]
        ]
        yield " ".join(changed).encode()


def training() -> None:
    """Time and peak memory of building and training."""

    def measure(name: str, *arguments: object) -> None:
        peaks: list[float] = []
        taken = seconds(lambda: peaks.append(peak_megabytes(*arguments)))
        show(name, f"{taken:.0f} s", f"{peaks[0]:,.0f} MB")

    path, _, count = text_file("hi-*")
    for method in ("fscl", "hscl", "context"):
        measure(
            f"train {method}, {count:,} words",
            "train",
            path,
            "--base",
            "hi",
            "--method",
            method,
            "-o",
            FOLDER / f"t-{method}",
        )
    with open(FOLDER / "tenfold.txt", "wb") as file:
        file.writelines(growing_text(10 * count))
    measure(
        "train hscl, ten times the text",
        "train",
        file.name,
        "--base",
        "hi",
        "--method",
        "hscl",
        "-o",
        FOLDER / "t-tenfold",
    )
    padartha.import_wordnet(DATA / "mirror/en/wordnet.zip", "en", FOLDER / "en-plain")
    for method in ("context", "iwsd"):
        semcor = DATA / "mirror/en/semcor.zip"
        measure(
            f"train {method} on SemCor",
            "train",
            semcor,
            "--base",
            FOLDER / "en-plain",
            "--method",
            method,
            "-o",
            FOLDER / f"en-{method}",
        )
    padartha.import_wordnet(DATA / "wordnets/wn-data-ita.tab.gz", "it", FOLDER / "it-plain")
    measure(
        "project en to it",
        "project",
        "--source",
        "en",
        "--target",
        FOLDER / "it-plain",
        "-o",
        FOLDER / "it",
    )
    with patch.dict(
        os.environ, PADARTHA_MIRROR=str(DATA / "mirror"), PADARTHA_HOME=str(FOLDER / "home")
    ):
        for name in ("hi", "mr", "en"):
            measure(f"download {name}", "download", name)


def memory() -> None:
    """Peak resident size while tagging a stream whose vocabulary keeps growing."""
    for words in (8_000_000, 100_000_000):
        show(
            f"hi, {words:,} words",
            f"{peak_megabytes('tag', '-m', 'hi', lines=growing_text(words)):.0f} MB",
        )


PARTS = {
    part.__name__: part for part in (raw, lexicon, sentence, peers, matrix, jobs, training, memory)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    for chosen in parser.parse_args().parts or PARTS:
        print(f"\n{chosen}: {PARTS[chosen].__doc__}")
        PARTS[chosen]()
