"""Learn the Hindi tagger from the treebank.

python tools/hindi_tagger.py
"""

from collections.abc import Iterator

from corpora import devset_rows, hindi_treebank, hindi_wordnet, raw_lines
from padartha.analysis.analyser import Analyser
from padartha.languages import load_language
from padartha.text.passages import GivenSentence, RawText
from taggers import learn, score


def homographs(analyser: Analyser) -> Iterator[GivenSentence]:
    """Lines of raw text in which one word has a model-labelled tag: news has few such words."""
    for row in devset_rows("hi-homographs"):
        batch = analyser(RawText(raw_lines(row["source"])[int(row["line"]) - 1]))
        pos = [row["pos"] if start == int(row["start"]) else None for start in batch.start.tolist()]
        yield GivenSentence(list(map(batch.text, range(len(batch)))), tags=pos)


if __name__ == "__main__":
    # The little fiction there is counts twice: it alone has the first and second person.
    training = [*hindi_treebank("Training"), *2 * list(hindi_treebank("conversation"))]
    language, wordnet = load_language("hi"), hindi_wordnet()
    training += 2 * list(homographs(Analyser(language, wordnet)))
    analyser = learn(language, wordnet, training)
    print("Development split:", score(analyser, list(hindi_treebank("Development"))))
