"""The data that the shipped weights are learned from and measured on."""

import csv
import json
import os
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from padartha import tags
from padartha.catalog.hindi import build_hindi, correct_categories, read_hindi
from padartha.files import read_lines, read_text
from padartha.formats.reading import open_inputs
from padartha.languages import load_language
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.draft import Draft
from padartha.wordnet.readers.princeton import read_princeton
from padartha.wordnet.tables import Wordnet

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("PADARTHA_DATA", ROOT.parent / "shared" / "data"))
_NOT_STEMS = ("है", "था", "चाहिए")
_LETTERS = re.compile("[\u0904-\u0939]+")


def hindi_draft() -> Draft:
    files = {path.name: path for path in (DATA / "mirror/hi").iterdir()}
    return read_hindi(files, read_princeton(DATA / "mirror/en/wordnet.zip"))


def hindi_model() -> Model:
    """`hi` as the present weights build it."""
    return build_hindi(hindi_draft())


@cache
def hindi_wordnet() -> Wordnet:
    return compile_wordnet(correct_categories(hindi_draft()), keys_for(load_language("hi")))


def hindi_treebank(split: str, archive: str = "hindi-hdtb.zip") -> Iterator[GivenSentence]:
    """`Training`, `Development`, `Testing` or `conversation`, with verb stems as infinitives."""
    with zipfile.ZipFile(DATA / "treebanks" / archive) as files:
        for name in sorted(files.namelist()):
            if split in Path(name).parent.parts and not name.endswith("/"):
                for number, block in enumerate(files.read(name).decode().split("\n\n")):
                    rows = [line.split("\t") for line in block.splitlines() if line.count("\t") > 4]
                    rows = [row for row in rows if not row[1].startswith("NULL")]
                    if rows:
                        pos = list(map(_tag, rows, [None, *rows[:-1]], strict=True))
                        lemmas = list(map(_infinitive, [row[2] for row in rows], pos, strict=True))
                        words = [row[1] for row in rows]
                        yield GivenSentence(
                            words, lemmas, pos, document=name, new_paragraph=number == 0
                        )


def _tag(row: list[str], before: list[str] | None) -> str | None:
    """A word of place or time (NST) is a postposition after what it governs, and else an adverb."""
    if row[4] == "NST":
        marked = before is not None and before[1].endswith(
            ("के", "की", "से", "रे", "री", "अपने", "अपनी")
        )
        bare = before is not None and before[4] in (
            "NN",
            "NNP",
            "DEM",
            "RP",
            "NST",
            "QF",
            "QC",
            "JJ",
        )
        return "ADP" if marked or bare else "ADV"
    return tags.universal_tag(row[4].replace("SYM", "PUNCT"))


def _infinitive(lemma: str, tag: str | None) -> str:
    return lemma + "ना" if tag in ("VERB", "AUX") and lemma not in _NOT_STEMS else lemma


@cache
def raw_lines(source: str) -> list[str]:
    """A file of `raw/`; or for `hdtb-train`, `cmupan-dev` and `cmupan-test`, those sentences."""
    if source == "hdtb-train":
        return [sentence.text.strip() for sentence in hindi_treebank("Training")]
    if source.startswith("cmupan-"):
        with zipfile.ZipFile(DATA / "treebanks/marathi-cmupan.zip") as archive:
            split = archive.read(f"mr_cmupan-ud-{source.removeprefix('cmupan-')}.conllu").decode()
        return re.findall(r"^# text = (.*?)\r?$", split, re.MULTILINE)
    return "".join(read_text(DATA / "raw" / f"{source}.txt.gz")).split("\n")


def devset_rows(code: str) -> list[dict[str, str]]:
    with open(ROOT / "devsets" / f"{code}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _letters(line: str) -> str:
    return "".join(_LETTERS.findall(line))


def training_text(source: str) -> str:
    """A raw source without any line that a figure is reported on."""
    code = source.partition("-")[0]
    held_out = _held_out(code) if (ROOT / "devsets" / f"{code}.tsv").exists() else set()
    return "\n".join(
        line for line in raw_lines(source) if len(line) < 20 or _letters(line) not in held_out
    )


@cache
def _held_out(code: str) -> set[str]:
    lines = [raw_lines(row["source"])[int(row["line"]) - 1] for row in devset_rows(code)]
    if code == "hi":
        tourism = read_lines(DATA / "gold/hindi-tourism-40.txt")
        lines += [" ".join(token.partition("#")[0] for token in line.split()) for line in tourism]
        lines += [sentence.text for sentence in hindi_treebank("Testing")]
    return set(map(_letters, lines)) - {""}


def raw_sources(code: str) -> list[str]:
    return sorted(path.name.removesuffix(".txt.gz") for path in DATA.glob(f"raw/{code}-*"))


def read_marked(path: str) -> list[GivenSentence]:
    return [sentence for source in open_inputs([DATA / path]) for sentence in source.sentences()]


@cache
def semcor() -> list[GivenSentence]:
    return read_marked("mirror/en/semcor.zip")


def multisemcor() -> list[GivenSentence]:
    """The Italian documents, each named as its source in SemCor is."""
    sentences = []
    with zipfile.ZipFile(DATA / "gold/italian-multisemcor.zip") as archive:
        for name in sorted(n for n in archive.namelist() if n.endswith(".json")):
            by_id = json.loads(archive.read(name))
            for number, tokens in enumerate(filter(None, by_id.values())):
                words, lemmas, letters, synsets = zip(*tokens.values(), strict=True)
                senses = [(synset,) if synset else () for synset in synsets]
                pos = list(map(tags.universal_tag, letters))
                document = f"br-{Path(name).stem}"
                sentences.append(
                    GivenSentence(
                        words, lemmas, pos, senses, document=document, new_paragraph=not number
                    )
                )
    return sentences
