"""Learn the Marathi tagger from the CMUPAN and UFAL treebanks.

python tools/marathi_tagger.py
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from corpora import DATA, raw_lines
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.analysis.lemmas import Lemmatiser
from padartha.analysis.pos import PosTagger
from padartha.analysis.suffixes import suffix_rules
from padartha.arrays.hashing import KeyTable
from padartha.arrays.packing import write_weights
from padartha.formats.reading import open_inputs
from padartha.languages import load_language
from padartha.learning.pos_training import train_tagger
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence, cut_text, group_sentences
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.draft import IWN, Draft
from padartha.wordnet.readers import cfilt
from padartha.wordnet.tables import Wordnet
from taggers import form_hints, score

MARATHI = load_language("mr")
UFAL_WEIGHT = 3
WEIGHT_STEP = 4
MIN_PAIR_WEIGHT = 6
_NOT_STEMS = ("आहे", "नाही", "नव्हे", "पाहिजे", "नये", "नको")
# CMUPAN's own tags, where its universal ones are missing or depart from the guidelines.
_RETAGGED = {"N_NST": "ADV", "RP_INTF": "ADV", "CC_CCD": "CCONJ", "RP_INJ": "INTJ"}
_GENITIVES = ("च्या", "झ्या", "आपल्या")
_is_devanagari = re.compile("[\u0900-\u097f][\u0900-\u097f\u200c\u200d.-]*").fullmatch


@cache
def marathi_wordnet() -> Wordnet:
    draft = Draft(IWN, list(iwn_categories()))
    cfilt.read_index(DATA / "mirror/mr/index_txt", draft)
    return compile_wordnet(draft, keys_for(MARATHI))


def _rows(treebank: str, split: str) -> Iterator[list[list[str]]]:
    for file in open_inputs([DATA / f"treebanks/marathi-{treebank}.zip"]):
        if file.name.endswith(f"-{split}.conllu"):
            for sentence in file.sentences():
                if sentence.words:
                    yield [line.split("\t") for line in sentence.source if line[:1].isdecimal()]


def cmupan(split: str) -> Iterator[GivenSentence]:
    """`train`, `dev` or `test`, with verb stems as infinitives and None for junk lemmas."""
    for rows in _rows("cmupan", split):
        words = [row[1] for row in rows]
        pos = list(map(_tag, rows, ["", *words[:-1]], strict=True))
        yield GivenSentence(
            words, list(map(_lemma, [row[2] for row in rows], pos, strict=True)), pos
        )


def _tag(row: list[str], previous: str) -> str:
    if row[4] == "N_NST" and previous.endswith(_GENITIVES):
        return "ADP"
    return _RETAGGED.get(row[4]) or tags.universal_tag(row[3]) or "X"


def _lemma(lemma: str, tag: str) -> str | None:
    if not _is_devanagari(lemma):
        return None
    is_stem = tag in ("VERB", "AUX") and lemma not in _NOT_STEMS and not lemma.endswith("णे")
    return lemma + MARATHI.verb_ending if is_stem else lemma


def ufal() -> Iterator[GivenSentence]:
    """The training split, with postpositions joined to their words again, as they are written."""
    for rows in _rows("ufal", "train"):
        tokens, last = [], 0
        for index, row in enumerate(rows):
            if (end := int(row[0].split("-")[-1])) > last:
                head = rows[index + ("-" in row[0])]
                tokens.append((row[1], head[2] if _is_devanagari(head[2]) else None, head[3]))
                last = end
        yield GivenSentence(*zip(*tokens, strict=True))


def _vet(by_rule: Lemmatiser, word: str, lemma: str | None, tag: str | None) -> str | None:
    """A learned lemma outranks the rules, so it must be one that the form could have."""
    if lemma is None or tag not in ("NOUN", "VERB", "AUX") or word.endswith("."):
        return lemma
    keys, word_class = by_rule.keys, tags.NOUN if tag == "NOUN" else tags.VERB
    key = keys.exact(word)
    found = by_rule.read(key, word_class, tag_is_given=True)
    possible = map(keys.loose, suffix_rules(MARATHI).lemmas(key, word_class))
    fits = keys.loosest(lemma) in possible
    given = by_rule.read_given(lemma, word_class)
    respelt = keys.loosest(found.lemma) == keys.loosest(lemma)
    if fits and given.entry >= 0 and given.lemma == lemma and found.is_content and not respelt:
        chosen = lemma
    elif found.entry >= 0 or not found.is_content:
        chosen = found.lemma
    else:
        return lemma if fits else None
    # An edit ignores vowel length, and would make पिक of पिकाला where the rules make पीक.
    return chosen if tag != "NOUN" or key.startswith(chosen[:-1]) else None


def _shrunk(tagger: PosTagger) -> PosTagger:
    """Coarser weights and fewer pairs, since Marathi's many forms make a large file."""
    rows = np.clip(np.rint(tagger.rows / WEIGHT_STEP) * WEIGHT_STEP, -127, 127).astype(np.int8)
    useful = np.abs(tagger.pair_rows[:-1]).max(1) >= MIN_PAIR_WEIGHT
    pairs = KeyTable.of(tagger.pairs.keys[useful])
    pair_rows = tagger.pair_rows[np.append(useful, True)]
    return replace(tagger, rows=rows, pairs=pairs, pair_rows=pair_rows)


def learn(sentences: list[GivenSentence]) -> Analyser:
    """Write `tagger.npz`, and return an analyser that uses it."""
    wordnet = marathi_wordnet()
    by_rule = Lemmatiser(MARATHI, wordnet, None)
    training = [
        GivenSentence(s.words, [_vet(by_rule, *triple) for triple in s.triples()], s.tags)
        for s in sentences
    ]
    # New text is full of new forms. If every training form had hints, they would pass for names.
    seen = Counter(by_rule.keys.exact(word) for s in sentences for word in s.words)
    hinted = {key for key, count in seen.items() if count > 1}
    hints = form_hints(MARATHI, wordnet, sorted(hinted))
    tagger = _shrunk(train_tagger(training, MARATHI, hints))
    write_weights(tagger, MARATHI.file("tagger.npz"))
    return Analyser(MARATHI, wordnet, tagger=tagger)


def score_split(split: str, analyser: Analyser | None = None) -> dict[str, float]:
    """Six coarse tags, and noun and verb lemmas, on CMUPAN. The default is the shipped weights."""
    analyser = analyser or Analyser(MARATHI, marathi_wordnet())
    sentences = list(cmupan(split))
    loosest = keys_for(MARATHI).loosest
    gold = (triple for sentence in sentences for triple in sentence.triples())
    right = []
    for batch in map(analyser, group_sentences(GivenSentence(s.words) for s in sentences)):
        for token, (_, lemma, tag) in zip(range(len(batch)), gold, strict=False):
            if lemma and tag in ("NOUN", "VERB"):
                stems = {loosest(text).removesuffix("णे") for text in (lemma, batch.lemma(token))}
                right.append(len(stems) == 1)
    return {"tags": score(analyser, sentences)["tags"], "lemmas": 100 * sum(right) / len(right)}


def coverage(source: str, analyser: Analyser | None = None) -> dict[str, float]:
    """The share of a raw source's content tokens that reach an entry, with and without names."""
    analyser = analyser or Analyser(MARATHI, marathi_wordnet())
    counts: Counter[str] = Counter()
    for batch in map(analyser, cut_text(["\n".join(raw_lines(source))], wrapped=False)):
        common = batch.is_content & (batch.tag != tags.PROPN)
        for name, chosen in (("all", batch.is_content), ("without names", common)):
            counts[name] += int(chosen.sum())
            counts[f"found {name}"] += int((batch.entry[chosen] >= 0).sum())
    return {name: 100 * counts[f"found {name}"] / counts[name] for name in ("all", "without names")}


if __name__ == "__main__":
    # UFAL is small, but it is fiction, with the first and second person.
    learned = learn([*cmupan("train"), *UFAL_WEIGHT * list(ufal())])
    print("Development split:", score_split("dev", learned))
    for source in ("mr-news", "mr-stories"):
        print(f"Coverage of {source}:", coverage(source, learned))
