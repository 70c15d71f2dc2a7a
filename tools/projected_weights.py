"""Fit the weights of `context`, projected from Hindi, on the `fit` halves of development sets.

python tools/projected_weights.py

Marathi's weights serve every language that has none of its own.
"""

from corpora import DATA, hindi_model
from devset import marked_sentences
from fitting import fit_projection, save_weights
from padartha.analysis.analyser import Analyser
from padartha.learning.linked_models import link_wordnet
from padartha.wordnet.readers.recognise import read_wordnet

SETS = {
    "projected": ("mr", "mirror/mr/index_txt"),
    "projected-iwn-bn": ("bn", "wordnets/bengali-approximate"),
}

if __name__ == "__main__":
    hindi = hindi_model()
    for name, (code, path) in SETS.items():
        target, links = link_wordnet(hindi, read_wordnet(DATA / path, code), code)
        sentences = list(marked_sentences(Analyser(target.language, target.wordnet), "fit"))
        save_weights(name, fit_projection(hindi, target, links, sentences))
