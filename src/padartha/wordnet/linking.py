"""Letting a linked wordnet inherit its hub's categories, relations and glosses."""

import numpy as np

from padartha import tags
from padartha.errors import InputError
from padartha.wordnet.categories import Category
from padartha.wordnet.draft import ILI, PWN30, Draft, Synset
from padartha.wordnet.tables import Wordnet

_PRINCETON_SYNSETS = 117_659
# The interlingual index began by numbering Princeton 3.0's synsets by offset, in this class order.
_ILI_CLASS_ORDER = (tags.ADJ, tags.ADV, tags.VERB, tags.NOUN)


def as_draft(wordnet: Wordnet, *, words: bool) -> Draft:
    """A compiled wordnet as a draft again. Without `words`, its glosses become borrowed ones."""
    synsets, tree = wordnet.synsets, wordnet.tree
    ids, nodes = list(synsets.ids), list(tree.ids)
    parents = [
        nodes[path[level - 1]] if level else ""
        for path, level in zip(tree.paths, tree.levels, strict=True)
    ]
    draft = Draft(
        wordnet.inventory,
        list(map(Category, nodes, parents, tree.names, tree.animacy.tolist(), strict=True)),
    )
    related = list(
        zip(
            synsets.relation_kinds.tolist(),
            map(ids.__getitem__, synsets.relation_targets.tolist()),
            strict=True,
        )
    )
    bounds, levels = synsets.relation_bounds.tolist(), tree.levels.tolist()
    columns = (
        c.tolist() for c in (synsets.word_class, synsets.category, synsets.animacy, synsets.usage)
    )
    for row, (name, shown, text, word_class, node, animacy, usage) in enumerate(
        zip(ids, synsets.glosses, synsets.texts, *columns, strict=True)
    ):
        if name:
            gloss, *examples = text.split("\n") if words else [""]
            categories = [nodes[node]] if levels[node] else []
            relations = related[bounds[row] : bounds[row + 1]]
            draft.synsets[name] = Synset(
                word_class, [], gloss, examples, shown, categories, relations, animacy, usage
            )
    if words:
        _add_words(wordnet, draft, ids)
    return draft


def _add_words(wordnet: Wordnet, draft: Draft, ids: list[str]) -> None:
    spellings: list[list[str]] = [[] for _ in range(len(wordnet.entries))]
    for text, entry in zip(wordnet.spellings.texts, wordnet.spellings.entry.tolist(), strict=True):
        spellings[entry].append(text)
    entry_of, synset_of = wordnet.sense_entry.tolist(), wordnet.senses.synset.tolist()
    for sense in wordnet.membership[1].tolist():
        if name := ids[synset_of[sense]]:
            draft.synsets[name].members += spellings[entry_of[sense]]
    word_class, labels = wordnet.entries.word_class.tolist(), list(wordnet.senses.labels)
    for entry, synset, key in zip(entry_of, synset_of, wordnet.senses.key.tolist(), strict=True):
        draft.sense_order.setdefault((spellings[entry][0], word_class[entry]), []).append(
            ids[synset]
        )
        if key:
            draft.sense_keys[spellings[entry][0].lower(), ids[synset]] = labels[key]
    for key, spelling in wordnet.spellings.irregular.to_dict().items():
        draft.irregular[key[1:], tags.CLASS_LETTERS.index(key[0])] = wordnet.spellings.texts[
            spelling
        ]


def _princeton_ids(hub: Wordnet) -> dict[str, str]:
    ids = [name for name in hub.synsets.ids if name]
    if len(ids) != _PRINCETON_SYNSETS:
        raise InputError(
            "Linking by interlingual index needs the whole of Princeton WordNet 3.0 as the source."
        )
    ranks = np.argsort(_ILI_CLASS_ORDER)[hub.synsets.word_class[: len(ids)]].tolist()
    return {
        f"{ILI}:i{n}": name for n, (_, name) in enumerate(sorted(zip(ranks, ids, strict=True)), 1)
    }


def inherit(own: Draft, hub: Wordnet) -> Draft:
    """The hub's structure, with this wordnet's words. A synset that the hub lacks is kept."""
    renamed = _princeton_ids(hub) if (own.inventory, hub.inventory) == (ILI, PWN30) else {}
    if not renamed and own.inventory != hub.inventory:
        versions = own.inventory[:3] == hub.inventory[:3] == "pwn"
        raise InputError(
            f"The source's synset ids are {hub.inventory} and the target's are {own.inventory}: "
            + (
                "these are different versions of Princeton WordNet."
                if versions
                else "they share none."
            )
            + " Projection needs wordnets that use the same ids."
        )
    draft = as_draft(hub, words=False)
    if not any(
        renamed.get(name, name) in draft.synsets for name, s in own.synsets.items() if s.members
    ):
        raise InputError(
            "The source and target wordnets share no synset ids, so nothing can be projected."
        )
    known = {category.id for category in draft.categories}
    for name, synset in own.synsets.items():
        merged = draft.synset(renamed.get(name, name))
        if synset.word_class is not None and merged.word_class != synset.word_class:
            # The hub's category would lie under another part of speech.
            merged.word_class, merged.categories = synset.word_class, []
        merged.members, merged.gloss, merged.examples = (
            synset.members,
            synset.gloss,
            synset.examples,
        )
        merged.borrowed_gloss = merged.borrowed_gloss or synset.borrowed_gloss
        merged.categories = merged.categories or [c for c in synset.categories if c in known]
        merged.relations += [
            (kind, renamed.get(target, target)) for kind, target in synset.relations
        ]
    draft.sense_order = {
        key: [renamed.get(n, n) for n in names] for key, names in own.sense_order.items()
    }
    draft.sense_keys, draft.irregular, draft.skipped = own.sense_keys, own.irregular, own.skipped
    return draft
