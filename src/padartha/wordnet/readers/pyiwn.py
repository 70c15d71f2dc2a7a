"""pyiwn's `iwn_data` folder: `synsets/all.<language>`, `ontology/map` and the relation files."""

import re
from pathlib import Path

from padartha import tags
from padartha.wordnet.draft import HYPERNYM, HYPONYM, RELATED, Draft
from padartha.wordnet.readers.rows import (
    add_categories,
    each_line,
    iwn_id,
    split_cells,
    split_gloss,
)

_KINDS = {"hypernymy": HYPERNYM, "hyponymy": HYPONYM, "troponymy": HYPONYM}


def read_synsets(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        number, words, *text, pos = filter(None, split_cells(line))
        word_class = tags.CLASS_NAMES[pos.lower()]
        synset = draft.synset(iwn_id(number))
        synset.word_class = word_class
        synset.add_members(words.split(","))
        synset.gloss, synset.examples = split_gloss(" ".join(text))

    each_line(path, draft, read_line)


def read_category_map(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        number, *nodes = re.split(r"[\s,]+", line.strip())
        add_categories(draft.synset(iwn_id(number)), nodes)

    each_line(path, draft, read_line)


def read_relations(path: Path, draft: Draft) -> None:
    """A file such as `synset_relations/hypernymy.noun`: a synset, a tab, and its targets."""
    kind = _KINDS.get(path.name.partition(".")[0], RELATED)

    def read_line(line: str) -> None:
        source, *targets = map(iwn_id, re.split(r"[\s,]+", line.strip(" ,\t")))
        draft.synset(source).relations += [(kind, target) for target in targets]

    each_line(path, draft, read_line)
