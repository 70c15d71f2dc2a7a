"""Fit the weights of projected `context` on the `fit` half of the Marathi development set.

python tools/marathi_weights.py
"""

from corpora import hindi_model, DATA
from devset import marked_sentences
from fitting import fit_weights, save_weights

from padartha.analysis.analyser import Analyser
from padartha.evaluation.calibration import fit_calibration
from padartha.learning.linked_models import link_wordnet
from padartha.learning.projection import Projection
from padartha.marked import marked_examples
from padartha.methods.context.weights import shipped_weights
from padartha.wordnet.readers.recognise import read_wordnet

EVIDENCE = ("projected_synset_vector", "projected_sense_vector", "projected_cue")

if __name__ == "__main__":
    hindi = hindi_model()
    marathi, links = link_wordnet(hindi, read_wordnet(DATA / "mirror/mr/index_txt", "mr"), "mr")
    analyser, projection = (
        Analyser(marathi.language, marathi.wordnet),
        Projection(hindi, marathi, links),
    )
    sentences, start = list(marked_sentences(analyser, "fit")), shipped_weights("projected")
    examples = list(marked_examples(analyser, sentences))
    prior_names = list(projection.prior_features)
    fitted = fit_weights(
        marathi, examples, start, projection.prior, prior_names, projection.tables, EVIDENCE
    )
    marathi = marathi.with_parts(context=projection.tables(start | fitted))
    save_weights("projected", fitted | fit_calibration(marathi, sentences))
