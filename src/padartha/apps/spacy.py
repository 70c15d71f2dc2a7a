"""The spaCy component: `nlp.add_pipe("padartha")` fills the tokens' extension attributes."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import batched, pairwise
from pathlib import Path
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Token

from padartha.api.loading import load
from padartha.catalog.store import model_for_language
from padartha.files import replacing_folder
from padartha.model import Model
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence
from padartha.text.sentences import sentence_starts

FIELDS = (
    "sense",
    "gloss",
    "confidence",
    "category",
    "category_id",
    "category_confidence",
    "animacy",
    "basis",
)
_OURS = {("._.", field) for field in FIELDS}


class Component:
    """Uses the sentences, lemmas and parts of speech of earlier components, where there are any."""

    def __init__(self, language: str, model: str | None, options: dict[str, Any]) -> None:
        self._language, self._model, self._options = language, model, options
        _register_extensions()

    @cached_property
    def tagger(self) -> Tagger:
        """Loaded on first use: a saved pipeline brings its own model, in `from_disk`."""
        return load(self._model or model_for_language(self._language), **self._options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for group in batched(docs, batch_size):
            layouts = [_layout(doc) for doc in group]
            tagged = self.tagger.tag_sentences(s for _, sentences in layouts for s in sentences)
            columns = [tagged.column(field).tolist() for field in FIELDS]
            first = 0
            for doc, (starts, _) in zip(group, layouts, strict=True):
                # Labels from an earlier run must not outlive an abstention.
                for key in [k for k in doc.user_data if isinstance(k, tuple) and k[:2] in _OURS]:
                    del doc.user_data[key]
                # This is where `token._.field = value` writes, without its cost for each token.
                for field, column in zip(FIELDS, columns, strict=True):
                    values = zip(starts, column[first : first + len(starts)], strict=True)
                    cast(dict[Any, Any], doc.user_data).update(
                        {("._.", field, at, None): v for at, v in values if v is not None}
                    )
                first += len(starts)
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        with replacing_folder(path) as draft:
            self.tagger.model.save(draft)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Component:
        options: dict[str, Any] = self._options | {"lexicon": None}
        self.tagger = load(Model.open(path), **options)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        _register_extensions()


def _layout(doc: Doc) -> tuple[list[int], list[GivenSentence]]:
    """The offsets of the tokens that are not white space, and those tokens as sentences."""
    rows = (
        doc.to_array(["ORTH", "LEMMA", "POS", "IDX", "SENT_START"]).T.tolist()
        if len(doc)
        else [[]] * 5
    )
    strings = doc.vocab.strings
    names = {key: strings[key] or None for column in rows[:3] for key in set(column)}
    words = [names[key] or "" for key in rows[0]]
    given = [flag == 1 for flag in rows[4]] if doc.has_annotation("SENT_START") else None
    kept, opens, opens_paragraph = sentence_starts(words, rows[3], given)
    words = [words[n] for n in kept]
    lemmas, pos = ([names[column[n]] for n in kept] for column in rows[1:3])
    edges = [*(place for place, flag in enumerate(opens) if flag), len(kept)]
    sentences = [
        GivenSentence(words[a:b], lemmas[a:b], pos[a:b], new_paragraph=opens_paragraph[a])
        for a, b in pairwise(edges)
    ]
    return [rows[3][n] for n in kept], sentences


def _register_extensions() -> None:
    for field in FIELDS:
        if not Token.has_extension(field):
            Token.set_extension(field, default=None)


@Language.factory(
    "padartha",
    default_config={"model": None, "method": None, "min_confidence": 0.0, "lexicon": None},
    assigns=[f"token._.{field}" for field in FIELDS],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    method: str | None,
    min_confidence: float,
    lexicon: str | None,
) -> Component:
    return Component(
        nlp.lang or "",
        model,
        {"method": method, "min_confidence": min_confidence, "lexicon": lexicon},
    )
