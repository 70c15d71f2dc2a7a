"""The cache in which all string work is done once: per chunk, per form and per lexeme.

A chunk is what lies between two spaces, and holds any number of forms. A lexeme is a form under one
part of speech. Rows are only ever appended, so batches can keep pointing into them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from padartha import tags
from padartha.analysis import pos
from padartha.analysis.lemmas import Lemmatiser, Reading
from padartha.arrays import Array
from padartha.arrays.hashing import hash_text
from padartha.arrays.memo import Memo
from padartha.arrays.ragged import distinct
from padartha.arrays.recent import RecentNumbers
from padartha.languages import Language
from padartha.text.chunks import find_chunks
from padartha.text.sentences import role_of
from padartha.text.words import MAX_WORD, WORD, WordSplitter
from padartha.text.wx import from_wx, to_wx
from padartha.wordnet.tables import Wordnet

GivenForm = tuple[str, str | None, str | None]

MAX_FORMS = 200_000
MAX_CHARACTERS = 4_000_000
UNDECIDED = -1
_opening = itemgetter(slice(MAX_WORD))
_TAG_OF_KIND = {
    tags.PUNCTUATION: tags.PUNCT,
    tags.SYMBOL: tags.SYM,
    tags.NUMBER: tags.NUM,
    tags.ADDRESS: tags.X,
    tags.FOREIGN_WORD: tags.X,
}


class Column:
    """An array that grows at its end. Rows past `size` are zeros."""

    def __init__(self, dtype: Any, *shape: int) -> None:
        self.values: Array = np.zeros((1024, *shape), dtype)
        self.size = 0

    def grow(self, count: int) -> None:
        size = self.size + count
        if size > len(self.values):
            # Untouched pages cost nothing, and a generous step saves copies.
            larger = np.zeros((4 * size, *self.values.shape[1:]), self.values.dtype)
            larger[: self.size] = self.values[: self.size]
            self.values = larger
        self.size = size

    def extend(self, rows: Any) -> None:
        start = self.size
        self.grow(len(rows))
        self.values[start : self.size] = rows

    def take(self, rows: Array) -> Array:
        return self.values.take(rows, 0)


class _Numbering[K: Hashable](dict[K, int]):
    """Numbers keys as they come, and lists the new ones for handling in bulk."""

    def __init__(self) -> None:
        self.new: list[K] = []

    def __missing__(self, key: K) -> int:
        self[key] = number = len(self)
        self.new.append(key)
        return number

    def number(self, keys: Iterable[K], add: Callable[[list[K]], None]) -> Array:
        numbers = np.fromiter(map(self.__getitem__, keys), np.intp)
        if self.new:
            new, self.new = self.new, []
            add(new)
        return numbers


@dataclass(frozen=True)
class Grammar:
    """Everything fixed that a vocabulary consults."""

    language: Language
    wordnet: Wordnet
    tagger: pos.PosTagger | None
    lemmatiser: Lemmatiser
    splitter: WordSplitter
    function_words: dict[str, int]
    homographs: frozenset[str]
    wx: bool

    @classmethod
    def of(
        cls, language: Language, wordnet: Wordnet, tagger: pos.PosTagger | None, wx: bool
    ) -> Grammar:
        lemmatiser = Lemmatiser(language, wordnet, tagger)
        exact = lemmatiser.keys.exact
        written = language
        if wx:
            short, initials = to_wx(language.abbreviations), to_wx(language.initials)
            written = replace(language, script="", abbreviations=short, initials=initials)
        splitter = WordSplitter(
            written, lambda word: bool(lemmatiser.readings(exact(from_wx(word) if wx else word)))
        )
        function_words = {
            exact(word): tags.TAG_INDEX[tag]
            for tag, words in language.function_words.items()
            for word in words.split()
        }
        homographs = frozenset(map(exact, language.homographs.split()))
        return cls(language, wordnet, tagger, lemmatiser, splitter, function_words, homographs, wx)


class Vocabulary:
    """Not thread-safe: its analyser holds a lock while it grows."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._characters = 0
        self._chunks: _Numbering[str] = _Numbering()
        self._recent_chunks, self._recent_given = RecentNumbers(), RecentNumbers()
        self.chunk_bounds = Column(np.int32)
        self.piece_form = Column(np.int32)
        self.piece_offset = Column(np.int32)
        self.chunk_bounds.extend([0])

        self._forms: _Numbering[str | GivenForm] = _Numbering()
        self.form_text: list[str] = []
        self._form_key: list[str] = []
        self._given_lemma: dict[int, str] = {}
        self._kind: list[int] = []
        self.form_length = Column(np.int32)
        self.form_role = Column(np.int8)
        self.form_tag = Column(np.int8)
        self.form_is_homograph = Column(bool)
        self.form_paired = Column(np.uint64, len(pos.PAIRED))
        self.form_scores = Column(np.int16, pos.PLACES, len(tags.TAGS))
        self._form_lexemes = Column(np.int32, len(tags.TAGS))

        # Lexeme 0 is unused, so that 0 can mean "not yet read".
        self.lexeme_text = [""]
        self.lexeme_lemma = [""]
        self.lexeme_tag = Column(np.int8)
        self.lexeme_entry = Column(np.int32)
        self.lexeme_basis = Column(np.int8)
        self.lexeme_word = Column(np.uint64)
        for column in (self.lexeme_tag, self.lexeme_entry, self.lexeme_basis, self.lexeme_word):
            column.grow(1)
        # What writers have prepared for each lexeme.
        self.memos: defaultdict[str, Memo] = defaultdict(Memo)
        self.forms([pos.BOUNDARY])

    @property
    def is_full(self) -> bool:
        return (
            max(len(self._forms), len(self._chunks)) > MAX_FORMS
            or self._characters > MAX_CHARACTERS
        )

    def chunks(self, text: str) -> tuple[Array, Array]:
        """The number and offset of each chunk of a text."""
        starts, ends, hashes = find_chunks(text)

        def number(rows: Array) -> Array:
            spans = map(slice, starts.take(rows).tolist(), ends.take(rows).tolist(), strict=True)
            return self._chunks.number(map(text.__getitem__, spans), self._add_chunks)

        return self._recent_chunks.find(hashes, number), starts

    def given_forms(self, *columns: list[Any]) -> Array:
        """The form of each word, from columns of words, lemmas and tags."""
        hashes = np.fromiter(map(hash, zip(*columns, strict=True)), np.int64, len(columns[0]))

        def number(rows: Array) -> Array:
            return self.forms(
                zip(*(map(c.__getitem__, rows.tolist()) for c in columns), strict=True)
            )

        return self._recent_given.find(hashes.view(np.uint64), number)

    def forms(self, forms: Iterable[str | GivenForm]) -> Array:
        return self._forms.number(forms, self._add_forms)

    def lexemes(self, forms: Array, form_tags: Array) -> Array:
        cells = forms * len(tags.TAGS) + form_tags
        table = self._form_lexemes.values.reshape(-1)
        lexemes: Array = table.take(cells)
        if not lexemes.all():
            new = distinct(cells[lexemes == 0])
            first = len(self.lexeme_text)
            self._add_lexemes([divmod(cell, len(tags.TAGS)) for cell in new.tolist()])
            table[new] = np.arange(first, first + len(new))
            lexemes = table.take(cells)
        return lexemes.astype(np.intp)

    def key(self, form: int) -> str:
        return self._form_key[form]

    def describe(self, lexeme: int) -> tuple[str, str, str]:
        """A lexeme's text, lemma and part of speech."""
        tag = tags.TAGS[self.lexeme_tag.values[lexeme]]
        return self.lexeme_text[lexeme], self.lexeme_lemma[lexeme], tag

    def _add_chunks(self, chunks: list[str]) -> None:
        splitter = self.grammar.splitter
        is_plain = splitter.is_plain_word
        split = [
            [(0, chunk)] if is_plain(chunk) or chunk == "\n" else list(splitter.split(chunk))
            for chunk in chunks
        ]
        pieces = list(chain.from_iterable(split))
        self._characters += sum(map(len, chunks))
        self.chunk_bounds.extend(self.piece_form.size + np.cumsum(list(map(len, split))))
        self.piece_form.extend(self.forms([form for _, form in pieces]))
        self.piece_offset.extend([offset for offset, _ in pieces])

    def _add_forms(self, forms: list[str | GivenForm]) -> None:
        grammar = self.grammar
        keys, kind_of = grammar.lemmatiser.keys, grammar.splitter.kind
        first = len(self.form_text)
        texts = [form if isinstance(form, str) else form[0] for form in forms]
        kinds = list(map(kind_of, texts))
        exact = [
            text if kind != WORD else keys.exact(from_wx(text) if grammar.wx else text)
            for text, kind in zip(texts, kinds, strict=True)
        ]
        fixed = [
            grammar.function_words.get(key, UNDECIDED) if kind == WORD else _TAG_OF_KIND[kind]
            for key, kind in zip(exact, kinds, strict=True)
        ]
        for row, form in enumerate(forms):
            if not isinstance(form, str):
                text, lemma, tag = form
                fixed[row] = tags.TAG_INDEX.get(tags.universal_tag(tag) or "", fixed[row])
                self._characters += len(text) + len(lemma or "")
                lemma = lemma if lemma and len(lemma) <= MAX_WORD else None
                # Some corpora fill the lemma column with junk in another script.
                if lemma and (kinds[row] != WORD or kind_of(lemma) != tags.FOREIGN_WORD):
                    self._given_lemma[first + row] = from_wx(lemma) if grammar.wx else lemma
        features = pos.form_features(texts, map(keys.loose, map(_opening, exact)), kinds)
        self.form_text += texts
        self._form_key += exact
        self._kind += kinds
        self.form_length.extend(list(map(len, texts)))
        self.form_role.extend(list(map(role_of, texts)))
        self.form_tag.extend(fixed)
        self.form_is_homograph.extend(list(map(grammar.homographs.__contains__, exact)))
        self.form_paired.extend(features[:, pos.PAIRED])
        self._form_lexemes.grow(len(forms))
        if grammar.tagger:
            self.form_scores.extend(grammar.tagger.form_scores(features))

    def _add_lexemes(self, cells: list[tuple[int, int]]) -> None:
        grammar = self.grammar
        readings = [self._read(form, tag) for form, tag in cells]
        entries = np.array([reading.entry for reading in readings])
        words = np.array(
            [
                0 if r.entry >= 0 else hash_text(self._loosest(r.lemma, form))
                for r, (form, _) in zip(readings, cells, strict=True)
            ],
            np.uint64,
        )
        words[entries >= 0] = grammar.wordnet.entries.word.take(entries[entries >= 0])
        self.lexeme_text += [self.form_text[form] for form, _ in cells]
        self.lexeme_lemma += [to_wx(r.lemma) if grammar.wx else r.lemma for r in readings]
        self.lexeme_tag.extend([reading.tag for reading in readings])
        self.lexeme_entry.extend(entries)
        self.lexeme_word.extend(words)
        self.lexeme_basis.extend(
            [
                WORD if reading.is_content else self._kind[form] or tags.FUNCTION_WORD
                for (form, _), reading in zip(cells, readings, strict=True)
            ]
        )

    def _loosest(self, lemma: str, form: int) -> str:
        keys = self.grammar.lemmatiser.keys
        is_key = lemma == self._form_key[form] and self._kind[form] == WORD
        return keys.loose(lemma) if is_key else keys.loosest(_opening(lemma))

    def _read(self, form: int, tag: int) -> Reading:
        lemmatiser, key = self.grammar.lemmatiser, self._form_key[form]
        tag_is_given = bool(self.form_tag.values[form] != UNDECIDED)
        is_word = self._kind[form] == WORD
        if lemma := self._given_lemma.get(form):
            if not tag_is_given and self.grammar.tagger is None:
                return lemmatiser.read(lemmatiser.keys.exact(lemma), tag)
            reading = lemmatiser.read_given(lemma, tag)
            if is_word or (reading.entry >= 0 and tag in tags.WORD_CLASSES):
                return reading
        if not is_word:
            return Reading(lemma or key, tag, -1, False)
        reading = lemmatiser.read(key, tag, tag_is_given)
        if reading.entry < 0 and tag == tags.PROPN and reading.lemma == key and not self.grammar.wx:
            return reading._replace(lemma=self.form_text[form])
        return reading
