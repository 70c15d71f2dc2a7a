"""IndoWordNet as comma-separated tables: of synsets, words, relations and English links."""

from pathlib import Path

from padartha import tags
from padartha.wordnet.draft import HYPERNYM, HYPONYM, PWN30, RELATED, Draft
from padartha.wordnet.readers.rows import add_categories, each_line, iwn_id, split_cells

_KINDS = {"_hypernym": HYPERNYM, "_hyponym": HYPONYM, "_troponym": HYPONYM}


def read_synset_words(path: Path, draft: Draft) -> None:
    """Lines of `id%pos,word,word...`."""

    def read_line(line: str) -> None:
        head, *words = line.split(",")
        number, pos = head.split("%")
        word_class = tags.CLASS_NAMES[pos]
        synset = draft.synset(iwn_id(number))
        if synset.word_class is None:
            synset.word_class = word_class
        synset.add_members(words)

    each_line(path, draft, read_line)


def read_word_table(path: Path, draft: Draft) -> None:
    """Lines of `"word",id,"POS"`. A word with no part of speech takes its synset's."""

    def read_line(line: str) -> None:
        word, number, pos, *_ = [*split_cells(line, ","), ""]
        if number == "synset_id":
            return
        if '\\"' in line:
            raise ValueError("a piece of a gloss, in the place of a word")
        synset = draft.synset(iwn_id(number))
        if synset.word_class is None:
            synset.word_class = tags.CLASS_NAMES.get(pos.lower())
        synset.add_members([word])

    each_line(path, draft, read_line)


def read_relation_table(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        source, relation, target = line.split(",")
        synset = draft.synset(iwn_id(source))
        if relation == "_onto_nodes":
            add_categories(synset, [target])
        else:
            synset.relations.append((_KINDS.get(relation, RELATED), iwn_id(target)))

    each_line(path, draft, read_line)


def read_english_links(path: Path, draft: Draft, english: Draft) -> None:
    """Borrow the gloss and corpus count of each synset's link in Princeton WordNet 3.0."""

    def read_line(line: str) -> None:
        number, _, offset, pos, *_ = line.split(",")
        letter = tags.CLASS_LETTERS[tags.CLASS_NAMES[pos.lower()]]
        link = english.synsets.get(f"{PWN30}:{int(offset):08}-{letter}")
        if link is None:
            draft.skipped["English links that do not resolve"] += 1
        else:
            synset = draft.synset(iwn_id(number))
            synset.borrowed_gloss, synset.usage = link.gloss, link.usage + 1

    each_line(path, draft, read_line)
