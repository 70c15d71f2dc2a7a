"""Fit the weights of projected `context` on the `fit` half of the Marathi development set.

python tools/marathi_weights.py
"""

from corpora import DATA, hindi_model
from devset import marked_sentences
from fitting import fit_projection, save_weights
from padartha.analysis.analyser import Analyser
from padartha.learning.linked_models import link_wordnet
from padartha.wordnet.readers.recognise import read_wordnet

if __name__ == "__main__":
    hindi = hindi_model()
    marathi, links = link_wordnet(hindi, read_wordnet(DATA / "mirror/mr/index_txt", "mr"), "mr")
    sentences = list(marked_sentences(Analyser(marathi.language, marathi.wordnet), "fit"))
    save_weights("projected", fit_projection(hindi, marathi, links, sentences))
