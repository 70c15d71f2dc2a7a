"""MultiDict: two models' words, aligned by synset and cross-linked within each synset."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from padartha import tags
from padartha.analysis.pos import shipped_tagger
from padartha.errors import InputError
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.wordnet.crosslinks import CrossLinks, aligned_synsets, infer_links

PART = "links"
_COMMON_WORD = 6


class Translation(NamedTuple):
    """`weight` is this counterpart's share among those of the word in this sense."""

    sense: str
    word: str
    counterpart: str
    weight: float
    pos: str
    gloss: str


class MultiDict:
    """A projected model keeps its links to its source; those to any other model are inferred."""

    def __init__(self, model: Model, other: Model) -> None:
        if model.wordnet.inventory != other.wordnet.inventory:
            raise InputError(
                f"{model.name} has {model.wordnet.inventory} ids and {other.name} has "
                f"{other.wordnet.inventory} ids, so their senses cannot be aligned."
            )
        if aligned_synsets(model.wordnet, other.wordnet).max(initial=-1) < 0:
            raise InputError(
                f"{model.name} and {other.name} share no synset ids, so their senses cannot be "
                "aligned."
            )
        self._model, self._other = model, other

    @cached_property
    def links(self) -> CrossLinks:
        """Of the inferred counterparts, one that its language's treebank has is preferred."""
        links, entries = self._links(), self._other.wordnet.entries
        tagger, exact = shipped_tagger(self._other.language), keys_for(self._other.language).exact
        if tagger is None:
            return links
        lemmas = zip(entries.lemmas, entries.word_class.tolist(), strict=True)
        seen = np.array([tagger.edits.of_form(exact(w), tag) is not None for w, tag in lemmas])
        common = seen[self._other.wordnet.sense_entry[links.other]] & ~links.is_given
        weight = links.weight * np.where(common, _COMMON_WORD, 1)
        return replace(links, weight=weight / np.bincount(links.own, weight)[links.own])

    def _links(self) -> CrossLinks:
        own, other = self._model.wordnet, self._other.wordnet
        for projected, source, reverse in ((self._model, other, False), (self._other, own, True)):
            ends = [projected.wordnet.checksum, source.checksum]
            if projected.has(PART) and projected.manifest.get("linked") == ends:
                kept = projected.part(CrossLinks, PART)
                if not reverse:
                    return kept
                given = (c[kept.is_given].tolist() for c in (kept.other, kept.own, kept.weight))
                return infer_links(own, other, zip(*given, strict=True))
        return infer_links(own, other)

    def counterpart(self, sense: int) -> str | None:
        """The word most strongly linked to this sense."""
        links = self.links
        start, stop = links.own.searchsorted([sense, sense + 1])
        if start == stop:
            # A sense that a lexicon added has no stored link.
            other = self._other.wordnet
            synset = other.find_synset(self._model.wordnet.sense_id(sense) or "")
            return next(iter(other.members(synset)), None) if synset >= 0 else None
        return self._other.wordnet.lemma(links.other[start + links.weight[start:stop].argmax()])

    def __iter__(self) -> Iterator[Translation]:
        """By word and sense, the strongest counterpart first."""
        own, other, links = self._model.wordnet, self._other.wordnet, self.links
        order = np.lexsort((-links.weight, links.own))
        for sense, linked, weight in zip(
            *(c[order].tolist() for c in (links.own, links.other, links.weight)), strict=True
        ):
            pos = tags.TAGS[own.entries.word_class[own.sense_entry[sense]]]
            yield Translation(
                own.sense_id(sense) or "",
                own.lemma(sense),
                other.lemma(linked),
                round(weight, 4) or 0.0001,
                pos,
                own.gloss(sense),
            )
