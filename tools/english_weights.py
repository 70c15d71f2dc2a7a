"""Calibrate English `context` on SemEval-2007 and on SemCor documents that it was not trained on.

python tools/english_weights.py

The other English weights came from a coarse search on the same two sets.
"""

from corpora import DATA, read_marked, semcor
from fitting import save_weights
from padartha.catalog.english import plain_english, train_english
from padartha.evaluation.calibration import fit_calibration
from padartha.wordnet.readers.princeton import read_princeton

if __name__ == "__main__":
    documents = list(dict.fromkeys(sentence.document for sentence in semcor()))
    held_out = set(documents[:186:30])
    plain = plain_english(read_princeton(DATA / "mirror/en/wordnet.zip"))
    # WordNet's sense order was counted on all of SemCor, and would give the answers away.
    plain = plain.with_facts(weights=plain.manifest["weights"] | {"rank": 0, "first": 0})
    model = train_english(plain, [s for s in semcor() if s.document not in held_out])
    sentences = read_marked("gold/english/semeval2007.data.xml")
    sentences += [sentence for sentence in semcor() if sentence.document in held_out]
    save_weights("en", fit_calibration(model, sentences, given=True))
