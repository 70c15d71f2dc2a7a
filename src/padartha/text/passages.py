"""Cutting a stream of text or of sentences into passages that are tagged independently.

A passage holds whole paragraphs. A paragraph too long for one is cut at points that are counted
from its own start, so no label depends on the size that was asked for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from padartha.errors import InputError
from padartha.text.sentences import unify_line_ends

MAX_CHARACTERS = 1 << 17
MAX_WORDS = 1 << 15
MAX_GIVEN_SENTENCE = 50_000

_blank_lines = re.compile(r"\n[^\S\n]*+\n\s*+").finditer
_last_line_end = re.compile(r"(?s).*\n").match
_last_sentence_end = re.compile(r"(?s).*(?:[।॥?!|]|[^\s.]{5}\.)[\"”’')]?\s").match
_last_space = re.compile(r"(?s).*\s").match


@dataclass(frozen=True, slots=True)
class RawText:
    """A passage of running text, and where it starts in its input."""

    text: str
    offset: int = 0
    opens_paragraph: bool = True


@dataclass(slots=True)
class GivenSentence:
    """Words that a corpus or another tool has split. A missing lemma or tag is None."""

    words: Sequence[str]
    lemmas: Sequence[str | None] | None = None
    tags: Sequence[str | None] | None = None
    senses: Sequence[tuple[str, ...]] | None = None  # the marked senses of each word
    ids: Sequence[str | None] | None = None
    spaces: Sequence[bool] | None = None  # whether a space follows each word
    document: str = ""
    new_paragraph: bool = False
    keeps_senses: bool = False  # whether tagging leaves the marked senses standing
    source: Sequence[str] = ()  # CoNLL-U lines as read, for writing back

    def __post_init__(self) -> None:
        count = len(self.words)
        if count > MAX_GIVEN_SENTENCE:
            raise InputError(
                f"A sentence in {self.document or 'the text'} has over {MAX_GIVEN_SENTENCE:,} "
                "words. Split the text into sentences."
            )
        for column in (self.lemmas, self.tags):
            if column is not None and len(column) != count:
                raise InputError(f"A sentence has {count} words but {len(column)} lemmas or tags.")

    def triples(self) -> Iterator[tuple[str, str | None, str | None]]:
        return zip(self.words, self.lemmas or repeat(None), self.tags or repeat(None), strict=False)

    @property
    def text(self) -> str:
        """The words as a line of text, which offsets point into."""
        if self.spaces is None or not self.words:
            return " ".join(self.words)
        pairs = zip(self.words[:-1], self.spaces, strict=False)
        return "".join([word + " " * space for word, space in pairs]) + self.words[-1]


@dataclass(frozen=True, slots=True)
class GivenWords:
    """A passage of given sentences. Its text has one sentence to a line."""

    sentences: list[GivenSentence]
    text: str
    offset: int = 0

    @property
    def opens_paragraph(self) -> bool:
        return self.sentences[0].new_paragraph

    def column(self, name: str, missing: object) -> list[Any]:
        column: list[Any] = []
        for sentence in self.sentences:
            column += getattr(sentence, name) or [missing] * len(sentence.words)
        return column


Passage = RawText | GivenWords


def cut_text(chunks: Iterable[str], wrapped: bool, size: int = MAX_CHARACTERS) -> Iterator[RawText]:
    """Passages of about `size` characters, however the stream was divided into chunks."""
    offset, rest, opens = 0, "", True
    for chunk in chunks:
        rest += chunk
        start = 0
        while len(rest) - start > MAX_CHARACTERS:
            window = unify_line_ends(rest[start : start + MAX_CHARACTERS + 1])
            whole = _paragraph_cut(window, min(size, MAX_CHARACTERS))
            end = start + (whole or _forced_cut(window, wrapped))
            yield RawText(rest[start:end], offset + start, opens)
            start, opens = end, bool(whole)
        offset, rest = offset + start, rest[start:]
    while len(rest) > size and (end := _paragraph_cut(unify_line_ends(rest), size)):
        yield RawText(rest[:end], offset, opens)
        offset, rest, opens = offset + end, rest[end:], True
    if rest:
        yield RawText(rest, offset, opens)


def _paragraph_cut(text: str, size: int) -> int:
    """A paragraph start near `size`, or 0 if the text has none."""
    for start in (size - size // 16, 0):
        cut = 0
        for found in _blank_lines(text, start):
            cut = found.end() if found.end() < len(text) else cut
            if cut >= size:
                break
        if cut:
            return cut
    return 0


def _forced_cut(text: str, wrapped: bool) -> int:
    fallbacks = (_last_line_end, _last_sentence_end, _last_space)
    for find in fallbacks[wrapped:]:
        if found := find(text, 0, MAX_CHARACTERS):
            return found.end()
    return MAX_CHARACTERS


def group_sentences(
    sentences: Iterable[GivenSentence], size: int = MAX_WORDS
) -> Iterator[GivenWords]:
    """Passages of about `size` words."""
    group: list[GivenSentence] = []
    offset = in_group = in_paragraph = 0
    for sentence in chain(sentences, [None]):
        too_long = in_paragraph >= MAX_WORDS
        ends = sentence is None or too_long or (sentence.new_paragraph and in_group >= size)
        if ends and group:
            text = "\n".join([given.text for given in group]) + "\n"
            yield GivenWords(group, text, offset)
            offset += len(text)
            group, in_group = [], 0
        if sentence is not None:
            length = len(sentence.words) or 1
            in_paragraph = length + (0 if too_long or sentence.new_paragraph else in_paragraph)
            in_group += length
            group.append(sentence)
