"""The Open Multilingual Wordnet's tab files, whose ids are Princeton WordNet 3.0's."""

from pathlib import Path

from padartha import tags
from padartha.wordnet.draft import PWN30, Draft, full_id
from padartha.wordnet.readers.rows import each_line


def read_tab(path: Path, draft: Draft) -> None:
    def read_line(line: str) -> None:
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if line.startswith("#"):
            if len(cells) > 3 and not draft.licence:
                draft.licence = f"{cells[3]}, {cells[0].lstrip('# ')}"
            return
        offset, letter = cells[0].split("-")
        word_class, kind, text = tags.CLASS_NAMES[letter], cells[1].rpartition(":")[2], cells[2]
        synset = draft.synset(full_id(PWN30, f"{int(offset):08}-{letter}"))
        synset.word_class = word_class
        if kind == "lemma":
            synset.add_members([text])
        elif kind == "def":
            synset.gloss = synset.gloss or cells[-1]
        elif kind == "exe":
            synset.examples.append(cells[-1])

    each_line(path, draft, read_line)
