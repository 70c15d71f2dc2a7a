"""The closed sets of labels, and the integers that stand for them in arrays."""

from functools import lru_cache

# The first four are the word classes that a wordnet lists.
TAGS = (
    "NOUN", "VERB", "ADJ", "ADV", "PROPN", "ADP", "AUX", "CCONJ", "DET",
    "INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", "X",
)  # fmt: skip
TAG_INDEX = {name: index for index, name in enumerate(TAGS)}
NOUN, VERB, ADJ, ADV, PROPN = range(5)
NUM, PUNCT, SYM, X = (TAG_INDEX[name] for name in ("NUM", "PUNCT", "SYM", "X"))
WORD_CLASSES = (NOUN, VERB, ADJ, ADV)
CLASS_LETTERS = "nvar"

# How wordnets and corpora name the word classes, in lower case.
CLASS_NAMES = {
    **dict.fromkeys(("n", "noun", "01", "1"), NOUN),
    **dict.fromkeys(("v", "verb", "03", "3"), VERB),
    **dict.fromkeys(("a", "s", "j", "adj", "adjective", "02", "2"), ADJ),
    **dict.fromkeys(("r", "adv", "adverb", "04", "4"), ADV),
}

ANIMACIES = (None, "Hum", "Nhum", "Inan")
HUMAN, NONHUMAN, INANIMATE = 1, 2, 3

# How a token's label was reached, or why it has none. A method's name follows these.
BASES = (
    "unknown-word", "function-word", "punctuation", "symbol", "number", "address",
    "foreign-word", "only-sense", "guess", "backed-off", "abstained", "given",
)  # fmt: skip
(
    UNKNOWN_WORD, FUNCTION_WORD, PUNCTUATION, SYMBOL, NUMBER, ADDRESS,
    FOREIGN_WORD, ONLY_SENSE, GUESS, BACKED_OFF, ABSTAINED, GIVEN,
) = range(len(BASES))  # fmt: skip
BY_METHOD = len(BASES)

# Tags of the Indian treebanks (AnnCorra), of the Penn Treebank, and of the older universal set.
_OTHER_TAGS = {
    "NOUN": "NN NNC NNS NNZ",
    "PROPN": "NNP NNPC NNPS NP NPS",
    "VERB": "VM VMC VB VBD VBG VBN VBP VBZ",
    "AUX": "VAUX MD",
    "ADJ": "JJ JJC JJR JJS JJZ",
    "ADV": "RB RBC RBR RBS",
    "ADP": "PSP NST NSTC IN TO",
    "PRON": "PRP PRPC PRP$ PP PR WQ WP WP$ EX WRB",
    "DET": "DEM QF QFC INTF DT PDT WDT",
    "NUM": "QC QCC QO CD",
    "CCONJ": "CC CCC CONJ",
    "PART": "RP NEG POS PRT",
    "INTJ": "INJ UH",
    "PUNCT": ". , : PUNC",
    "X": "RDP UNK ECH FW LS",
}
_UNIVERSAL = {name: tag for tag, names in _OTHER_TAGS.items() for name in (tag, *names.split())}


@lru_cache(maxsize=1024)
def universal_tag(name: str | None) -> str | None:
    """The Universal POS tag for a tag of any set that we know; otherwise None."""
    if name is None:
        return None
    if name.upper() in TAG_INDEX:
        return name.upper()
    if name.lower() in CLASS_NAMES:
        return TAGS[CLASS_NAMES[name.lower()]]
    return _UNIVERSAL.get(name.upper())
