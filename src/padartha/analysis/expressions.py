"""Finding the wordnet's multiword expressions and conjunct verbs in a batch."""

import numpy as np

from padartha import tags
from padartha.analysis.batch import Batch
from padartha.arrays import Array
from padartha.arrays.hashing import hash_texts, mix
from padartha.wordnet.spellings import MAX_PHRASE

_MAX_GAP = 2
_HYPHEN = hash_texts([" "])[0]


def find_expressions(batch: Batch) -> tuple[Array, Array]:
    """The tokens (padded with -1) and entry of each expression. Longer ones win; none overlap."""
    taken = np.zeros(len(batch), bool)
    chosen = [np.empty((0, MAX_PHRASE + 1), int)]
    for paths, entries in reversed(_matches(batch)):
        order = np.lexsort((entries, *paths.T[::-1]))
        paths, entries = paths[order], entries[order]
        while len(free := np.flatnonzero(~taken[paths].any(1))):
            paths, entries = paths[free], entries[free]
            # Of those that still compete for a token, the earliest has it.
            claims = np.full(len(batch), len(paths))
            np.minimum.at(claims, paths, np.arange(len(paths))[:, None])
            wins = (claims[paths] == np.arange(len(paths))[:, None]).all(1)
            taken[paths[wins]] = True
            padding = np.full((wins.sum(), MAX_PHRASE - paths.shape[1]), -1)
            chosen.append(np.column_stack([paths[wins], padding, entries[wins]]))
    found = np.vstack(chosen)
    found = found[np.argsort(found[:, 0])]
    return found[:, :-1], found[:, -1]


def _matches(batch: Batch) -> list[tuple[Array, Array]]:
    """Tokens and entries, by length. Words match by form or lemma; a verb may follow gap words."""
    grammar = batch.vocabulary.grammar
    spellings, word_class = grammar.wordnet.spellings, grammar.wordnet.entries.word_class
    table = spellings.phrase_openings
    gap_words = hash_texts(map(grammar.lemmatiser.keys.loosest, grammar.language.gap_words.split()))
    count = len(batch)
    is_gap = np.append((batch.surface[:, None] == gap_words).any(1), [False] * (_MAX_GAP + 1))
    is_hyphen = np.append(batch.surface == _HYPHEN, False)
    is_verb = batch.tag == tags.VERB
    names = np.stack([batch.surface, batch.word], 1)

    def extend(paths: Array, keys: Array, last: Array) -> tuple[Array, Array, Array]:
        present, rows = table.hits(keys)
        # A word whose form is its lemma would match twice.
        fresh = (present % 2 == 0) | (batch.surface != batch.word)[last[present // 2]]
        present, rows = present[fresh], rows[fresh]
        longer = np.column_stack([paths[present // 2], last[present // 2]])
        return longer, keys.ravel()[present], spellings.phrase_entry[rows]

    matches = []
    paths, keys, _ = extend(np.empty((count, 0), int), names, np.arange(count))
    for _ in range(1, MAX_PHRASE):
        if not len(paths):
            break
        last = paths[:, -1]
        steps = [(np.arange(len(last)), last + 1 + is_hyphen[last + 1])]
        open_gap = is_gap[last + 1]
        for gap in range(1, _MAX_GAP + 1):
            beyond = (open_gap & is_verb[np.minimum(last + 1 + gap, count - 1)]).nonzero()[0]
            steps.append((beyond, last[beyond] + 1 + gap))
            open_gap = open_gap & is_gap[last + 1 + gap]
        path, following = (np.concatenate(column) for column in zip(*steps, strict=True))
        inside = following < batch.sentence_bounds[batch.sentence[last[path]] + 1]
        path, following = path[inside], following[inside]
        paths, keys, entries = extend(
            paths[path], mix(keys[path])[:, None] ^ names[following], following
        )
        whole = (entries >= 0) & batch.is_content[paths].any(1)
        whole &= (word_class[entries] != tags.VERB) | is_verb[paths].any(1)
        matches.append((paths[whole], entries[whole]))
    return matches
