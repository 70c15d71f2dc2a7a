"""One passage as columns with a row for each token: what every later step works on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from padartha import tags
from padartha.analysis.pos import WHOLE
from padartha.analysis.vocabulary import Vocabulary
from padartha.arrays import Array
from padartha.arrays.ragged import Rows, gather_rows
from padartha.text.passages import Passage
from padartha.wordnet.tables import Wordnet


class Homographs(NamedTuple):
    """Tokens with a second reading in another word class, and the tagger's log odds against it."""

    token: Array
    lexeme: Array
    odds: Array


@dataclass(frozen=True)
class Batch:
    passage: Passage
    vocabulary: Vocabulary
    start: Array  # in the passage's text
    form: Array
    lexeme: Array
    sentence: Array
    sentence_bounds: Array
    paragraph: Array
    homographs: Homographs | None = None

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def end(self) -> Array:
        end: Array = self.start + self.vocabulary.form_length.take(self.form)
        return end

    @cached_property
    def tag(self) -> Array:
        return self.vocabulary.lexeme_tag.take(self.lexeme)

    @cached_property
    def entry(self) -> Array:
        return self.vocabulary.lexeme_entry.take(self.lexeme)

    @cached_property
    def basis(self) -> Array:
        """Why the token would have no sense."""
        return self.vocabulary.lexeme_basis.take(self.lexeme)

    @cached_property
    def word(self) -> Array:
        """The hash of the lemma."""
        return self.vocabulary.lexeme_word.take(self.lexeme)

    @cached_property
    def surface(self) -> Array:
        """The hash of the form, comparable with `word`."""
        return self.vocabulary.form_paired.take(self.form)[:, WHOLE]

    @cached_property
    def is_content(self) -> Array:
        is_content: Array = self.basis == tags.UNKNOWN_WORD
        return is_content

    def text(self, token: int) -> str:
        return self.vocabulary.lexeme_text[int(self.lexeme[token])]

    def lemma(self, token: int) -> str:
        return self.vocabulary.lexeme_lemma[int(self.lexeme[token])]


@dataclass(frozen=True, slots=True)
class Candidates:
    """The words to decide, and the senses of each laid end to end."""

    token: Array
    entry: Array
    rows: Rows
    sense: Array

    @classmethod
    def of(cls, wordnet: Wordnet, token: Array, entry: Array) -> Candidates:
        return cls(token, entry, *gather_rows(wordnet.entries.sense_bounds, entry))

    @classmethod
    def in_batch(cls, wordnet: Wordnet, batch: Batch) -> Candidates:
        token = (batch.entry >= 0).nonzero()[0]
        return cls.of(wordnet, token, batch.entry.take(token))

    def __len__(self) -> int:
        return len(self.token)

    def find(self, words: Array, senses: Array) -> Array:
        """The position of each sense among the candidates of its word."""
        starts = self.rows.starts
        positions: Array = (starts - self.sense.take(starts)).take(words) + senses
        return positions

    def span(self, row: int) -> range:
        start = int(self.rows.starts[row])
        return range(start, start + int(self.rows.sizes[row]))
