"""CFILT's own database: `data_txt`, the `idx*_txt` indexes and `onto_txt`."""

import re
from pathlib import Path

from padartha import tags
from padartha.wordnet.categories import IWN_ALIASES, Category
from padartha.wordnet.draft import HYPERNYM, HYPONYM, RELATED, Draft
from padartha.wordnet.readers.rows import add_categories, each_line, iwn_id, split_gloss

# A pointer's code ends in two digits that name the relation; other fields may precede its target.
_POINTER = re.compile(r"\b\d\d(\d\d) (?:\d{4} |\d{6} )*(\d{8})\b")
_ONTOLOGY = "00"
_KINDS = {"02": HYPERNYM, "03": HYPONYM, "15": HYPONYM}
_TOP = 1


def read_data(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        head, _, text = line.partition("|")
        number, pos, count, *pointers = head.split()
        words = pointers.pop(0) if int(count) else ""
        word_class = tags.CLASS_NAMES[pos]
        synset = draft.synset(iwn_id(number))
        synset.word_class = word_class
        synset.add_members(words.split(":"))
        synset.gloss, synset.examples = split_gloss(text)
        for relation, target in _POINTER.findall(" ".join(pointers[1:])):
            if relation == _ONTOLOGY:
                add_categories(synset, [target])
            else:
                synset.relations.append((_KINDS.get(relation, RELATED), iwn_id(target)))

    each_line(path, draft, read_line)


def read_index(path: Path, draft: Draft) -> None:
    """An index also gives synsets their words where there is no data file."""

    def read_line(line: str) -> None:
        word, pos, *rest = line.split()
        word_class = tags.CLASS_NAMES[pos]
        ids = [iwn_id(field) for field in rest if len(field) == 8]
        draft.sense_order[word, word_class] = ids
        for synset in map(draft.synset, ids):
            if synset.word_class in (None, word_class):
                synset.word_class = word_class
                synset.add_members([word])
            else:
                draft.skipped["words under another part of speech than their synset"] += 1

    each_line(path, draft, read_line)


def read_ontology(path: Path, draft: Draft) -> None:
    """Adds the nodes that are newer than the tree that Padartha knows."""
    known = {category.id for category in draft.categories} | set(IWN_ALIASES)

    def read_line(line: str) -> None:
        head, _, label = line.partition("|")
        number, _, *parents = map(int, head.split())
        if number != _TOP and str(number) not in known:
            if str(parents[0]) not in known:
                raise KeyError(parents[0])
            english = re.search(r"[A-Za-z][A-Za-z -]*", label.partition("{")[0])
            name = english[0].strip() if english else f"Unnamed {number}"
            draft.categories.append(Category(str(number), str(parents[0]), name))
            known.add(str(number))

    each_line(path, draft, read_line)
