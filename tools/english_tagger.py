"""Learn the English tagger from SemCor's parts of speech.

python tools/english_tagger.py
"""

from collections.abc import Iterator

from corpora import DATA, semcor
from padartha import tags
from padartha.analysis.analyser import Analyser
from padartha.analysis.lemmas import Lemmatiser
from padartha.arrays.packing import write_weights
from padartha.languages import load_language
from padartha.learning.pos_training import train_tagger
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.readers.princeton import read_princeton
from taggers import score


def as_raw_text_has_it(sentence: GivenSentence) -> GivenSentence:
    """SemCor joins phrases with underscores. Their words stay as context, mostly untagged."""

    def parts() -> Iterator[tuple[str, str | None, str | None]]:
        for word, lemma, tag in sentence.triples():
            first, *rest = word.replace("``", '"').replace("''", '"').split("_")
            if not rest:
                yield first, lemma, tag
                continue
            for place, part in enumerate([first, *rest]):
                is_head = (tag, place) in (("VERB", 0), ("NOUN", len(rest)))
                yield part, None, tag if is_head or (tag == "PROPN" and part.istitle()) else None

    return GivenSentence(*zip(*parts(), strict=True), document=sentence.document)


if __name__ == "__main__":
    language = load_language("en")
    keys = keys_for(language)
    wordnet = compile_wordnet(read_princeton(DATA / "mirror/en/wordnet.zip"), keys)
    sentences = [as_raw_text_has_it(sentence) for sentence in semcor()]
    held_out = [s for s in sentences if s.document.endswith("5")]
    lemmatiser, hints = Lemmatiser(language, wordnet, None), {}
    for key in sorted({keys.exact(word) for sentence in sentences for word in sentence.words}):
        if readings := lemmatiser.readings(key):
            hints[keys.loose(key)] = [
                "".join(sorted({f"{r.tag}{r.lemma == key:d}" for r in readings}))
            ]
    tagger = train_tagger([s for s in sentences if not s.document.endswith("5")], language, hints)
    write_weights(tagger, language.file("tagger.npz"))
    tagged = [s for s in held_out if all(tag in tags.TAG_INDEX for tag in s.tags or ())]
    print("Held-out documents:", score(Analyser(language, wordnet, tagger=tagger), tagged))
