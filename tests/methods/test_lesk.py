"""Lesk, against a plain implementation."""

import pytest
from worlds import RIVER, chosen, corpus_of, probabilities, random_corpus, random_world

from padartha.building import build_model
from padartha.methods.context.weights import shipped_weights
from padartha.methods.window import REACH


def signature(world, synset):
    near = [s for s in world.pos if synset in (s, world.hypernym[s]) or s == world.hypernym[synset]]
    return {word for s in near for word in world.members[s] + world.gloss[s].split()}


def plain_overlaps(world, corpus):
    for paragraph in corpus:
        words = [word for sentence in paragraph for word in sentence]
        content = [n for n, word in enumerate(words) if word.pos in "nvar"]
        for n, word in enumerate(words):
            at = content.index(n) if n in content else 0
            near = [words[m].lemma for m in content[max(at - REACH, 0) : at + REACH + 1]]
            yield {
                s: sum(lemma in signature(world, s) for lemma in near if lemma != word.lemma)
                for s in world.senses.get(word.entry, [])
            }


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_plain_overlaps(seed):
    world = random_world(seed)
    corpus = random_corpus(world, seed)
    expected = list(plain_overlaps(world, corpus))
    assert chosen(world.model, corpus, method="lesk") == [
        max(overlaps, key=overlaps.get, default=None) for overlaps in expected
    ]
    assert probabilities(world.model, corpus, method="lesk") == [
        pytest.approx([(n + 1) / (sum(o.values()) + len(o)) for n in o.values()]) for o in expected
    ]


def test_context_crosses_sentences_and_stops_at_a_paragraph():
    assert chosen(RIVER.model, corpus_of("money | bank"), method="lesk") == [4, 2]
    assert chosen(RIVER.model, corpus_of("money", "bank"), method="lesk") == [4, 1]


def test_examples_and_hypernyms_count():
    draft = RIVER.draft()
    draft.synsets["iwn:2"].examples = ["it gave a loan"]
    model = build_model("mini", "xx", draft, shipped_weights("imported"))
    assert chosen(model, corpus_of("loan bank", "creature bat"), method="lesk") == [None, 2, 8, 6]
