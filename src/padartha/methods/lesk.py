"""Lesk: the sense whose description shares the most words with the context."""

from dataclasses import dataclass

import numpy as np

from padartha.analysis.analyser import Analyser
from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, mix
from padartha.arrays.ragged import bounds_of, gather_rows
from padartha.methods.scores import Method, Scores
from padartha.methods.window import Window
from padartha.model import Model
from padartha.text.passages import cut_text
from padartha.wordnet.draft import RELATED
from padartha.wordnet.tables import Wordnet

PART = "lesk"


@dataclass(frozen=True)
class Descriptions:
    """The content words of each synset's members, gloss and examples."""

    bounds: Array
    words: Array


def describe_synsets(analyser: Analyser) -> Descriptions:
    wordnet = analyser.grammar.wordnet
    synsets, words = [wordnet.senses.synset], [wordnet.entries.word[wordnet.sense_entry]]
    texts = [text + "\n\n" for text in wordnet.synsets.texts]
    bounds = bounds_of(list(map(len, texts)))
    for batch in map(analyser, cut_text(["".join(texts)], wrapped=False)):
        starts = batch.start[batch.is_content] + batch.passage.offset
        synsets.append(bounds.searchsorted(starts, "right") - 1)
        words.append(batch.word[batch.is_content])
    owners = np.concatenate(synsets)
    sizes = np.bincount(owners, minlength=len(wordnet.synsets))
    return Descriptions(bounds_of(sizes), np.concatenate(words)[np.argsort(owners, kind="stable")])


def _signatures(wordnet: Wordnet, descriptions: Descriptions) -> KeyTable:
    """Each ambiguous synset paired with its own words, its hypernyms' and its hyponyms'."""
    synsets = wordnet.synsets
    ambiguous = np.zeros(len(synsets), bool)
    ambiguous[wordnet.senses.synset[wordnet.entries.sense_counts[wordnet.sense_entry] > 1]] = True
    linked = (synsets.relation_kinds != RELATED) & ambiguous[synsets.relation_sources]
    own = ambiguous[: len(descriptions.bounds) - 1].nonzero()[0]
    owners = np.append(own, synsets.relation_sources[linked])
    rows, items = gather_rows(descriptions.bounds, np.append(own, synsets.relation_targets[linked]))
    return KeyTable.of(mix(owners)[rows.owner] ^ descriptions.words[items])


class Lesk(Method):
    def __init__(self, model: Model) -> None:
        self._synset = model.wordnet.senses.synset
        self._signatures = _signatures(model.wordnet, model.part(Descriptions, PART))

    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        window, rows = Window(batch), candidates.rows
        places = window.place_of(candidates.token)
        words = window.around(batch.word)[places]
        # The word itself is in every one of its senses' descriptions.
        counted = window.closeness.take(places, 0).astype(bool)
        counted &= words != batch.word.take(candidates.token)[:, None]
        keys = mix(self._synset.take(candidates.sense))[:, None] ^ words.take(rows.owner, 0)
        owners, columns = np.divmod(self._signatures.rare_hits(keys)[0], words.shape[1])
        overlap = np.bincount(owners, counted[rows.owner.take(owners), columns], len(rows.owner))
        return Scores(rows.normalise(overlap + 1), overlap)

    score_expressions = score
