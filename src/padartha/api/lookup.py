"""Looking a word up: its senses, their categories, and their words in other languages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from padartha import tags
from padartha.api.loading import ModelLike, Paths, load, reloaded
from padartha.arrays.hashing import hash_text
from padartha.catalog.store import linked_models, open_model
from padartha.errors import InputError
from padartha.methods.collocates.inspection import Association, Inspector
from padartha.methods.collocates.tables import CollocateTables
from padartha.methods.context.tables import PART, ContextTables
from padartha.methods.scores import trained_part
from padartha.model import Model
from padartha.tagger import Tagger
from padartha.text.passages import RawText
from padartha.text.wx import from_wx
from padartha.wordnet.draft import IWN


@dataclass(frozen=True)
class Sense:
    """`share` is how often the lemma is expected to have this sense."""

    sense: str | None
    sense_key: str | None
    gloss: str | None
    category: tuple[str, ...] | None
    category_id: str | None
    animacy: str | None
    share: float
    synonyms: tuple[str, ...]
    examples: tuple[str, ...]
    counterparts: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """A lemma in one part of speech, with its senses in the wordnet's order."""

    lemma: str
    pos: str
    senses: tuple[Sense, ...]


def lookup(
    word: str,
    model: ModelLike | Tagger | None = None,
    *,
    others: Iterable[ModelLike] | None = None,
    lexicon: Paths | None = None,
    wx: bool = False,
) -> list[Entry]:
    """The entries that a word, inflected or not, can belong to; or a sense id's words.

    Counterparts come from `others`; by default, from every installed model that shares its ids.
    """
    word = (from_wx(word) if wx else word).strip().encode("utf-8", "replace").decode()
    if isinstance(model, Tagger):
        tagger = reloaded(model, lexicon=lexicon) if lexicon else model
    else:
        tagger = load(model, sample=language_sample(word), lexicon=lexicon)
    linked = (
        linked_models(tagger.model) if others is None else [open_model(other) for other in others]
    )
    wordnet = tagger.model.wordnet
    if ":" in word and (synset := wordnet.find_synset(word)) >= 0:
        return [
            describe_entry(tagger, wordnet.sense_entry[sense], linked, [sense])
            for sense in wordnet.senses_in(synset)
        ]
    lemmatiser = tagger.analyser.grammar.lemmatiser
    readings = lemmatiser.readings(lemmatiser.keys.exact(" ".join(word.split())))
    return [describe_entry(tagger, reading.entry, linked) for reading in readings]


def language_sample(word: str) -> str:
    """An IndoWordNet id has Latin letters but is no English, so it leaves the default model."""
    return "" if word.startswith(f"{IWN}:") else word


def describe_entry(
    tagger: Tagger, entry: int, linked: Iterable[Model], only: Sequence[int] = ()
) -> Entry:
    wordnet = tagger.model.wordnet
    prior = tagger.model.part(ContextTables, PART).prior
    senses = []
    for sense in only or wordnet.senses_of(entry):
        described, synset = tagger.labeller.describe(sense), wordnet.senses.synset[sense]
        senses.append(
            Sense(
                *described,
                share=round(float(np.exp(prior[sense])), 3),
                synonyms=tuple(wordnet.lemma(s) for s in wordnet.senses_in(synset) if s != sense),
                examples=tuple(wordnet.synsets.texts[synset].split("\n")[1:]),
                counterparts=counterparts(described.sense, linked),
            )
        )
    return Entry(
        wordnet.entries.lemmas[entry], tags.TAGS[wordnet.entries.word_class[entry]], tuple(senses)
    )


def counterparts(sense_id: str | None, linked: Iterable[Model]) -> dict[str, tuple[str, ...]]:
    """A synset's words by language."""
    found = ((model, model.wordnet.find_synset(sense_id or "")) for model in linked)
    return {model.language.code: tuple(model.wordnet.members(s)) for model, s in found if s >= 0}


def categories(model: ModelLike | None = None) -> dict[str, tuple[str, ...]]:
    """Each category's names from the root down, by id."""
    tree = load(model, method="first-sense").model.wordnet.tree
    return dict(sorted(zip(tree.ids, tree.named_paths, strict=True), key=lambda item: item[1]))


def _inspector(model: Model, method: str | None) -> Inspector:
    learned = [
        name
        for name in (model.manifest["method"], "hscl", "fscl")
        if name.endswith("scl") and model.has(name)
    ]
    name = method or next(iter(learned), "hscl")
    if name not in ("fscl", "hscl"):
        raise InputError("Features are learned by fscl and hscl.")
    return Inspector(model.wordnet, trained_part(model, CollocateTables, name, name))


def feature_categories(
    word: str, model: ModelLike, method: str | None = None, limit: int = 15, *, wx: bool = False
) -> list[Association]:
    """The categories that FSCL or HSCL has learned to expect near a word."""
    word = (from_wx(word) if wx else word).strip()
    tagger = load(model, method="first-sense", any_language=True)
    inspector, lemmatiser = _inspector(tagger.model, method), tagger.analyser.grammar.lemmatiser
    batch = tagger.analyser(RawText(word))
    if len(batch) != 1:
        raise InputError("A feature is one word.")
    lemma, tag = batch.lemma(0), int(batch.tag[0])
    if batch.is_content[0] and (readings := lemmatiser.readings(lemmatiser.keys.exact(word))):
        lemma, tag = readings[0].lemma, readings[0].tag
    return inspector.expected_by(lemma, hash_text(lemmatiser.keys.loosest(lemma)), tag, limit)


def category_features(
    category: str, model: ModelLike, method: str | None = None, limit: int = 15
) -> list[Association]:
    """The words that most strongly predict a category, which is given by id, name or path."""
    opened = open_model(model)
    return _inspector(opened, method).telling_of(opened.wordnet.tree.find(category), limit)
