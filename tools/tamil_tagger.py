"""Learn the Tamil tagger from the treebank, and score it.

python tools/tamil_tagger.py [--test]
"""

import sys
from functools import cache

from bengali_rules import archive_lines, complete_wordnet, lemma_accuracy, news_coverage
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.analysis.pos import shipped_tagger
from padartha.languages import load_language
from padartha.text.passages import GivenSentence
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.draft import IWN, Draft
from padartha.wordnet.tables import Wordnet
from taggers import learn

_ROOT_ENDINGS = ("ு", "ி", "ை", "ா", "ோ", "ல்", "ள்", "ய்", "ர்", "ழ்", "ண்")
_CITED_AS = {"வரு": "வா", "தரு": "தா"}
# Batches are large and the treebank is small, so one pass makes too few updates.
_REPEATS = 3


def _classes(word: str) -> list[int]:
    if word.endswith("ாக"):
        return [tags.ADV]
    if "க" <= word[-1:] <= "ஹ":
        # Participles end in a bare consonant, and so do a few roots (நட, மற).
        return [tags.ADJ, tags.VERB] if "்" not in word[-3:] else [tags.ADJ]
    is_root = word.endswith(_ROOT_ENDINGS) and not word.endswith(("தல்", "கள்"))
    return [tags.NOUN, tags.VERB] if is_root else [tags.NOUN]


@cache
def tamil_wordnet() -> Wordnet:
    """Every word of the wordnet, in each class that its ending allows."""
    return complete_wordnet(
        "ta", Draft(IWN, list(iwn_categories())), "tamil-words.txt.gz", _classes
    )


def tamil_treebank(split: str, joined: bool = True) -> list[GivenSentence]:
    """`train`, `dev` or `test`. A joined word is as written, and marked as its main part is."""
    sentences = []
    for block in "".join(archive_lines("tamil-ttb.zip", f"{split}.conllu")).strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        words = {int(row[0]): row[1:5] for row in rows if row[0].isdecimal()}
        for span, written, *_ in (row for row in rows if joined and "-" in row[0]):
            first, last = map(int, span.split("-"))
            parts = [words.pop(number) for number in range(first, last + 1)]
            words[first] = [written, *next((p for p in parts if p[2] != "DET"), parts[0])[1:]]
        forms, lemmas, coarse, fine = zip(*map(words.get, sorted(words)), strict=True)
        cited = [_CITED_AS.get(lemma, lemma) for lemma in lemmas]
        sentences.append(
            GivenSentence(forms, cited, list(map(_tag, lemmas, coarse, fine, strict=True)))
        )
    return sentences


def _tag(lemma: str, coarse: str, fine: str) -> str:
    """Participles and the light verb are looked up as verbs."""
    return "VERB" if fine.startswith("Jd") or (coarse, lemma) == ("AUX", "செய்") else coarse


def _for_training(sentence: GivenSentence, analyser: Analyser) -> GivenSentence:
    """A learned lemma stops look-up, so those that would hide a wordnet word are dropped."""
    readings = analyser.grammar.lemmatiser.readings

    def hides(word: str, lemma: str | None, tag: str | None) -> bool:
        return tag in ("ADJ", "ADV") or bool(lemma and readings(word) and not readings(lemma))

    lemmas = [None if hides(*triple) else triple[1] for triple in sentence.triples()]
    # Learned from so little text, AUX takes many main verbs; `language.toml` lists auxiliaries.
    learned = ["VERB" if tag == "AUX" else tag for _, _, tag in sentence.triples()]
    return GivenSentence(sentence.words, lemmas, learned)


def score_tamil(split: str = "test") -> dict[str, float]:
    """`lemmas` is on words as written, and `split_lemmas` on the treebank's own pieces."""
    analyser = Analyser(load_language("ta"), tamil_wordnet())
    pieces = lemma_accuracy(analyser, tamil_treebank(split, joined=False))
    return lemma_accuracy(analyser, tamil_treebank(split)) | {
        "split_lemmas": pieces["lemmas"],
        "news": news_coverage(analyser),
    }


def learn_tamil() -> None:
    language, wordnet = load_language("ta"), tamil_wordnet()
    analyser = Analyser(language, wordnet)
    sentences = _REPEATS * tamil_treebank("train") + tamil_treebank("train", joined=False)
    learn(language, wordnet, [_for_training(sentence, analyser) for sentence in sentences])
    shipped_tagger.cache_clear()


if __name__ == "__main__":
    learn_tamil()
    print(score_tamil("test" if "--test" in sys.argv else "dev"))
