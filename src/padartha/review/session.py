"""A review in progress: a base model, a database, and the state that the two give."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

from padartha.errors import InputError, ModelError
from padartha.formats import NO_SENSE
from padartha.review.corpus import Analysed, answer_for, as_input, offsets, readings
from padartha.review.state import Group, State
from padartha.review.store import Answer, Revision, Store, Text
from padartha.tagger import Tagger

# Every answer relabels the whole corpus. This much still takes well under two seconds.
MAX_TOKENS = 300_000
MAX_TEXTS = 500


@dataclass(frozen=True)
class Choice:
    """A word, by its text's id and its offsets, and its sense id: "none" if no sense fits."""

    text: int
    start: int
    end: int
    sense: str


class Session:
    """Thread-safe. Saving an answer never waits for the model to be updated."""

    def __init__(self, base: Tagger, store: Store) -> None:
        self.base, self.store = base, store
        self._lock, self._adding = threading.Lock(), threading.Lock()
        self._texts: dict[int, Analysed] = {}
        self._given: dict[int, list[Answer]] = {}
        self._current: tuple[Revision, State] | None = None
        self._claim_store()

    def _claim_store(self) -> None:
        model, facts = self.base.model, self.store.facts()
        own = {"language": model.language.code, "wordnet": model.wordnet.inventory}
        if all(facts.get(name) == value for name, value in own.items()):
            return
        if self.store.revision().texts:
            raise ModelError(
                f"{self.store.path} holds {facts.get('language')} text with {facts.get('wordnet')} "
                f"ids, but the model {model.name} is for {own['language']} with {own['wordnet']} "
                "ids. Choose another --model or another --database."
            )
        self.store.record(**own)

    def state(self) -> State:
        """As of the latest answer."""
        with self._lock:
            revision = self.store.revision()
            if self._current is None or self._current[0] != revision:
                texts = {number: self._analysed(number) for number in revision.texts}
                self._texts = dict(texts)
                given = [answer for number in texts for answer in self._given[number]]
                self._current = revision, State(self.base, texts, given + self.store.answers())
            return self._current[1]

    def _analysed(self, number: int) -> Analysed:
        if (analysed := self._texts.get(number)) is None:
            analysed = Analysed.of(self.store.text(number), self.base.analyser)
            self._given[number] = list(analysed.given_answers(number))
            self._texts[number] = analysed
        return analysed

    def add(self, texts: Iterable[Text]) -> None:
        """All or none. A text that is there already is passed over."""
        with self._adding:
            old = self.state().texts
            room = MAX_TOKENS - sum(map(len, old.values()))
            new = {text.content: text for text in texts if self.store.find_text(text) is None}
            if len(old) + len(new) > MAX_TEXTS:
                raise InputError(
                    f"{self.store.path} would have over {MAX_TEXTS} texts. "
                    "Join small files into one, with a blank line between them."
                )
            for text in new.values():
                room -= self._measure(text, room)
            self.store.add_texts(new.values())

    def _measure(self, text: Text, room: int) -> int:
        source, size = as_input(text), 0
        source.check_language(self.base.check_language)
        for passage in source.passages():
            size += len(self.base.analyser(passage))
            if size > room:
                raise InputError(
                    f"{text.name} would take the corpus past {MAX_TOKENS:,} tokens. Review a part "
                    "of it, or use another --database: `padartha train` takes several exports."
                )
        if not size:
            raise InputError(f"{text.name} has no words to review. Leave it out.")
        return size

    def answer(self, choices: Iterable[Choice]) -> int:
        """Save the choices as one batch, all or none, and return its number."""
        answers = list(map(self._checked, choices))
        if not answers:
            raise InputError("There are no answers to save. Give at least one.")
        return self.store.add_answers(answers)

    def undo(self) -> list[Group]:
        """Take back the last batch, and ask its questions again."""
        undone = self.store.undo()
        return self.state().groups_of(undone)

    def _checked(self, choice: Choice) -> Answer:
        analysed, wordnet = self._analysed(choice.text), self.base.model.wordnet
        where = f"characters {choice.start} to {choice.end} of {analysed.name}"
        for passage, token in analysed.overlapping(choice.start, choice.end):
            batch = analysed.batches[passage]
            is_exact = offsets(batch, token) == (choice.start, choice.end)
            if is_exact and (lexemes := readings(batch, token)):
                allowed = {
                    name: lexeme
                    for entry, lexeme in lexemes.items()
                    for name in filter(None, map(wordnet.sense_id, wordnet.senses_of(entry)))
                } | {NO_SENSE: batch.lexeme[token]}
                if choice.sense not in allowed:
                    raise InputError(
                        f'"{choice.sense}" is not a sense of {batch.text(token)}, at {where}. '
                        f"Choose from: {', '.join(allowed)}."
                    )
                return answer_for(choice.text, batch, token, allowed[choice.sense], choice.sense)
        raise InputError(f"No word of the wordnet lies at {where}. Use the queue's offsets.")
