"""A tagged batch: the outcome for every token and expression, as columns."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Never

import numpy as np

from padartha import tags
from padartha.analysis.batch import Batch, Candidates
from padartha.analysis.expressions import find_expressions
from padartha.arrays import Array
from padartha.arrays.memo import Memo
from padartha.methods.context.guessing import MIN_PROBABILITY, SURELY_A_PERSON
from padartha.methods.decision import Decision, deepest_level
from padartha.methods.scores import Method
from padartha.model import Model
from padartha.text.passages import GivenWords

PRECISION = 1000
NO_CONFIDENCE = PRECISION + 1
_CONFIDENCES: Array = np.array([*(step / PRECISION for step in range(PRECISION + 1)), None], object)
_TAG_NAMES = np.array(tags.TAGS, object)


class Description(NamedTuple):
    sense: str | None
    sense_key: str | None
    gloss: str | None
    category: tuple[str, ...] | None
    category_id: str | None
    animacy: str | None


class Labeller:
    """A model, a method and a threshold.

    A label is one number: a sense's row, or past the senses a bare category, or past those none.
    """

    def __init__(
        self, model: Model, method: Method, method_name: str, min_confidence: float
    ) -> None:
        self.model, self.method, self.min_confidence = model, method, min_confidence
        self.wordnet = model.wordnet
        self.bases: Array = np.array([*tags.BASES, method_name], object)
        self.first_category = len(self.wordnet.senses)
        self.no_label = self.first_category + len(self.wordnet.tree)
        self.per_label = self.fresh_memos()

    @cached_property
    def category_of_label(self) -> Array:
        wordnet = self.wordnet
        return np.concatenate([wordnet.senses.category, np.arange(len(wordnet.tree)), [-1]])

    def describe(self, label: int) -> Description:
        wordnet, tree = self.wordnet, self.wordnet.tree
        if label == self.no_label:
            return Description(None, None, None, None, None, None)
        names: tuple[str | None, str | None, str | None] = None, None, None
        if label < self.first_category:
            names = wordnet.sense_id(label), wordnet.sense_key(label), wordnet.gloss(label)
            node, animacy = wordnet.senses.category[label], wordnet.senses.animacy[label]
        else:
            node = label - self.first_category
            animacy = tree.certain_animacy[node]
        return Description(*names, tree.named_paths[node], tree.ids[node], tags.ANIMACIES[animacy])

    def fresh_memos(self) -> Callable[[str, Array, Callable[[int], object]], Array]:
        """A function that gives an object for each label, made once and remembered by name."""
        memos: defaultdict[str, Memo] = defaultdict(Memo)
        return lambda name, labels, make: memos[name].take(labels, self.no_label + 1, make)


def to_steps(probability: Array) -> Array:
    steps: Array = np.rint(probability * PRECISION).astype(np.intp)
    return steps


class Outcomes:
    """The label, basis and confidence of each of some rows, of which `rows` were decided.

    Confidences are whole thousandths, or `NO_CONFIDENCE`.
    """

    def __init__(self, labeller: Labeller, decision: Decision, rows: Array, basis: Array) -> None:
        self.labeller, self.decision, self._rows = labeller, decision, rows
        self.basis = basis.copy()
        self.basis[rows] = decision.basis
        self.label = np.full(len(basis), labeller.no_label)
        self.confidence = np.full(len(basis), NO_CONFIDENCE)
        self.label[rows] = decision.best
        self.confidence[rows] = to_steps(decision.confidence)
        if not decision.has_sense.all():
            unsure = ~decision.has_sense
            self._give_category(rows[unsure], decision.category[unsure])
        self._columns: dict[str, Array] = {}
        self._lists: dict[str, list[Any]] = {}

    def __len__(self) -> int:
        return len(self.label)

    def _give_category(self, rows: Array, nodes: Array) -> None:
        labeller = self.labeller
        self.label[rows] = np.where(nodes >= 0, labeller.first_category + nodes, labeller.no_label)
        self.confidence[rows] = NO_CONFIDENCE

    @cached_property
    def category(self) -> Array:
        """The node of each row's label, or -1."""
        return self.labeller.category_of_label.take(self.label)

    @cached_property
    def level_confidence(self) -> Array:
        """By row and level. Only the levels down to the row's own category mean anything."""
        levels = np.ones((len(self), self.labeller.wordnet.tree.paths.shape[1]))
        self._fill_levels(levels)
        return levels

    def _fill_levels(self, levels: Array) -> None:
        levels[self._rows] = self.decision.level_confidence

    @cached_property
    def category_confidence(self) -> Array:
        level = self.labeller.wordnet.tree.levels.take(self.category)
        own = self.level_confidence[np.arange(len(self)), level]
        return np.where(self.category >= 0, to_steps(own), NO_CONFIDENCE)

    @cached_property
    def word_of_row(self) -> Array:
        """Each row's number in the decision, or -1."""
        words = np.full(len(self), -1)
        words[self._rows] = np.arange(len(self._rows))
        return words

    def column(self, name: str) -> Array:
        """One public field of every row."""
        if name not in self._columns:
            self._columns[name] = self._make_column(name)
        return self._columns[name]

    def values(self, name: str) -> list[Any]:
        if name not in self._lists:
            self._lists[name] = self.column(name).tolist()
        return self._lists[name]

    def _make_column(self, name: str) -> Array:
        labeller = self.labeller
        if name in Description._fields:
            return labeller.per_label(
                name, self.label, lambda n: getattr(labeller.describe(n), name)
            )
        if name == "basis":
            return labeller.bases.take(self.basis)
        return _CONFIDENCES.take(
            self.confidence if name == "confidence" else self.category_confidence
        )


class Labels(Outcomes):
    """The outcomes for a batch's tokens."""

    def __init__(self, labeller: Labeller, batch: Batch) -> None:
        batch, candidates, scores = labeller.method.label(batch)
        self.batch = batch
        decision = Decision(labeller.wordnet, candidates, scores, labeller.min_confidence)
        super().__init__(labeller, decision, candidates.token, batch.basis)
        self._guessed = None
        if guesses := scores.guesses:
            level = deepest_level(guesses.levels, max(MIN_PROBABILITY, labeller.min_confidence))
            chosen = labeller.category_of_label.take(self.label.take(guesses.token))
            is_listed = batch.entry.take(guesses.token) >= 0
            overruled = (guesses.namesake >= SURELY_A_PERSON) & ~guesses.is_named_category.take(
                chosen
            )
            kept = (level > 0) & (overruled | ~is_listed)
            tokens = guesses.token[kept]
            self._give_category(
                tokens, labeller.wordnet.tree.paths[guesses.node[kept], level[kept]]
            )
            self.basis[tokens] = tags.GUESS
            self._guessed = tokens, guesses.levels[kept], level[kept]
        if isinstance(batch.passage, GivenWords):
            self._keep_marks(batch.passage)

    def __reduce__(self) -> Never:
        raise TypeError(
            "a document or token points into its tagger and cannot be pickled; "
            "send doc.column(...) or doc.to_frame() instead"
        )

    def _keep_marks(self, passage: GivenWords) -> None:
        """A person's label stands, even one that this model cannot describe."""
        if not any(sentence.keeps_senses for sentence in passage.sentences):
            return
        wordnet = self.labeller.wordnet
        for token, marked in enumerate(passage.column("senses", ())):
            if marked:
                synset, entry = wordnet.find_synset(marked[0]), self.batch.entry[token]
                senses = wordnet.senses_in(synset) if synset >= 0 else []
                own = [sense for sense in senses if wordnet.sense_entry[sense] == entry]
                self.label[token] = [*own, *senses, self.labeller.no_label][0]
                self.confidence[token] = PRECISION if senses else NO_CONFIDENCE
                self.basis[token] = tags.GIVEN

    def _fill_levels(self, levels: Array) -> None:
        super()._fill_levels(levels)
        if self._guessed:
            levels[self._guessed[0]] = self._guessed[1]
        levels[self.basis == tags.GIVEN] = 1

    @property
    def label_confidence(self) -> Array:
        """The confidence of the sense or, where there is only a category, of that."""
        if not self.decision.has_sense.all():
            return np.where(
                self.confidence == NO_CONFIDENCE, self.category_confidence, self.confidence
            )
        confidence = self.confidence.copy()
        if self._guessed:
            tokens, levels, level = self._guessed
            standing = self.basis[tokens] == tags.GUESS
            confidence[tokens[standing]] = to_steps(levels[np.arange(len(level)), level])[standing]
        return confidence

    def per_lexeme(self, name: str, make: Callable[[int], object]) -> Array:
        """An object for each token, made once for its lexeme and remembered under `name`."""
        vocabulary = self.batch.vocabulary
        return vocabulary.memos[name].take(self.batch.lexeme, len(vocabulary.lexeme_text), make)

    def _make_column(self, name: str) -> Array:
        batch = self.batch
        if name in ("text", "lemma"):
            return self.per_lexeme(name, getattr(batch.vocabulary, f"lexeme_{name}").__getitem__)
        if name in ("start", "end"):
            offsets: Array = getattr(batch, name) + batch.passage.offset
            return offsets
        return _TAG_NAMES.take(batch.tag) if name == "pos" else super()._make_column(name)

    @cached_property
    def deciding_words(self) -> list[list[tuple[int, float]]]:
        decision = self.decision
        return self.labeller.method.deciding_words(
            self.batch, decision.candidates, decision.scores.probability, decision.choice
        )

    @cached_property
    def expressions(self) -> ExpressionLabels:
        return ExpressionLabels(self.labeller, self.batch)


class ExpressionLabels(Outcomes):
    """The outcomes for a batch's expressions, in text order."""

    def __init__(self, labeller: Labeller, batch: Batch) -> None:
        paths, self.entry = find_expressions(batch)
        self.tokens = [tuple(token for token in path if token >= 0) for path in paths.tolist()]
        self.first_token = paths[:, 0]
        # Its context is that of its last content word.
        heads = np.where((paths >= 0) & batch.is_content[paths], paths, -1).max(1)
        candidates = Candidates.of(labeller.wordnet, heads, self.entry)
        scores = labeller.method.score_expressions(batch, candidates)
        decision = Decision(labeller.wordnet, candidates, scores, labeller.min_confidence)
        super().__init__(labeller, decision, np.arange(len(heads)), np.zeros(len(heads), np.int8))

    def _make_column(self, name: str) -> Array:
        entries = self.labeller.wordnet.entries
        if name == "lemma":
            return np.array([entries.lemmas[entry] for entry in self.entry.tolist()], object)
        return (
            _TAG_NAMES.take(entries.word_class[self.entry])
            if name == "pos"
            else super()._make_column(name)
        )
