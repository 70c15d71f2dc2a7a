"""The texts under review, analysed once, and the tokens that answers are about."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.analysis.batch import Batch, Homographs
from padartha.formats import NO_SENSE
from padartha.formats.conllu import marked_conllu
from padartha.formats.reading import Input
from padartha.review.store import Answer, Text
from padartha.text.passages import GivenWords, RawText

_CONTEXT = 160


class Place(NamedTuple):
    text: int
    passage: int
    token: int


class Mark(NamedTuple):
    """An answer, and its row among this wordnet's senses or -1."""

    answer: Answer
    sense: int


@dataclass(frozen=True)
class Line:
    """A word in its context. Offsets count code points into its text."""

    text: int
    passage: int
    start: int
    end: int
    left: str
    word: str
    right: str


def as_text(source: Input) -> Text:
    """Text is kept as it is. Every format with split words becomes CoNLL-U."""
    name = source.name.encode("utf-8", "replace").decode()
    if source.format == "text":
        parts = (passage.text for passage in source.passages() if isinstance(passage, RawText))
        return Text(name, "text", "".join(parts))
    if source.format == "conllu":
        lines = (line.rstrip("\r\n") for given in source.sentences() for line in given.source)
        return Text(name, "conllu", "\n".join(lines).strip("\n") + "\n\n")
    return Text(name, "conllu", "".join(marked_conllu(source.sentences())))


def as_input(text: Text) -> Input:
    return Input.of(text.name, [text.content], text.format)


@dataclass
class Analysed:
    """One text. It remembers where each answer lies, so that relearning does no string work."""

    name: str
    batches: list[Batch]
    _located: dict[Answer, tuple[Place, Mark] | None] = field(default_factory=dict)

    @classmethod
    def of(cls, text: Text, analyser: Analyser) -> Analysed:
        return cls(text.name, list(map(analyser, as_input(text).passages())))

    def __len__(self) -> int:
        return sum(map(len, self.batches))

    def overlapping(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The passage and token of all that lies in these characters."""
        for number, batch in enumerate(self.batches):
            offset = batch.passage.offset
            if offset < end and start < offset + len(batch.passage.text):
                first = batch.end.searchsorted(start - offset, "right")
                for token in range(first, batch.start.searchsorted(end - offset)):
                    yield number, token

    def locate(self, answer: Answer) -> tuple[Place, Mark] | None:
        """The token with the answer's characters or, if words now split otherwise, its lemma."""
        if answer not in self._located:
            self._located[answer] = None
            for number, token in self.overlapping(answer.start, answer.end):
                batch = self.batches[number]
                is_exact = offsets(batch, token) == (answer.start, answer.end)
                if is_exact or batch.lemma(token) == answer.lemma:
                    mark = Mark(answer, _sense_row(batch, token, answer))
                    self._located[answer] = Place(answer.text, number, token), mark
                    break
        return self._located[answer]

    def given_answers(self, text: int) -> Iterator[Answer]:
        """The labels that a person had put in the file before it came here."""
        for batch in self.batches:
            if isinstance(batch.passage, GivenWords):
                for token, senses in enumerate(batch.passage.column("senses", ())):
                    if senses:
                        yield answer_for(text, batch, token, batch.lexeme[token], ",".join(senses))


def offsets(batch: Batch, token: int) -> tuple[int, int]:
    offset = batch.passage.offset
    return int(batch.start[token]) + offset, int(batch.end[token]) + offset


def readings(batch: Batch, token: int) -> dict[int, int]:
    """The lexeme for each entry that a token may be read as. A homograph has two."""
    lexemes = [int(batch.lexeme[token])]
    if batch.homographs is not None:
        tokens, rivals, _ = batch.homographs
        lexemes += rivals[tokens == token].tolist()
    found: dict[int, int] = {}
    for lexeme in lexemes:
        if (entry := int(batch.vocabulary.lexeme_entry.values[lexeme])) >= 0:
            found.setdefault(entry, lexeme)
    return found


def settled(batch: Batch, marks: Mapping[int, Mark]) -> Batch:
    """The batch with each answered homograph read as its answer has it, for good."""
    if batch.homographs is None or not marks:
        return batch
    tokens, rivals, odds = batch.homographs
    is_open = ~np.isin(tokens, [token for token, mark in marks.items() if mark.sense >= 0])
    lexemes, sense_entry = batch.lexeme.copy(), batch.vocabulary.grammar.wordnet.sense_entry
    for token in tokens[~is_open].tolist():
        lexemes[token] = readings(batch, token).get(sense_entry[marks[token].sense], lexemes[token])
    still_open = Homographs(tokens[is_open], rivals[is_open], odds[is_open])
    return replace(batch, lexeme=lexemes, homographs=still_open)


def answer_for(text: int, batch: Batch, token: int, lexeme: int, sense: str) -> Answer:
    _, lemma, pos = batch.vocabulary.describe(lexeme)
    return Answer(text, *offsets(batch, token), lemma, pos, sense)


def _sense_row(batch: Batch, token: int, answer: Answer) -> int:
    grammar = batch.vocabulary.grammar
    wordnet = grammar.wordnet
    synset = -1 if answer.sense == NO_SENSE else wordnet.find_synset(answer.sense.split(",")[0])
    if synset < 0:
        return -1
    # The answer's own lemma outweighs an analyser that now reads the word another way.
    answered = grammar.lemmatiser.read_given(answer.lemma, tags.TAG_INDEX[answer.pos]).entry
    entries = (entry for entry in (*readings(batch, token), answered) if entry >= 0)
    return next((s for entry in entries if (s := wordnet.find_sense(entry, synset)) >= 0), -1)


def place_answers(
    texts: Mapping[int, Analysed], answers: Iterable[Answer]
) -> tuple[dict[Place, Mark], int]:
    """The last answer for each token, and how many answered words match no token."""
    marks, lost = {}, set()
    for answer in answers:
        if found := answer.text in texts and texts[answer.text].locate(answer):
            marks[found[0]] = found[1]
        else:
            lost.add(answer[:3])
    return marks, len(lost)


def line_at(place: Place, batch: Batch) -> Line:
    text, start, end = batch.passage.text, batch.start[place.token], batch.end[place.token]
    # Whole tokens only, and from the word's own paragraph: that is what the model sees.
    paragraph = batch.paragraph[place.token]
    first = max(batch.start.searchsorted(start - _CONTEXT), batch.paragraph.searchsorted(paragraph))
    stop = min(
        batch.end.searchsorted(end + _CONTEXT, "right"),
        batch.paragraph.searchsorted(paragraph, "right"),
    )
    left, right = text[batch.start[first] : start], text[end : batch.end[stop - 1]]
    return Line(
        place.text, place.passage, *offsets(batch, place.token), left, text[start:end], right
    )
