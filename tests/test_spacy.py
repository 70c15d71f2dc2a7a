import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

import padartha
from miniature import HINDI, model_of

spacy = pytest.importorskip("spacy")
Doc = spacy.tokens.Doc
FIELDS = "sense gloss confidence category category_id category_confidence animacy basis".split()
TEXT = "किसान ने बैल को खेत में बाँधा। उसने सोने का हार खरीदा।\n\nखेल में  हमारी हार हुई।"
# Padartha is not imported here: spaCy finds it by its entry point.
FRESH = """
import json, pickle, sys, spacy
blank = spacy.blank("hi")
blank.add_pipe("padartha")
pipelines = blank, spacy.load("saved"), pickle.load(open("pickled", "rb"))
print(json.dumps([nlp(json.load(open("text")))[0]._.gloss for nlp in pipelines]))
"""


def pipeline(language="hi", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("padartha", config=config)
    return nlp


def labels(doc):
    return [[token._.get(field) for field in FIELDS] for token in doc if not token.is_space]


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_a_blank_pipeline_gives_the_labels_of_the_tagger(nlp, core):
    doc = nlp(TEXT)
    assert labels(doc) == [[getattr(token, field) for field in FIELDS] for token in core(TEXT)]
    assert (doc[0]._.animacy, doc[1]._.sense) == ("Hum", None)
    assert {token._.basis for token in doc if token.is_space} == {None}


def test_given_lemmas_and_parts_of_speech_are_used(nlp):
    def tagged(lemma, pos):
        return nlp(Doc(nlp.vocab, ["वे", "खाते"], lemmas=["", lemma], pos=["", pos]))[1]._

    assert tagged("खाता", "NOUN").category[0] == "Noun"
    assert tagged("खाना", "VERB").category[0] == "Verb"
    assert tagged("किसान", "NOUN").animacy == "Hum"
    assert tagged("खाना", "AUX").sense is None


def test_given_sentences_are_used(nlp, core):
    words = "उसने सोने का हार खरीदा वह सोने गया".split()
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[n in (0, 2) for n in range(len(words))]))
    split, whole = core.tag_words([words[:2], words[2:]]), core.tag_words([words])
    expected, other = ([[getattr(t, f) for f in FIELDS] for t in d] for d in (split, whole))
    assert labels(doc) == expected != other


@pytest.mark.parametrize("batch_size", [1, 3, 100])
def test_texts_in_a_pipe_do_not_affect_each_other(nlp, batch_size):
    texts = ["", "गले में सोने का गहना", "हार", " \n ", "खेल में जीत", "हार", TEXT, ""]
    docs = list(nlp.pipe(texts, batch_size=batch_size))
    assert [doc.text for doc in docs] == texts
    assert [labels(doc) for doc in docs] == [labels(nlp(text)) for text in texts]


def test_tagging_a_doc_again_leaves_no_earlier_label(nlp):
    strict = pipeline(min_confidence=1.0)
    assert labels(strict(nlp(TEXT))) == labels(strict(TEXT)) != labels(nlp(TEXT))


def test_labels_survive_a_doc_being_serialised(nlp):
    doc = nlp(TEXT)
    # spaCy's `from_bytes` gives every tuple back as a list.
    assert labels(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == json.loads(json.dumps(labels(doc)))
    packed = spacy.tokens.DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (unpacked,) = spacy.tokens.DocBin().from_bytes(packed).get_docs(nlp.vocab)
    assert labels(unpacked) == labels(doc)


def test_a_fresh_process_with_an_empty_home_runs_new_saved_and_pickled_pipelines(tmp_path, core):
    folder = model_of(HINDI).save(tmp_path / "mini").folder
    pipeline(model=str(folder)).to_disk(tmp_path / "saved")
    shutil.rmtree(folder)
    (tmp_path / "pickled").write_bytes(pickle.dumps(pipeline()))
    (tmp_path / "text").write_text(json.dumps("किसान आया।"))
    environment = os.environ | {"PADARTHA_HOME": str(tmp_path / "empty")}
    output = subprocess.check_output([sys.executable, "-c", FRESH], cwd=tmp_path, env=environment)
    built_in = core("किसान आया।").tokens[0].gloss
    assert json.loads(output) == [built_in, "खेत में काम करने वाला आदमी", built_in]


def test_a_saved_pipeline_keeps_its_options_and_lexicon_and_can_be_saved_over(tmp_path):
    lexicon = tmp_path / "mine.tsv"
    lexicon.write_text("lemma\tpos\tgloss\tcategory\nबैल\tn\tmy own ox\t11\n", "utf-8")
    nlp = pipeline(lexicon=str(lexicon), min_confidence=0.6)
    nlp.to_disk(tmp_path / "saved")
    lexicon.unlink()
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    loaded = pickle.loads(pickle.dumps(spacy.load(tmp_path / "saved")))
    assert labels(loaded(TEXT)) == labels(nlp(TEXT))
    assert loaded(TEXT)[2]._.gloss == "my own ox"


def test_a_language_with_no_model_names_the_command_that_installs_one():
    with pytest.raises(padartha.ModelError, match="padartha download mr"):
        pipeline("mr")("शेतकरी")
