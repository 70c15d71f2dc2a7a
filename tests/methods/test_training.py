"""`train`: what `context` learns, the model that is written, and the user's mistakes."""

import numpy as np
import pytest
from worlds import (
    POS,
    RIVER,
    as_cfilt,
    as_conllu,
    chosen,
    corpus_of,
    files_of,
    probabilities,
    random_corpus,
    random_world,
    run,
    sentences_of,
    tagged,
    trained,
    words_of,
    written,
)

import padartha
from miniature import HINDI, model_of
from padartha import InputError, ModelError
from padartha.arrays.hashing import hash_texts
from padartha.building import build_model
from padartha.learning.adaptation import MIN_NEW_WORD_COUNT
from padartha.learning.context_training import learn
from padartha.marked import marked_examples
from padartha.methods import METHODS, TRAINED_METHODS
from padartha.methods.context.tables import ContextTables
from padartha.methods.context.weights import shipped_weights
from padartha.methods.graph.parameters import Parameters
from padartha.model import Model
from padartha.text.passages import GivenSentence

LESSONS = corpus_of(*["fish bank:1 mud", "loan bank:2 fee", "cave bat:6"] * 7)
QUIZ = corpus_of("fish bank", "loan bank", "bat")
LEXICON = "lemma\tpos\tgloss\tcategory\tshare\tsynsets\tcues\n"


def keyed_model():
    draft = RIVER.draft()
    for (lemma, _), senses in RIVER.senses.items():
        draft.sense_keys |= {(lemma, f"iwn:{s}"): f"{lemma}%1:00:{s:02}::" for s in senses}
    return build_model("mini", "xx", draft, shipped_weights("imported"))


def write_semeval(folder):
    body, keys = "", ""
    for s, sentence in enumerate(sentences_of(LESSONS)):
        body += f'<text id="d{s}"><sentence id="d{s}.s0">'
        for t, (lemma, pos, sense) in enumerate(sentence):
            name, facts = f"d{s}.s0.t{t}", f'lemma="{lemma}" pos="{POS[pos]}">{lemma}'
            body += f'<instance id="{name}" {facts}</instance>' if sense else f"<wf {facts}</wf>"
            keys += f"{name} {lemma}%1:00:{sense:02}::\n" * bool(sense)
        body += "</sentence></text>\n"
    written(folder / "x.gold.key.txt", keys)
    return written(folder / "x.data.xml", f'<corpus lang="xx">\n{body}</corpus>')


def write_semcor(folder):
    def word(lemma, _, sense):
        key = f' lexsn="1:00:{sense:02}::"' * bool(sense)
        return f'<wf cmd="done" pos="NN" lemma="{lemma}"{key}>{lemma}</wf>'

    body = "".join(
        f'<context filename="d{n}"><p><s>{"".join(word(*w) for w in sentence)}</s></p></context>\n'
        for n, sentence in enumerate(sentences_of(LESSONS))
    )
    return written(folder / "x.xml", f"<contextfile>\n{body}</contextfile>")


def write_cfilt(folder):
    for n, paragraph in enumerate(LESSONS):
        written(folder / "cfilt" / f"{n}.txt", as_cfilt([paragraph]))
    return folder / "cfilt"


def write_conllu(folder):
    return written(folder / "x.conllu", as_conllu(LESSONS))


def counts_of(model, counts):
    wordnet = model.wordnet
    return {(wordnet.lemma(n), wordnet.sense_id(n)): c for n, c in enumerate(counts) if c}


@pytest.mark.parametrize("write", [write_conllu, write_cfilt, write_semeval, write_semcor])
def test_context_learns_from_each_marked_format(tmp_path, write):
    base = keyed_model()
    model = Model.open(padartha.train(write(tmp_path), tmp_path / "new", base=base))
    assert counts_of(model, model.part(ContextTables, "context").counts) == dict.fromkeys(
        [("bank", "iwn:1"), ("bank", "iwn:2"), ("bat", "iwn:6")], 7
    )
    assert chosen(base, QUIZ) != chosen(model, QUIZ) == [None, 1, None, 2, 6]


def test_marks_that_do_not_fit_their_word_are_counted(tmp_path, caplog):
    caplog.set_level("INFO", "padartha")
    trained(tmp_path, RIVER.model, corpus_of("bank:1 bank:6", "bank:6 bat:6"), "context")
    assert "Learning from 2 marked" in caplog.text
    assert "Left out 2 marked" in caplog.text


def test_more_marks_teach_more_and_leave_other_words_alone(tmp_path):
    text = corpus_of("bat", "bank")
    found = [probabilities(RIVER.model, text)]
    for times in (1, 5, 40):
        model = trained(tmp_path, RIVER.model, corpus_of(*["bat:6"] * times), "context")
        found.append(probabilities(model, text))
    assert np.all(np.diff([bat[1] for bat, _ in found]) > 0)
    assert found[-1][1] == pytest.approx(found[0][1])


def test_training_again_adds_to_what_was_learned(tmp_path):
    first = trained(tmp_path, RIVER.model, LESSONS, "context")
    second = trained(tmp_path, first, corpus_of(*["run/v:10 bat:6"] * 9), "context")
    assert chosen(second, QUIZ + corpus_of("run/v")) == [None, 1, None, 2, 6, 10]
    assert counts_of(second, second.part(ContextTables, "context").counts)["bat", "iwn:6"] == 16


def test_several_right_senses_share_a_count_and_a_taggers_labels_have_none(tmp_path):
    text = as_conllu(corpus_of("bank:1 bat:5 river:3 money:999"))
    text = text.replace("iwn:1", "iwn:1,iwn:2").replace("iwn:5", "iwn:5|SenseConf=0.9")
    new = padartha.train(written(tmp_path / "x.conllu", text), tmp_path / "new", base=RIVER.model)
    model = Model.open(new)
    assert counts_of(model, model.part(ContextTables, "context").counts) == {
        ("bank", "iwn:1"): 0.5,
        ("bank", "iwn:2"): 0.5,
        ("river", "iwn:3"): 1,
    }


def test_a_mark_outweighs_a_wrong_part_of_speech(tmp_path):
    model = trained(tmp_path, RIVER.model, corpus_of("run/n:10 bank/v:2"), "iwsd")
    counts = model.part(Parameters, "parameters").statistics.counts
    assert counts_of(model, counts) == {("run", "iwn:10"): 1, ("bank", "iwn:2"): 1}


def test_marks_on_monosemous_words_alone_can_be_learned(tmp_path):
    model = trained(tmp_path, RIVER.model, corpus_of("river:3 money:4"), "context")
    assert chosen(model, QUIZ) == chosen(RIVER.model, QUIZ)


def test_raw_text_shifts_shares_and_gives_new_words_vectors(tmp_path):
    base = model_of(HINDI)
    text = "किसान ने गले में सोने का हार और गहना पहना। उसने झिमकोरा खरीदा।\n\n" * 4 * MIN_NEW_WORD_COUNT
    text += "खेल में टीम जीती। टुमरोला आया।\n"
    file = written(tmp_path / "raw.txt", text)
    model = Model.open(padartha.train(file, tmp_path / "new", base=base))

    def necklace(model):
        return padartha.lookup("हार", model)[0].senses[1].share

    def has_vector(model, word):
        keys = hash_texts([padartha.load(model).analyser.grammar.lemmatiser.keys.loosest(word)])
        return model.part(ContextTables, "context").words.raw(keys).any()

    assert necklace(model) > necklace(base)
    assert has_vector(model, "झिमकोरा")
    assert not has_vector(base, "झिमकोरा")
    assert not has_vector(model, "टुमरोला")
    assert "no labels" in " ".join(model.manifest["notes"])


def test_parameters_from_raw_text_say_who_labelled_it(tmp_path):
    file = written(tmp_path / "raw.txt", "river money.\nriver farmer.\n")
    model = Model.open(padartha.train(file, tmp_path / "new", base=RIVER.model, method="iwsd"))
    counts = model.part(Parameters, "parameters").statistics.counts
    assert counts_of(model, counts) == {
        ("river", "iwn:3"): 2,
        ("money", "iwn:4"): 1,
        ("farmer", "iwn:7"): 1,
    }
    assert "not by people" in model.manifest["notes"][-1]


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("method", TRAINED_METHODS)
def test_a_trained_model_uses_its_method_by_default(tmp_path, method, raw):
    base, new = RIVER.model.save(tmp_path / "base").folder, tmp_path / "deep" / "new"
    run(
        "train",
        write_conllu(tmp_path),
        "--base",
        base,
        "--method",
        method,
        "-o",
        new,
        *["--raw"] * raw,
    )
    assert tagged(new, QUIZ)[1].basis == method
    assert tagged(new, QUIZ, method="lesk")[1].basis == "lesk"
    assert padartha.load(new).model.name == "new"
    assert [path.name for path in new.parent.iterdir()] == ["new"]


@pytest.mark.parametrize("method", ["hscl", "context"])
def test_two_processes_train_the_same_model(tmp_path, method):
    world = random_world(0)
    for n, paragraph in enumerate(random_corpus(world, 0, 70)):
        written(tmp_path / "corpus" / f"{n}.conllu", as_conllu([paragraph]))
    one, two = (
        padartha.train(
            tmp_path / "corpus",
            tmp_path / f"m{n}",
            base=world.model,
            method=method,
            raw=True,
            jobs=n,
        )
        for n in (1, 2)
    )
    assert files_of(Model.open(one)) == files_of(Model.open(two))


@pytest.mark.parametrize("method", TRAINED_METHODS)
def test_a_lexicon_lies_over_a_trained_model(tmp_path, method):
    world = random_world(4, own_tree=False)
    model = trained(tmp_path, world.model, random_corpus(world, 4), method)
    # Senses added to an early entry renumber all the later ones.
    lemma = next(iter(world.senses))[0]
    lines = f"{lemma}\tNOUN\tan ailment\tDisease\t100\t\t\nnovum\tNOUN\ta reptile\t12\t100\t\t\n"
    lexicon = written(tmp_path / "own.tsv", LEXICON + lines)
    text = [
        [
            [w for w in sentence if w.lemma != lemma] or corpus_of("zzz")[0][0]
            for sentence in paragraph
        ]
        for paragraph in random_corpus(world, 5)
    ]
    assert probabilities(model, text, lexicon=lexicon) == [
        pytest.approx(word) for word in probabilities(model, text)
    ]
    novum, changed = tagged(model, corpus_of(f"novum {lemma}"), lexicon=lexicon)
    assert (novum.gloss, novum.category_id) == ("a reptile", "12")
    assert "an ailment" in [candidate.gloss for candidate in changed.candidates]


@pytest.mark.parametrize("method", TRAINED_METHODS)
def test_a_lexicon_given_to_train_stays_in_the_model(tmp_path, method):
    lexicon = written(tmp_path / "own.tsv", LEXICON + "loan\tNOUN\ta debt\t27\t100\t\t\n")
    model = trained(tmp_path, RIVER.model, LESSONS, method, lexicon=lexicon)
    assert tagged(model, corpus_of("loan bank"))[0].gloss == "a debt"
    assert tagged(model, corpus_of("loan bank"), method="lesk")[0].gloss == "a debt"


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"context", "first-sense", "lesk"}))
def test_a_method_without_tables_gives_the_train_command(method):
    with pytest.raises(ModelError, match=f"padartha train CORPUS --base hi-core --method {method}"):
        padartha.load("hi-core", method=method)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "oracle"}, "no method"),
        ({"k": 2}, "--min-confidence"),
        ({"without": ["dominance"]}, "not of context"),
        ({"method": "iwsd", "without": ["luck"]}, "no term"),
    ],
)
def test_an_option_of_another_method_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        padartha.load(RIVER.model, **options)


@pytest.mark.parametrize("method", ["context", "hscl", "iwsd"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n\t", "empty"),
        ("# a comment\n1\t।\t।\tPUNCT\t_\t_\t_\t_\t_\t_\n", "no word"),
        ("झिमकोरा टुमरोला।", "no word"),
        ("The farmer tied the ox in the field, and then he went to his house.", "English"),
        ("शेतकऱ्याने बैलाला शेतात बांधले आणि तो घरी गेला आहे. मी तिथे नाही होतो.", "Marathi"),
        ("ctx_1\nबैल#बैल#n#w1#99999999 खेत#खेत#n#w2#99999998\n", "marked senses"),
    ],
)
def test_a_useless_corpus_is_refused_and_leaves_nothing(tmp_path, method, text, message):
    file = written(tmp_path / "corpus.txt", text)
    with pytest.raises(InputError, match=message):
        padartha.train(file, tmp_path / "new", base="hi-core", method=method)
    assert list(tmp_path.iterdir()) == [file]


def test_an_existing_output_is_not_touched(tmp_path):
    kept = written(tmp_path / "new" / "notes.txt", "mine")
    for output in (kept, kept.parent):
        with pytest.raises(padartha.PadarthaError, match="exists"):
            padartha.train(write_conllu(tmp_path), output, base=RIVER.model)
    assert [path.read_text() for path in kept.parent.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "lesk"}, "not trained"),
        ({"method": "hscl", "window": 0}, "window"),
        ({"method": "hscl", "template": 3}, "template"),
        ({"method": "hscl", "scoring": "best"}, "scoring"),
    ],
)
def test_bad_settings_are_refused(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        padartha.train(write_conllu(tmp_path), tmp_path / "new", base=RIVER.model, **settings)


def test_missing_piped_and_mixed_corpora_are_refused(tmp_path):
    raw = written(tmp_path / "raw.txt", " ".join(w.lemma for w in words_of(LESSONS)))
    for corpus, message in (
        (tmp_path / "absent.txt", "absent.txt"),
        ("-", "not a pipe"),
        ([raw, write_conllu(tmp_path)], "--raw"),
    ):
        with pytest.raises(InputError, match=message):
            padartha.train(corpus, tmp_path / "new", base=RIVER.model)


def test_the_hypernym_tree_needs_hypernyms(tmp_path):
    file = written(tmp_path / "raw.txt", "बैल खेत में है।")
    with pytest.raises(InputError, match="no hypernym"):
        padartha.train(file, tmp_path / "new", base="hi-core", method="hscl", hypernyms=True)


def test_shipped_lessons_find_their_senses_in_another_copy_of_the_wordnet():
    teacher = padartha.load(RIVER.model)
    lessons = [
        GivenSentence(
            [cue, "bank"], [cue, "bank"], ["NOUN"] * 2, [(), (sense,)], new_paragraph=True
        )
        for cue, sense in [("fish", "iwn:1"), ("loan", "iwn:2")] * 7
    ]
    weights = RIVER.model.manifest["weights"]
    learned = learn(RIVER.model, list(marked_examples(teacher.analyser, lessons)), weights)
    named = learned.named(RIVER.model.wordnet)

    def answers(rows):
        model = model_of(rows, "xx")
        base = model.part(ContextTables, "context")
        taught = model.with_parts(context=named.within(model.wordnet).over(model.wordnet, base, 2))
        return [padartha.load(taught)(f"{cue} bank").tokens[1].sense for cue in ("fish", "loan")]

    # New words come first, so that every row has another number.
    assert answers([(0, "n", "aa ab ac", "27", 0, ""), *RIVER.rows]) == ["iwn:1", "iwn:2"]
    without_second = [
        (n, pos, words, node, 0, "") for n, pos, words, node, *_ in RIVER.rows if n != 2
    ]
    assert answers(without_second)[0] == "iwn:1"
