"""Measure the Bengali rules. There is no treebank to learn a tagger from.

python tools/bengali_rules.py [--test]
"""

import sys
import zipfile
from collections.abc import Callable, Iterable
from functools import cache

from corpora import DATA, raw_lines
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.files import read_lines
from padartha.formats.conllu import read_conllu
from padartha.languages import load_language
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence, cut_text, group_sentences
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.draft import IWN, Draft, Synset
from padartha.wordnet.readers.pyiwn import read_synsets
from padartha.wordnet.tables import Wordnet


def complete_wordnet(
    code: str, draft: Draft, word_list: str, classes_of: Callable[[str], Iterable[int]]
) -> Wordnet:
    """Give each listed word that the draft lacks one sense in each class that its shape allows."""
    keys = keys_for(load_language(code))
    known = {keys.exact(word) for synset in draft.synsets.values() for word in synset.members}
    for number, word in enumerate(map(str.strip, read_lines(DATA / "wordnets" / word_list))):
        if keys.exact(word) not in known:
            for word_class in classes_of(word):
                draft.synsets[f"list:{number}-{word_class}"] = synset = Synset(word_class)
                synset.add_members([word])
    return compile_wordnet(draft, keys)


def archive_lines(archive: str, ending: str) -> list[str]:
    with zipfile.ZipFile(DATA / "treebanks" / archive) as files:
        name = next(name for name in files.namelist() if name.endswith(ending))
        return files.read(name).decode().splitlines(keepends=True)


def lemma_accuracy(analyser: Analyser, sentences: list[GivenSentence]) -> dict[str, float]:
    """From words alone, over the nouns and verbs whose marked lemma the wordnet lists."""
    loosest = analyser.grammar.lemmatiser.keys.loosest
    listed = set(map(loosest, analyser.grammar.wordnet.spellings.texts))
    batches = map(analyser, group_sentences(GivenSentence(s.words) for s in sentences))
    found = (batch.lemma(token) for batch in batches for token in range(len(batch)))
    gold = (triple for sentence in sentences for triple in sentence.triples())
    right = [
        loosest(guess) == loosest(lemma)
        for guess, (_, lemma, tag) in zip(found, gold, strict=True)
        if lemma and tag in ("NOUN", "VERB") and loosest(lemma) in listed
    ]
    return {"lemmas": 100 * sum(right) / len(right), "words": len(right)}


def news_coverage(analyser: Analyser) -> float:
    """The share of content words in raw news, names included, that reach a wordnet word."""
    text = "\n".join(raw_lines(f"{analyser.grammar.language.code}-news"))
    batches = list(map(analyser, cut_text([text], wrapped=False)))
    reached = sum(int((batch.entry >= 0).sum()) for batch in batches)
    return 100 * reached / sum(int(batch.is_content.sum()) for batch in batches)


def _classes(word: str) -> list[int]:
    return [tags.NOUN, tags.VERB] if word.endswith(("া", "নো")) else [tags.NOUN]


@cache
def bengali_analyser() -> Analyser:
    """Its wordnet is the approximate one, completed from the list of all words."""
    draft = Draft(IWN, list(iwn_categories()))
    read_synsets(DATA / "wordnets/bengali-approximate/all.bengali", draft)
    wordnet = complete_wordnet("bn", draft, "bengali-words.txt.gz", _classes)
    return Analyser(load_language("bn"), wordnet)


def unimorph() -> list[GivenSentence]:
    """Each one-word form of a noun or verb, as a sentence."""
    rows = [line.strip().split("\t") for line in archive_lines("bengali-unimorph.zip", "ben")]
    return [
        GivenSentence([row[1]], [row[0]], ["VERB" if row[2].startswith("V") else "NOUN"])
        for row in rows
        if len(row) == 3 and " " not in row[0] + row[1]
    ]


def score_bengali(split: str = "test") -> dict[str, float]:
    """`test` is the BRU treebank and `dev` is UniMorph."""
    if split == "test":
        sentences = list(read_conllu(archive_lines("bengali-bru.zip", "test.conllu"), "BRU"))
    else:
        sentences = unimorph()
    analyser = bengali_analyser()
    return lemma_accuracy(analyser, sentences) | {"news": news_coverage(analyser)}


if __name__ == "__main__":
    print(score_bengali("test" if "--test" in sys.argv else "dev"))
