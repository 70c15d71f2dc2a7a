"""The pipeline: text in, labels out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from padartha.analysis.analyser import Analyser
from padartha.document import Document
from padartha.errors import InputError
from padartha.labels import Labeller, Labels
from padartha.methods.choice import make_method
from padartha.model import Model
from padartha.text import passages
from padartha.text.detection import check_language
from padartha.text.passages import GivenSentence, Passage, RawText
from padartha.views import Span

_BETWEEN_TEXTS = "\n\n"
Column = Sequence[Sequence[str | None]]


@dataclass(frozen=True)
class Options:
    """How to tag. `docs/tagging.md` describes each."""

    method: str | None = None
    min_confidence: float = 0.0
    k: float = 0.0
    without: tuple[str, ...] = ()
    wx: bool = False
    wrapped: bool = False
    any_language: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(
                f"The minimum confidence is {self.min_confidence}; it must be from 0 to 1."
            )
        if not self.k >= 0:
            raise InputError(f"k is {self.k}; it must be 0 or more.")


class Tagger:
    """Labels text with senses and categories. Immutable, thread-safe and picklable."""

    def __init__(self, model: Model, options: Options | None = None) -> None:
        options = options or Options()
        name = options.method or model.manifest["method"]
        if options.wx and model.language.script != "Devanagari":
            raise InputError(f"WX is for Devanagari, and the model {model.name} is not.")
        self._model = model
        self._options = replace(options, method=name)
        self._analyser = Analyser(
            model.language, model.wordnet, wx=options.wx, wrapped=options.wrapped
        )
        method = make_method(model, name, options.k, options.without)
        self._labeller = Labeller(model, method, name, options.min_confidence)

    @property
    def model(self) -> Model:
        return self._model

    @property
    def options(self) -> Options:
        return self._options

    @property
    def analyser(self) -> Analyser:
        return self._analyser

    @property
    def labeller(self) -> Labeller:
        return self._labeller

    def with_options(self, **changes: Any) -> Tagger:
        """A tagger for the same model with some options changed."""
        return Tagger(self._model, replace(self._options, **changes))

    def __call__(self, text: str) -> Document:
        self.check_language(text)
        return self._tag(text)

    def pipe(
        self, texts: Iterable[str], batch_size: int = passages.MAX_CHARACTERS
    ) -> Iterator[Document]:
        """A document for each text, lazily. `batch_size`, in characters, changes no label."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the tagger itself for one")
        limit = min(batch_size, passages.MAX_CHARACTERS)
        for number, group in enumerate(_groups(texts, limit)):
            joined = _BETWEEN_TEXTS.join(group)
            if number == 0:
                self.check_language(joined)
            if len(group) == 1:
                yield self._tag(joined, limit)
                continue
            labels = self.label(RawText(joined))
            offsets = [0, *accumulate(len(text) + len(_BETWEEN_TEXTS) for text in group)]
            edges = labels.batch.start.searchsorted(offsets).tolist()
            for row, text in enumerate(group):
                span = Span(labels, edges[row], edges[row + 1], -offsets[row])
                yield Document(text, self._model.name, [span])

    def tag_words(
        self,
        sentences: Sequence[Sequence[str]],
        lemmas: Column | None = None,
        pos: Column | None = None,
    ) -> Document:
        """Tag one text that another tool has split: a list of sentences, each a list of words.

        `lemmas` and `pos` have the same shape; None stands for a value to be worked out.
        """
        if any(isinstance(words, str) for words in sentences):
            raise TypeError("tag_words takes a list of sentences, each a list of words")
        missing = [None] * len(sentences)
        if any(column is not None and len(column) != len(sentences) for column in (lemmas, pos)):
            raise InputError("lemmas and pos need one list for each sentence.")
        document = self.tag_sentences(
            map(GivenSentence, sentences, lemmas or missing, pos or missing, strict=True)
        )
        self.check_language(document.text)
        return document

    def tag_sentences(self, sentences: Iterable[GivenSentence]) -> Document:
        groups = list(passages.group_sentences(sentences))
        text = "".join(group.text for group in groups)
        return Document(text, self._model.name, [Span.whole(self.label(group)) for group in groups])

    def label(self, passage: Passage) -> Labels:
        return Labels(self._labeller, self._analyser(passage))

    def check_language(self, opening: str) -> None:
        if not isinstance(opening, str):
            raise TypeError(f"expected a str, not {type(opening).__name__}")
        if not (self._options.any_language or self._options.wx):
            check_language(opening, self._model.language)

    def _tag(self, text: str, size: int = passages.MAX_CHARACTERS) -> Document:
        cuts = passages.cut_text([text], self._options.wrapped, size)
        return Document(text, self._model.name, [Span.whole(self.label(cut)) for cut in cuts])

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self._model, self._options)

    def __repr__(self) -> str:
        return f"<Tagger {self._model.name}, {self._options.method}>"


def _groups(texts: Iterable[str], limit: int) -> Iterator[list[str]]:
    group: list[str] = []
    size = 0
    for text in texts:
        if group and size + len(text) > limit:
            yield group
            group, size = [], 0
        group.append(text)
        size += len(text) + len(_BETWEEN_TEXTS)
    if group:
        yield group
