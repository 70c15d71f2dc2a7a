"""Which words active learning asks about."""

import numpy as np
from worlds import RIVER

import padartha
from padartha.learning.active import Pool, choose_words
from padartha.text.passages import RawText


def pool_of(entries, doubts=None, contexts=None):
    rows = np.arange(len(entries))
    doubts = np.full(len(rows), 0.5) if doubts is None else np.array(doubts)
    contexts = np.zeros((len(rows), 1)) if contexts is None else np.array(contexts, float)
    return Pool(0 * rows, rows, np.array(entries), doubts, contexts)


def ask(pool, count, answered=()):
    groups = choose_words(pool, np.isin(pool.token, answered), count)
    return [group.tolist() for group in groups]


def lemmas_asked(pool, count, answered=()):
    return [pool.entry[group].tolist() for group in ask(pool, count, answered)]


def test_a_frequent_lemma_comes_first():
    assert lemmas_asked(pool_of([1, 7, 7, 7, 4, 4]), 2) == [[7], [4]]


def test_an_uncertain_lemma_comes_before_a_sure_one():
    assert lemmas_asked(pool_of([1, 1, 1, 2], [0.01, 0.01, 0.01, 0.6]), 1) == [[2]]


def test_a_lemma_with_answers_gives_way():
    pool = pool_of([1] * 8 + [2] * 3)
    assert lemmas_asked(pool, 1) == [[1]]
    assert lemmas_asked(pool, 1, answered=[0, 1]) == [[2]]


def test_a_lemmas_questions_differ_in_context():
    pool = pool_of([1] * 5, contexts=[[1, 0]] * 3 + [[0, 1]] * 2)
    assert [row < 3 for row in ask(pool, 2)[0]] == [True, False]
    assert ask(pool, 1, answered=[0])[0][0] >= 3


def test_no_word_is_asked_twice_and_all_can_be_asked():
    rng = np.random.default_rng(0)
    pool = pool_of(rng.integers(0, 2, 1000), rng.random(1000), rng.normal(size=(1000, 3)) / 3)
    answered = list(range(0, 1000, 9))
    for count in (0, 1, 50, 5000):
        rows = [row for group in ask(pool, count, answered) for row in group]
        assert len(rows) == len(set(rows) - set(answered)) == min(count, 1000 - len(answered))
    assert ask(pool, 5, answered=range(1000)) == []


def test_the_pool_holds_the_ambiguous_words():
    tagger = padartha.load(RIVER.model)
    pool = Pool.of(
        tagger.label(RawText(text)) for text in ("river bank", "", "zzz", "bat money run")
    )
    assert list(zip(pool.passage, pool.token, strict=True)) == [(0, 1), (3, 0), (3, 2)]
    assert np.all((pool.doubt > 0) & (pool.doubt < 1))
    assert ask(Pool.of([]), 3) == []
