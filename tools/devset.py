"""A development set's offsets and ids, joined to the text that they point into.

python tools/devset.py hi OUT    writes OUT/{fit,report}-{running,homonym}.conllu
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import padartha
from corpora import devset_rows, raw_lines
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.text.passages import GivenSentence, RawText
from padartha.wordnet.draft import full_id


def marked_sentences(analyser: Analyser, half: str, sample: str = "") -> Iterator[GivenSentence]:
    """Passages as the product splits them. A marked word is given the lemma of its synset."""
    grammar = analyser.grammar
    wordnet, lemmatiser = grammar.wordnet, grammar.lemmatiser
    passages = defaultdict(list)
    for row in devset_rows(grammar.language.code + "-training" * (half == "train")):
        if row["half"] == half and sample in ("", row["sample"]) and row["synsets"][0].isdigit():
            passages[row["source"], int(row["first_line"]), int(row["last_line"])].append(row)
    for (source, first, last), rows in passages.items():
        lines = raw_lines(source)[first - 1 : last]
        batch = analyser(RawText("\n".join(lines)))
        lemmas, pos, senses = [None] * len(batch), [None] * len(batch), [()] * len(batch)
        for row in rows:
            offset = sum(len(line) + 1 for line in lines[: int(row["line"]) - first]) + int(
                row["start"]
            )
            token = batch.start.searchsorted(offset, "right") - 1
            # Part of a compound that the wordnet lists whole is no token of its own.
            if len(batch.text(token).rstrip(".")) != int(row["end"]) - int(row["start"]):
                continue
            senses[token] = tuple(full_id(wordnet.inventory, n) for n in row["synsets"].split())
            synsets = list(map(wordnet.find_synset, senses[token]))
            for reading in lemmatiser.readings(lemmatiser.keys.exact(batch.text(token))):
                if any(wordnet.find_sense(reading.entry, synset) >= 0 for synset in synsets):
                    lemmas[token], pos[token] = reading.lemma, tags.TAGS[reading.tag]
                    break
        for a, b in pairwise(batch.sentence_bounds.tolist()):
            yield GivenSentence(
                [batch.text(token) for token in range(a, b)],
                lemmas[a:b],
                pos[a:b],
                senses[a:b],
                document=f"{source}:{first}",
                new_paragraph=a == 0 or batch.paragraph[a] != batch.paragraph[a - 1],
            )


if __name__ == "__main__":
    from padartha.formats.conllu import marked_conllu

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    analyser = padartha.load(arguments.model).analyser
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for half, sample in {
        (r["half"], r["sample"]) for r in devset_rows(analyser.grammar.language.code)
    }:
        text = "".join(marked_conllu(marked_sentences(analyser, half, sample)))
        (arguments.folder / f"{half}-{sample}.conllu").write_text(text, "utf-8")
