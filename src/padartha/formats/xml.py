"""SemEval's all-words XML and SemCor's, read as a stream. Entities are refused."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.parsers import expat

from padartha import tags
from padartha.errors import InputError
from padartha.files import MAX_LINE
from padartha.text.passages import MAX_GIVEN_SENTENCE, GivenSentence

MAX_NESTING = 32
_WORDS = ("wf", "instance", "punc")
_SENTENCES = ("sentence", "s")
_DOCUMENTS = ("text", "context")


class _Word(NamedTuple):
    text: str
    lemma: str | None
    tag: str | None
    senses: tuple[str, ...]
    id: str | None


def read_semeval(
    chunks: Iterable[str], name: str, keys: Mapping[str, tuple[str, ...]]
) -> Iterator[GivenSentence]:
    def word(text: str, facts: dict[str, str]) -> _Word:
        instance = facts.get("id")
        tag = tags.universal_tag(facts.get("pos"))
        return _Word(text, facts.get("lemma"), tag, keys.get(instance or "", ()), instance)

    return _Reader(name, word, has_ids=True).read(chunks)


def read_semcor(chunks: Iterable[str], name: str) -> Iterator[GivenSentence]:
    def word(text: str, facts: dict[str, str]) -> _Word:
        lemma, tag = facts.get("lemma"), tags.universal_tag(facts.get("pos", "."))
        senses = tuple(f"{lemma}%{key}" for key in facts.get("lexsn", "").split(";") if key)
        # A name is marked as a person, group or location, whatever its words are.
        if "pn" in facts:
            return _Word(text, None, "PROPN", (), None)
        if senses and (kind := facts["lexsn"][0]) in "12345" and tag != "PROPN":
            tag = tags.universal_tag("nvars"[int(kind) - 1])
        elif (
            tag == "VERB"
            and facts.get("cmd") == "done"
            and not senses
            and facts.get("ot") == "notag"
        ):
            tag = "AUX"
        return _Word(text, lemma, tag, senses, None)

    return _Reader(name, word, has_ids=False).read(chunks)


class _Reader:
    def __init__(
        self, name: str, make_word: Callable[[str, dict[str, str]], _Word], has_ids: bool
    ) -> None:
        self._name, self._make_word, self._has_ids = name, make_word, has_ids
        self._document, self._is_first = name, True
        self._depth = self._unanswered = 0
        self._facts: dict[str, str] = {}
        self._text: list[str] = []
        self._words: list[_Word] = []
        self._finished: list[GivenSentence] = []

    def read(self, chunks: Iterable[str]) -> Iterator[GivenSentence]:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        # A declared default would be copied into every element, however long it is.
        parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse_entity
        try:
            for chunk in chunks:
                self._unanswered += len(chunk)
                parser.Parse(chunk.encode("utf-8", "surrogatepass"))
                if self._unanswered > MAX_LINE:
                    raise InputError(
                        f"{self._name} has an element of over {MAX_LINE:,} characters."
                    )
                yield from self._finished
                self._finished.clear()
            parser.Parse(b"", True)
            yield from self._finished
        except expat.ExpatError as error:
            raise InputError(f"{self._name} is not well-formed XML: {error}.") from None

    def _refuse_entity(self, *_: object) -> None:
        raise InputError(
            f"{self._name} declares XML entities, which are not read. Expand them first."
        )

    def _open(self, element: str, facts: dict[str, str]) -> None:
        self._depth += 1
        self._unanswered = 0
        if self._depth > MAX_NESTING:
            raise InputError(f"{self._name} nests XML elements over {MAX_NESTING} deep.")
        self._text.clear()
        if element in _WORDS:
            self._facts = facts
        elif element in _DOCUMENTS:
            self._document = facts.get("id") or facts.get("filename") or self._name
            self._is_first = True

    def _close(self, element: str) -> None:
        self._depth -= 1
        if element in _WORDS:
            self._words.append(self._make_word("".join(self._text).strip(), self._facts))
        if self._words and (
            element in _SENTENCES or len(self._words) > MAX_GIVEN_SENTENCE or not self._depth
        ):
            words, lemmas, pos, senses, ids = zip(*self._words, strict=True)
            self._finished.append(
                GivenSentence(
                    words,
                    lemmas,
                    pos,
                    senses,
                    ids if self._has_ids else None,
                    None,
                    self._document,
                    self._is_first,
                )
            )
            self._words, self._is_first = [], False
