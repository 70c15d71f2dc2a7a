"""The five parameters, IWSD and PageRank, against plain implementations of the formulas."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from worlds import (
    RIVER,
    World,
    chosen,
    corpus_of,
    probabilities,
    random_corpus,
    random_world,
    sentences_of,
    trained,
    words_of,
)

import padartha
from padartha.learning import statistics
from padartha.methods import TERMS
from padartha.methods.graph.pagerank import ITERATIONS
from padartha.methods.graph.parameters import (
    DOMINANT_SHARE,
    SMOOTHING,
    Parameters,
    sense_distribution,
)
from padartha.methods.graph.terms import NOT_DOMINANT
from padartha.wordnet import graph


class Plain:
    def __init__(self, world, corpus, without=()):
        self.world, self.without = world, without
        self.counts = Counter((w.entry, w.sense) for w in words_of(corpus) if w.sense)
        marked = [[w.sense for w in sentence if w.sense] for sentence in sentences_of(corpus)]
        alone = Counter(s for senses in marked for s in set(senses))
        both = Counter(pair for senses in marked for pair in set(permutations(senses, 2)))
        self.cooccurrence = {pair: n / alone[pair[0]] for pair, n in both.items()}
        uses = [s for senses in marked for s in senses]
        held = Counter(above for s in uses for above in world.chain(s))
        in_class = Counter(world.pos[s] for s in uses)
        large = {s for s, n in held.items() if n >= DOMINANT_SHARE * in_class[world.pos[s]]}
        self.dominant = large - {world.hypernym[s] for s in large}
        self.edges = [*world.related, *(pair for pair in world.hypernym.items() if pair[1])]

    def share(self, entry, synset):
        if "distribution" in self.without:
            return 1
        senses = self.world.senses[entry]
        leaning = {s: 1 / rank for rank, s in enumerate(senses, 1)}
        count = self.counts[entry, synset] + SMOOTHING * leaning[synset] / sum(leaning.values())
        return count / (sum(self.counts[entry, s] for s in senses) + SMOOTHING)

    def is_dominant(self, synset):
        return not self.dominant.isdisjoint(self.world.chain(synset))

    def conceptual_distance(self, one, other):
        if {self.world.pos[one], self.world.pos[other]} != {"n"}:
            return 1
        a, b = ({"root", *self.world.chain(s)} for s in (one, other))
        return max(len(a ^ b), 1) / len(a & b)

    def graph_distance(self, one, other):
        reached = {one}
        for steps in range(1, graph.MAX_GRAPH_DISTANCE):
            reached |= {s for edge in self.edges if reached & set(edge) for s in edge}
            if other in reached:
                return steps
        return graph.MAX_GRAPH_DISTANCE

    def link(self, one, other):
        if (one, other) not in self.cooccurrence:
            return 0
        terms = {
            "cooccurrence": self.cooccurrence[one, other],
            "conceptual-distance": 1 / self.conceptual_distance(one, other),
            "graph-distance": 1 / self.graph_distance(one, other),
        }
        return np.prod([value for name, value in terms.items() if name not in self.without])

    def iwsd(self, sentence):
        senses = [self.world.senses.get(word.entry, []) for word in sentence]
        scores, settled = [{} for _ in sentence], []
        for n in sorted(range(len(sentence)), key=lambda n: len(senses[n])):
            entry = sentence[n].entry
            for s in senses[n]:
                theta = 1 if self.is_dominant(s) or "dominance" in self.without else NOT_DOMINANT
                v = self.share(entry, s)
                scores[n][s] = theta * v + sum(self.link(s, j) * v * vj for j, vj in settled)
            if senses[n]:
                best = max(senses[n], key=lambda s: round(scores[n][s], 9))
                settled.append((best, self.share(entry, best)))
        return scores

    def pagerank(self, sentence):
        share = {
            (n, s): self.share(word.entry, s)
            for n, word in enumerate(sentence)
            for s in self.world.senses.get(word.entry, [])
        }
        out = {
            i: {j: self.link(i[1], j[1]) * share[i] * share[j] for j in share if i[0] != j[0]}
            for i in share
        }
        total = {j: sum(out[j].values()) for j in share}
        score = dict.fromkeys(share, 1)
        for _ in range(ITERATIONS):
            score = {
                i: 0.15
                + 0.85 * sum(out[j][i] / total[j] * score[j] for j in share if out[j].get(i))
                for i in share
            }
        return [{s: v for (m, s), v in score.items() if m == n} for n in range(len(sentence))]


@pytest.fixture(scope="module", params=range(3))
def learned(request, tmp_path_factory):
    world = random_world(request.param)
    corpus = random_corpus(world, request.param, 25)
    return world, corpus, trained(tmp_path_factory.mktemp("graph"), world.model, corpus, "iwsd")


def test_the_five_parameters(learned):
    world, corpus, model = learned
    plain, found, wordnet = (
        Plain(world, corpus),
        model.part(Parameters, "parameters"),
        model.wordnet,
    )
    synset = [int(name[4:]) for name in wordnet.synsets.ids]
    counted = found.statistics
    pairs = [(synset[a], synset[b]) for a, b in zip(counted.first, counted.second, strict=True)]
    assert dict(zip(pairs, counted.cooccurrence, strict=True)) == pytest.approx(plain.cooccurrence)
    assert found.graph_distance.tolist() == [plain.graph_distance(*pair) for pair in pairs]
    assert found.conceptual_distance == pytest.approx(
        [plain.conceptual_distance(*p) for p in pairs]
    )
    assert found.dominant.tolist() == list(map(plain.is_dominant, synset))
    assert 0 < found.dominant.sum() < len(synset)
    senses = [(wordnet.lemma(n), synset[row]) for n, row in enumerate(wordnet.senses.synset)]
    assert sense_distribution(wordnet, counted.counts) == pytest.approx(
        [plain.share((lemma, world.pos[s]), s) for lemma, s in senses]
    )


@pytest.mark.parametrize("without", [(), *[(term,) for term in TERMS], TERMS], ids="+".join)
@pytest.mark.parametrize("method", ["iwsd", "pagerank"])
def test_agrees_with_the_formulas(learned, method, without):
    world, corpus, model = learned
    plain, text = Plain(world, corpus, without), random_corpus(world, "text", 5)
    expected = [s for sentence in sentences_of(text) for s in getattr(plain, method)(sentence)]
    assert probabilities(model, text, method=method, without=without) == [
        pytest.approx([v / sum(scores.values()) for v in scores.values()], rel=1e-4)
        for scores in expected
    ]
    for sense, scores in zip(
        chosen(model, text, method=method, without=without), expected, strict=True
    ):
        assert scores.get(sense, 0) == pytest.approx(max(scores.values(), default=0))


def test_cat_and_dog_are_nearer_than_abstract_and_concrete():
    words = {"abstract": 0, "concrete": 0, "animal": 2, "carnivore": 3, "cat": 4, "dog": 4}
    rows = [(n, "n", word, "10", above, "") for n, (word, above) in enumerate(words.items(), 1)]
    synsets = World(rows).model.wordnet.synsets
    first, second = np.array([0, 4]), np.array([1, 5])
    assert graph.conceptual_distances(synsets, first, second).tolist() == [2 / 1, 2 / 4]
    assert graph.graph_distances(synsets, first, second).tolist() == [graph.MAX_GRAPH_DISTANCE, 2]


def test_graph_distances_hold_for_many_sources():
    chain = World([(n, "n", f"w{n}", "10", n - 1, "") for n in range(1, 701)])
    first = np.arange(700).repeat(3)
    second = np.clip(first + np.random.default_rng(0).integers(-8, 9, len(first)), 0, 699)
    found = graph.graph_distances(chain.model.wordnet.synsets, first, second)
    assert found.tolist() == np.clip(abs(first - second), 1, graph.MAX_GRAPH_DISTANCE).tolist()


@pytest.mark.parametrize("method", ["iwsd", "pagerank"])
def test_a_monosemous_word_of_the_sentence_decides(tmp_path, method):
    corpus = corpus_of(*["river:3 bank:1", "money:4 bank:2"] * 9)
    model = trained(tmp_path, RIVER.model, corpus, method)
    assert chosen(model, corpus_of("bank money", "bank river")) == [2, 4, 1, 3]
    assert chosen(model, corpus_of("bank | money")) == [1, 4]


@pytest.mark.parametrize("method", ["iwsd", "pagerank"])
def test_with_no_pairs_the_commonest_sense_wins(tmp_path, method):
    model = trained(tmp_path, RIVER.model, corpus_of("bank:2 | bank:2 | bank:1"), method)
    assert chosen(model, corpus_of("bank bat zzz")) == [2, 5, None]
    for text in ("", "zzz", "..."):
        assert not any(token.sense for token in padartha.load(model)(text))


def test_counts_merge_across_passages(tmp_path, monkeypatch):
    world = random_world(0)
    corpus = random_corpus(world, 0, 9)
    whole = trained(tmp_path, world.model, corpus, "iwsd")
    monkeypatch.setattr(statistics, "_MERGE_EVERY", 2)
    monkeypatch.setattr("padartha.text.passages.MAX_WORDS", 10)
    pieces = trained(tmp_path, world.model, corpus, "iwsd")
    assert pieces.fingerprint == whole.fingerprint
