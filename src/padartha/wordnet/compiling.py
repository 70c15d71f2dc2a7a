"""Turning a draft into arrays: what is usable is kept, and the rest is counted."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.arrays.hashing import hash_texts
from padartha.arrays.ragged import bounds_of
from padartha.arrays.strings import Index, Strings
from padartha.text.keys import Keys
from padartha.wordnet.categories import CategoryTree, ancestor_paths
from padartha.wordnet.draft import HYPERNYM, HYPONYM, RELATED, Draft, Synset
from padartha.wordnet.spellings import index_spellings
from padartha.wordnet.tables import Entries, Senses, Synsets, Wordnet

_INVERSE = {HYPERNYM: HYPONYM, HYPONYM: HYPERNYM, RELATED: RELATED}
_MAX_WORD = 200


@dataclass(slots=True)
class _Entry:
    word_class: int
    spellings: dict[str, str]  # by exact key
    places: dict[int, int]  # by synset, in sense order


def compile_wordnet(draft: Draft, keys: Keys) -> Wordnet:
    """Adds what it had to leave out to `draft.skipped`."""
    usable = {name: s for name, s in draft.synsets.items() if s.word_class is not None}
    draft.skipped["synsets that are cited but not listed"] += len(draft.synsets) - len(usable)
    ids = sorted(usable, key=lambda name: (len(name), name))
    synsets = [usable[name] for name in ids]
    rows = {name: row for row, name in enumerate(ids)}
    tree = CategoryTree.of(draft.categories)
    relations = _relations(synsets, rows, draft.skipped)
    category, animacy = _categories(synsets, relations, tree, draft.skipped)
    entries = _entries(draft, synsets, rows, keys)

    lemmas = [next(iter(entry.spellings.values())) for entry in entries]
    sense_synset = np.array([s for entry in entries for s in entry.places], np.int32)
    sense_keys = [
        draft.sense_keys.get((next(iter(entry.spellings)), ids[s]), "")
        for entry in entries
        for s in entry.places
    ]
    labels = {label: row for row, label in enumerate(dict.fromkeys(["", *sense_keys]))}
    by_key = {key: s for key, s in zip(sense_keys, sense_synset.tolist(), strict=True) if key}
    entry_table = Entries(
        Strings.of(lemmas),
        np.array([entry.word_class for entry in entries], np.int8),
        hash_texts(map(keys.loosest, lemmas)),
        bounds_of([len(entry.places) for entry in entries]),
    )
    spelled = [(k, t, row) for row, e in enumerate(entries) for k, t in e.spellings.items()]
    spelling_rows = {(k, entries[row].word_class): n for n, (k, _, row) in enumerate(spelled)}
    irregular = {
        tags.CLASS_LETTERS[word_class] + keys.exact(form): spelling_rows[listed]
        for (form, word_class), lemma in draft.irregular.items()
        if (listed := (keys.exact(lemma), word_class)) in spelling_rows
    }
    return Wordnet(
        draft.inventory,
        tree,
        Synsets(
            Strings.of(ids),
            Index.of(rows | by_key),
            np.array([s.word_class for s in synsets], np.int8),
            category,
            animacy,
            np.array([s.usage for s in synsets], np.float32),
            Strings.of(
                _readable_gloss(synset, related, synsets, tree.names[category[row]])
                for row, (synset, related) in enumerate(zip(synsets, relations, strict=True))
            ),
            Strings.of("\n".join([s.gloss, *s.examples]) for s in synsets),
            bounds_of([len(related) for related in relations]),
            np.array([target for related in relations for target in related], np.int32),
            np.array([kind for related in relations for kind in related.values()], np.int8),
        ),
        entry_table,
        Senses(
            sense_synset,
            np.array([min(p, 127) for entry in entries for p in entry.places.values()], np.int8),
            category[sense_synset],
            animacy[sense_synset],
            np.array([labels[key] for key in sense_keys], np.int32),
            np.zeros(len(sense_synset), np.int32),
            Strings.of(labels),
        ),
        index_spellings(
            [text for _, text, _ in spelled],
            np.array([row for _, _, row in spelled], int),
            entry_table,
            keys,
            irregular,
        ),
    )


def _relations(
    synsets: list[Synset], rows: dict[str, int], skipped: Counter[str]
) -> list[dict[int, int]]:
    """The kind of each related synset, with every relation running both ways."""
    relations: list[dict[int, int]] = [{} for _ in synsets]
    for row, synset in enumerate(synsets):
        for kind, name in synset.relations:
            target = rows.get(name, -1)
            if target == row:
                skipped["relations from a synset to itself"] += 1
            elif target < 0:
                skipped["relations to unlisted synsets"] += 1
            elif relations[row].get(target, RELATED) == RELATED:
                relations[row][target] = kind
    for row, related in enumerate(relations):
        for target, kind in related.items():
            if relations[target].get(row, RELATED) == RELATED:
                relations[target][row] = _INVERSE[kind]
    return relations


def _hypernym(related: dict[int, int]) -> int:
    return next((target for target, kind in related.items() if kind == HYPERNYM), -1)


def _categories(
    synsets: list[Synset],
    relations: list[dict[int, int]],
    tree: CategoryTree,
    skipped: Counter[str],
) -> tuple[Array, Array]:
    """Each synset's category and animacy; its relations fill in what it lacks."""
    category = np.full(len(synsets) + 1, -1, np.int32)
    animacy = np.zeros(len(synsets) + 1, np.int8)
    node_animacy = tree.animacy.tolist()
    is_vague = ((tree.certain_animacy == 0) & (tree.levels <= 2)).tolist()
    node_class = list(map(tree.word_class, range(len(tree))))
    for row, synset in enumerate(synsets):
        nodes = [tree.index[name] for name in synset.categories if name in tree.index]
        skipped["links to unknown categories"] += len(synset.categories) - len(nodes)
        fitting = [node for node in nodes if node_class[node] == synset.word_class]
        skipped["links to categories of another part of speech"] += len(nodes) - len(fitting)
        if nodes := fitting:
            category[row] = nodes[0]
        if synset.word_class == tags.NOUN:
            # Among its further nodes, one as broad as Fauna holds people too, and says too little.
            telling = nodes[:1] + [n for n in nodes[1:] if not is_vague[n]]
            found = filter(None, (node_animacy[node] for node in telling))
            animacy[row] = synset.animacy or next(found, 0)

    listed, own_animacy = category.copy(), animacy.copy()
    is_group = np.array([name == "Group" for name in tree.names] + [False])[listed[:-1]]
    upward = ancestor_paths(np.array([_hypernym(related) for related in relations], int))[:, ::-1]
    for ancestors in upward.T:
        category[:-1] = np.where(category[:-1] < 0, listed[ancestors], category[:-1])
        # Every group lies under "thing" at last, whoever its members are.
        inherited = own_animacy[ancestors] * ~(
            is_group & (own_animacy[ancestors] == tags.INANIMATE)
        )
        animacy[:-1] = np.where(animacy[:-1] == 0, inherited, animacy[:-1])
    for row in (category[:-1] < 0).nonzero()[0].tolist():
        below = [
            listed[t] for t, kind in relations[row].items() if kind == HYPONYM and listed[t] >= 0
        ]
        root = tree.roots[synsets[row].word_class]
        category[row] = Counter(below).most_common(1)[0][0] if below else root
        animacy[row] = animacy[row] or tree.animacy[category[row]]
    # A relation may cross parts of speech, and a category may not.
    classes = np.array([s.word_class for s in synsets], int)
    category[:-1] = np.where(
        np.array(node_class)[category[:-1]] == classes, category[:-1], tree.roots[classes]
    )
    animacy[:-1] *= np.array([s.word_class == tags.NOUN for s in synsets], bool)
    return category[:-1], animacy[:-1]


def _readable_gloss(
    synset: Synset, related: dict[int, int], synsets: list[Synset], category_name: str
) -> str:
    if gloss := synset.gloss or synset.borrowed_gloss:
        return gloss
    parent = _hypernym(related)
    kind = synsets[parent].members[:1] if parent >= 0 else []
    return f"{', '.join(synset.members[:4])} (a kind of {(kind or [category_name.lower()])[0]})"


def _entries(draft: Draft, synsets: list[Synset], rows: dict[str, int], keys: Keys) -> list[_Entry]:
    entries: dict[tuple[str, int], _Entry] = {}
    for row, synset in enumerate(synsets):
        word_class = synset.word_class or 0
        for place, word in enumerate(synset.members):
            if not 0 < len(key := keys.exact(word)) <= _MAX_WORD:
                draft.skipped["empty or overlong words"] += 1
                continue
            entry = entries.setdefault((key, word_class), _Entry(word_class, {key: word}, {}))
            entry.places.setdefault(row, place)
            if word == key:
                entry.spellings[key] = word
    for (word, word_class), order in draft.sense_order.items():
        if listed := entries.get((keys.exact(word), word_class)):
            first = [rows[name] for name in order if rows.get(name) in listed.places]
            listed.places = {row: listed.places[row] for row in [*first, *listed.places]}
    # Sense keys name a spelling, so a wordnet that has them keeps its entries apart.
    return list(entries.values()) if draft.sense_keys else _merge_variants(entries, keys)


def _merge_variants(entries: dict[tuple[str, int], _Entry], keys: Keys) -> list[_Entry]:
    """Join spellings of one word. A nukta can tell words apart, so it joins only like senses."""
    groups: dict[tuple[str, int], list[tuple[str, _Entry]]] = {}
    for (key, word_class), entry in sorted(entries.items(), key=lambda item: -len(item[1].places)):
        group = groups.setdefault((keys.loose(key), word_class), [])
        same = keys.same(key)
        for other_same, other in group:
            shared = len(entry.places.keys() & other.places.keys())
            if same == other_same or 2 * shared > len(entry.places | other.places):
                other.spellings |= entry.spellings
                for row, place in entry.places.items():
                    other.places[row] = min(place, other.places.get(row, place))
                break
        else:
            group.append((same, entry))
    return [entry for group in groups.values() for _, entry in group]
