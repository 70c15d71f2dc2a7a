"""CFILT's sense-marked corpora: a `ctx_N` line, then tokens of `form#lemma#pos#wN#synset`."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from padartha import tags
from padartha.errors import InputError
from padartha.formats.writer import NEXT_SENTENCE, SENTENCE_NUMBER, Writer, fragments, join
from padartha.labels import Description, Labels
from padartha.text.passages import GivenSentence

# The form and the lemma may be, or hold, the separator itself.
TOKEN = re.compile(r"(\S+)#([^#\s]*)#([A-Za-z]*)#w\d+#([^#\s]*)")
HEADING = re.compile(r"\s*ctx_\S+\s*")
_UNMARKED = ("", "0", "u", "-1")
_LETTERS = {**dict(zip(tags.TAGS, tags.CLASS_LETTERS, strict=False)), "PROPN": "n"}


def read_cfilt(lines: Iterable[str], name: str) -> Iterator[GivenSentence]:
    is_first = True
    for number, line in enumerate(lines, 1):
        if not line.strip() or HEADING.fullmatch(line):
            continue
        words, lemmas, pos, senses = [], [], [], []
        for token in line.split():
            found = TOKEN.fullmatch(token) if len(token) < 10_000 else None
            if found is None:
                raise InputError(
                    f'{name}, line {number}: "{token[:40]}" is not form#lemma#pos#wN#synset. '
                    "For plain text, add --from text."
                )
            form, lemma, letter, synset = found.groups()
            words.append(form)
            # A set in braces is a lemmatiser's undecided output.
            lemmas.append(lemma if lemma and not lemma.startswith("{") else None)
            pos.append(tags.universal_tag(letter))
            senses.append(() if synset in _UNMARKED else tuple(synset.split(",")))
        yield GivenSentence(words, lemmas, pos, senses, document=name, new_paragraph=is_first)
        is_first = False


def cfilt_token(text: str, lemma: str, pos: str) -> str:
    """A token up to its number."""
    text, lemma = ("_".join(part.split()) for part in (text, "" if "#" in lemma else lemma))
    return f"{text or '_'}#{lemma}#{_LETTERS.get(pos, 'u')}#w"


def cfilt_synset(sense: str | None) -> str:
    return "_".join((sense or "0").rpartition(":")[2].replace("#", "_").split())


def _label(_: int, label: Description) -> str:
    return "#" + cfilt_synset(label.sense)


class CfiltWriter(Writer):
    def render(self, labels: Labels) -> bytes:
        if not len(labels):
            return b""
        bounds = labels.batch.sentence_bounds
        place = np.arange(len(labels)) - bounds.take(labels.batch.sentence)
        numbers = fragments([b"%d" % (n + 1) for n in range(place.max() + 1)]).take(place)
        lexemes = self.per_lexeme(labels, cfilt_token)
        head = fragments([NEXT_SENTENCE + b"ctx_" + SENTENCE_NUMBER + b"\n"])
        lexemes[bounds[:-1]] = head + lexemes.take(bounds[:-1])
        ends = fragments([b" "]).repeat(len(labels))
        ends[bounds[1:] - 1] = b"\n"
        return join(lexemes, numbers, self.per_label("label", labels.label, _label), ends)
