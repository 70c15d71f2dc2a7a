"""The corpus as one set of answers leaves it: the model, the labels and the next questions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.errors import InputError
from padartha.labels import NO_CONFIDENCE, PRECISION, Labeller, Labels
from padartha.learning.active import Pool, choose_words
from padartha.learning.context_training import learn_context
from padartha.marked import Examples
from padartha.methods.context.method import Context
from padartha.review.corpus import Analysed, Line, Mark, Place, line_at, place_answers, settled
from padartha.review.store import Answer
from padartha.tagger import Tagger

# A text's id, and the number of one of its passages.
PassageKey = tuple[int, int]


@dataclass(frozen=True)
class Question:
    """`suggested` and `probabilities` follow the order of the group's senses."""

    line: Line
    suggested: int
    probabilities: list[float]


@dataclass(frozen=True)
class Group:
    """Questions about one lemma. `senses` are rows of the wordnet, likeliest first."""

    lemma: str
    pos: str
    senses: list[int]
    questions: list[Question]


@dataclass(frozen=True)
class Progress:
    tokens: int
    ambiguous: int  # words with more than one sense
    waiting: int  # those of them with no answer
    answered: int
    unplaced: int  # answers that are kept, but match no token of this analysis
    expected_accuracy: float | None  # on the ambiguous words, by the model's own confidence


class State:
    """Never changes. Each part is worked out when it is first needed."""

    def __init__(
        self, base: Tagger, texts: Mapping[int, Analysed], answers: Iterable[Answer]
    ) -> None:
        self._base, self.texts = base, texts
        self._batches = {
            (text, number): batch
            for text, analysed in texts.items()
            for number, batch in enumerate(analysed.batches)
        }
        self._keys = list(self._batches)
        marks, self._unplaced = place_answers(texts, answers)
        self.marks: dict[PassageKey, dict[int, Mark]] = {key: {} for key in self._keys}
        for (text, passage, token), mark in marks.items():
            self.marks[text, passage][token] = mark
        self._batches = {key: settled(b, self.marks[key]) for key, b in self._batches.items()}

    @cached_property
    def labeller(self) -> Labeller:
        """The base model, taught by every answer."""
        examples = []
        for key, batch in self._batches.items():
            token, sense = self._marked(key)
            if (usable := (sense >= 0) & batch.is_content[token]).any():
                examples.append(Examples.of(batch, token[usable], sense[usable]))
        if not examples:
            return self._base.labeller
        base = self._base.model
        model = base.with_parts(context=learn_context(base, examples))
        model = model.with_facts(name=f"{base.name}+answers")
        return Labeller(model, Context(model), "context", 0)

    def label(self, key: PassageKey) -> Labels:
        """A passage's labels, made afresh. A person's stand over the model's."""
        if key not in self._batches:
            raise InputError(f"The corpus has no passage {key[1]} of text {key[0]}.")
        labels = Labels(self.labeller, self._batches[key])
        token, sense = self._marked(key)
        labels.label[token] = np.where(sense >= 0, sense, self.labeller.no_label)
        labels.confidence[token] = np.where(sense >= 0, PRECISION, NO_CONFIDENCE)
        labels.basis[token] = tags.GIVEN
        return labels

    def queue(
        self, count: int = 40, *, lemma: str | None = None, skip: Collection[str] = ()
    ) -> list[Group]:
        """The words whose answers will teach the most: of one lemma, or of all but some."""
        pool, closed = self._pool, self._answered
        if lemma is not None or skip:
            lemmas = self._base.model.wordnet.entries.lemmas
            entries, owner = np.unique(pool.entry, return_inverse=True)
            names = [lemmas[entry] for entry in entries.tolist()]
            unwanted = [name in skip or lemma not in (None, name) for name in names]
            closed = closed | np.array(unwanted, bool)[owner]
        groups = choose_words(pool, closed, count)
        return [self._group(list(map(self._place, rows.tolist()))) for rows in groups]

    def groups_of(self, answers: Iterable[Answer]) -> list[Group]:
        """The questions that these answers were given to."""
        by_entry = defaultdict(list)
        for place in place_answers(self.texts, answers)[0]:
            by_entry[int(self._labels[place[:2]].batch.entry[place.token])].append(place)
        return [self._group(places) for entry, places in by_entry.items() if entry >= 0]

    def progress(self) -> Progress:
        waiting = ~self._answered
        errors = float(self._pool.doubt[waiting].sum())
        return Progress(
            tokens=sum(map(len, self.texts.values())),
            ambiguous=len(waiting),
            waiting=int(waiting.sum()),
            answered=sum(map(len, self.marks.values())),
            unplaced=self._unplaced,
            expected_accuracy=round(1 - errors / len(waiting), 4) if len(waiting) else None,
        )

    def profile(self) -> dict[int, int]:
        """How many words have each node of the category tree as their own."""
        nodes = np.concatenate([[-1], *(labels.category for labels in self._labels.values())])
        found, counts = np.unique(nodes[nodes >= 0], return_counts=True)
        return dict(zip(found.tolist(), counts.tolist(), strict=True))

    def concordance(
        self, sense: str | None, category: str | None, offset: int = 0, limit: int = 200
    ) -> tuple[int, list[Line]]:
        """The number of words with a sense or under a category, and some of their lines."""
        belongs = self._labels_under(sense, category)
        total, lines = 0, list[Line]()
        for key, labels in self._labels.items():
            tokens = belongs[labels.label].nonzero()[0]
            shown = tokens[max(offset - total, 0) :][: limit - len(lines)]
            lines += [line_at(Place(*key, token), labels.batch) for token in shown.tolist()]
            total += len(tokens)
        return total, lines

    def _labels_under(self, sense: str | None, category: str | None) -> Array:
        labeller = self._base.labeller
        wordnet, belongs = labeller.wordnet, np.zeros(labeller.no_label + 1, bool)
        if sense and not category:
            if (synset := wordnet.find_synset(sense)) < 0:
                raise InputError(f'The wordnet has no sense "{sense}". Look a word up for its ids.')
            belongs[wordnet.senses_in(synset)] = True
        elif category and not sense:
            is_under = (wordnet.tree.paths == wordnet.tree.find(category)).any(1)
            belongs[:-1] = is_under[labeller.category_of_label[:-1]]
        else:
            raise InputError("A concordance is of a sense or of a category. Give one of the two.")
        return belongs

    def _place(self, row: int) -> Place:
        text, passage = self._keys[self._pool.passage[row]]
        return Place(text, passage, int(self._pool.token[row]))

    def _marked(self, key: PassageKey) -> tuple[Array, Array]:
        marks = self.marks[key]
        return np.array([*marks], int), np.array([mark.sense for mark in marks.values()], int)

    @cached_property
    def _labels(self) -> dict[PassageKey, Labels]:
        return {key: self.label(key) for key in self._keys}

    @cached_property
    def _pool(self) -> Pool:
        return Pool.of(self._labels.values())

    @cached_property
    def _answered(self) -> Array:
        pool = self._pool
        edges = pool.passage.searchsorted(np.arange(len(self._keys) + 1))
        answered = np.zeros(len(pool.token), bool)
        for key, first, stop in zip(self._keys, edges, edges[1:], strict=False):
            answered[first:stop] = np.isin(pool.token[first:stop], [*self.marks[key]])
        return answered

    def _group(self, places: list[Place]) -> Group:
        wordnet = self._base.model.wordnet
        lines, best, chances = [], [], []
        for place in places:
            labels = self._labels[place[:2]]
            decision, word = labels.decision, labels.word_of_row[place.token]
            lines.append(line_at(place, labels.batch))
            best.append(int(decision.best[word]))
            chances.append(decision.candidate_probability[decision.candidates.span(word)])
        entry = wordnet.sense_entry[best[0]]
        order = np.argsort(-np.sum(chances, 0), kind="stable")
        senses = (wordnet.senses_of(entry).start + order).tolist()
        questions = [
            Question(line, senses.index(sense), chance[order].round(3).tolist())
            for line, sense, chance in zip(lines, best, chances, strict=True)
        ]
        # Lines with the same suggestion lie together, where they can be settled at once.
        questions.sort(key=lambda question: question.suggested)
        pos = tags.TAGS[wordnet.entries.word_class[entry]]
        return Group(wordnet.entries.lemmas[entry], pos, senses, questions)
