"""The models that requests may use, each with its writers kept warm."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from padartha.api.loading import load
from padartha.api.lookup import counterparts
from padartha.catalog.store import linked_models, list_models, model_for_text
from padartha.errors import InputError
from padartha.formats.html import HtmlWriter
from padartha.formats.jsonl import JsonlWriter
from padartha.formats.writer import Extras
from padartha.labels import Labeller, Labels
from padartha.languages import known_languages
from padartha.model import Model
from padartha.review.session import Session
from padartha.tagger import Tagger
from padartha.text.detection import detect_language
from padartha.text.passages import Passage

_COUNTERPARTS_SHOWN = 4


@dataclass
class Reader:
    """A tagger's analyser, with its own labeller or one that has learned from answers."""

    tagger: Tagger
    labeller: Labeller
    linked: list[Model]
    _writers: dict[Extras, JsonlWriter] = field(default_factory=dict)

    def label(self, passage: Passage, min_confidence: float = 0) -> Labels:
        labeller = self.labeller
        if min_confidence:
            labeller = copy(labeller)
            labeller.min_confidence = min_confidence
        return Labels(labeller, self.tagger.analyser(passage))

    def json(self, passages: Iterable[Labels], extras: Extras) -> bytes:
        """The lines of `jsonl` as one document."""
        if extras not in self._writers:
            self._writers[extras] = JsonlWriter(self.labeller, extras)
        lines = b"".join(map(self._writers[extras].render, passages))
        return b'{"sentences":[%s]}' % lines.rstrip().replace(b"\n", b",")

    @cached_property
    def html(self) -> HtmlWriter:
        return HtmlWriter(self.labeller, Extras(counterpart=self._counterparts))

    def _counterparts(self, sense: int) -> str | None:
        names = {model.language.code: model.language.name for model in self.linked}
        found = counterparts(self.labeller.wordnet.sense_id(sense), self.linked)
        lines = [f"{names[c]}: {', '.join(w[:_COUNTERPARTS_SHOWN])}" for c, w in found.items() if w]
        return "\n".join(lines) or None


class Readers:
    """A request names an installed model, never a folder. Threads may race to load one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._own = self._open(session.base)
        self._named: dict[str, Reader] = {}
        self.installed = {m.name: m.language for m in list_models() if m.installed and m.language}

    @staticmethod
    def _open(tagger: Tagger) -> Reader:
        return Reader(tagger, tagger.labeller, linked_models(tagger.model))

    def own(self) -> Reader:
        """The review's model, as the answers have taught it."""
        labeller, reader = self._session.state().labeller, self._own
        if reader.labeller is not labeller:
            reader = self._own = Reader(reader.tagger, labeller, reader.linked)
        return reader

    def choose(self, name: str | None, sample: str) -> Reader:
        """The model with this name, or else the one for the sample's language."""
        if name:
            reader = self._load(name)
            reader.tagger.check_language(sample)
            return reader
        code = detect_language(sample)
        if self._is_own(code, sample):
            return self.own()
        fitting = [name for name, language in self.installed.items() if language == code]
        if not fitting:
            return self._open(load(model_for_text(sample)))
        return self._load(code if code in fitting else fitting[0])

    def _is_own(self, code: str | None, sample: str) -> bool:
        base = self._session.base
        language = base.model.language
        if code in (None, language.code):
            return True
        # With little evidence, detection names the first language of the script.
        alike = (c for c, facts in known_languages().items() if facts["script"] == language.script)
        if code != next(alike, code):
            return False
        try:
            base.check_language(sample)
        except InputError:
            return False
        return True

    def _load(self, name: str) -> Reader:
        if name not in self._named:
            if name == self._session.base.model.name:
                self._named[name] = self._open(self._session.base)
            elif name in self.installed:
                self._named[name] = self._open(load(name))
            else:
                raise InputError(
                    f'No model "{name}" is installed. Choose from: {", ".join(self.installed)}.'
                )
        return self._named[name]
