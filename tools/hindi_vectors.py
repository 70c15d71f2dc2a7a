"""Learn the Hindi word vectors from the raw text and the treebank's training split.

python tools/hindi_vectors.py
"""

from corpora import hindi_treebank, hindi_wordnet, raw_sources, training_text
from padartha.analysis.analyser import Analyser
from padartha.arrays.packing import write_weights
from padartha.languages import load_language
from padartha.learning.vectors import Text, learn_vectors
from padartha.text.passages import cut_text

# Fiction is nine tenths of the text; the rest counts for more, as users bring more of it.
MODERN_WEIGHT = 3

if __name__ == "__main__":
    language = load_language("hi")
    analyser = Analyser(language, hindi_wordnet())
    texts = {source: training_text(source) for source in raw_sources("hi")}
    texts["treebank"] = "\n".join(sentence.text for sentence in hindi_treebank("Training"))
    analysed = (
        Text.of(analyser(passage), 1 if "literature" in name else MODERN_WEIGHT)
        for name, text in texts.items()
        for passage in cut_text([text], wrapped=False)
    )
    vectors = learn_vectors(analysed, min_count=5)
    write_weights(vectors, language.file("vectors.npz"))
    print(f"{len(vectors.words):,} lemmas")
