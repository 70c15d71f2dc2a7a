"""The tagger's Python interface: batches, given words, frames, confidence and explanations."""

import inspect
import itertools
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import padartha
from miniature import HINDI, model_of
from padartha import InputError
from tagged import FARMER, STORY, facts, json_lines, senses, tsv_rows, word, written

NECKLACE = "उसने गले में हार पहना।"
NAME = "मंत्री श्री झ्लोर्पकर ने कहा कि वे कल आएँगे।"


def test_pipe_gives_each_text_what_it_would_get_alone(core):
    texts = [STORY, "", "हार", " \n", "” गले में", "शुरू", "किया\r", FARMER]
    documents = list(core.pipe(texts))
    assert [document.text for document in documents] == texts
    for document, alone in zip(documents, map(core, texts), strict=True):
        assert facts(document) == facts(alone)
        assert repr(document.sentences) == repr(alone.sentences)
        assert repr(document.expressions) == repr(alone.expressions)
        assert document.column("start").tolist() == [token.start for token in alone]


def test_pipe_is_lazy(core):
    texts = iter([FARMER] * 1000)
    assert len(next(core.pipe(texts, batch_size=100))) == 8
    assert len(list(texts)) > 990


def test_one_string_is_not_taken_for_many(core):
    with pytest.raises(TypeError, match="many texts"):
        list(core.pipe(FARMER))
    with pytest.raises(TypeError, match="list of sentences"):
        core.tag_words(FARMER.split())
    with pytest.raises(TypeError, match="bytes"):
        core(FARMER.encode())


def test_given_words_get_the_labels_of_the_raw_text(core):
    raw = core(f"{FARMER} {NECKLACE}")
    given = core.tag_words([[token.text for token in s.tokens] for s in raw.sentences])
    assert [row[2:] for row in facts(given)] == [row[2:] for row in facts(raw)]


def test_given_lemmas_and_tags_are_used_and_missing_ones_worked_out(core):
    document = core.tag_words([["बैंक", "के", "खाते"]], [[None, None, "खा"]], [[None, "PSP", "VM"]])
    assert [(t.lemma, t.pos) for t in document][::2] == [("बैंक", "NOUN"), ("खाना", "VERB")]
    assert document.tokens[1].pos == "ADP"


@pytest.mark.parametrize("columns", [{"lemmas": []}, {"lemmas": [["घर"]]}, {"pos": [[None] * 3]}])
def test_columns_of_another_shape_are_refused(core, columns):
    with pytest.raises(InputError, match="lemmas"):
        core.tag_words([["घर", "गया"]], **columns)


def test_a_frame_has_a_row_for_each_token(core):
    frame = core("वह आया। घर गया").to_frame()
    assert frame["sentence"].tolist() == [1, 1, 1, 2, 2]
    assert frame["start"].tolist() == [0, 3, 6, 8, 11]
    assert frame["lemma"].tolist() == ["वह", "आना", "।", "घर", "जाना"]
    assert frame["confidence"].isna().tolist() == [True, False, True, False, False]


def test_frames_of_piped_and_empty_texts_stand_alone(core):
    _, empty, last = (document.to_frame() for document in core.pipe([STORY, "", "घर। खेत"]))
    assert (len(empty), list(empty)) == (0, list(last))
    assert last[["sentence", "start"]].to_numpy().tolist() == [[1, 0], [1, 2], [2, 4]]


def test_eight_threads_get_identical_results():
    texts = [f"{STORY} {'क' * n} {n} {NAME}" for n in range(1, 65)]
    expected = [facts(document) for document in map(padartha.load("hi-core"), texts)]
    shared = padartha.load("hi-core")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: facts(shared(text)), texts)) == expected


def test_a_tagger_pickled_into_a_spawned_process_keeps_its_options(core):
    tagger = core.with_options(min_confidence=0.9)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(written, tagger, STORY).result() == written(tagger, STORY)
    assert written(tagger, STORY) != written(core, STORY)


def test_pickling_a_document_says_what_to_send_instead(core):
    document = core(FARMER)
    for value in (document, document.tokens[0]):
        with pytest.raises(TypeError, match=r"send doc\.column"):
            pickle.dumps(value)


def test_a_signature_that_names_an_extra_can_be_inspected():
    assert inspect.signature(padartha.Document.to_frame).return_annotation == "pandas.DataFrame"


def test_a_model_with_no_folder_is_pickled_whole():
    copy = pickle.loads(pickle.dumps(padartha.load(model_of(HINDI))))
    assert copy(FARMER).tokens[0].sense == "iwn:5"


@pytest.fixture(scope="module")
def toss_up(tmp_path_factory):
    """Two nonsense words, each evenly split: between tree and shrub, and tree and disease."""
    path = tmp_path_factory.mktemp("lexicon") / "even.tsv"
    rows = [("झ्लोर्प", "Tree"), ("झ्लोर्प", "Shrub"), ("ख्लोर्प", "Tree"), ("ख्लोर्प", "Disease")]
    path.write_text("".join(f"{w}\tNOUN\t{c}\t{c}\t50\n" for w, c in rows), "utf-8")
    tagger = padartha.load("hi-core", lexicon=path, min_confidence=0.75)
    return lambda text: tagger.tag_words([[text]], pos=[["NOUN"]]).tokens[0]


def test_an_unsure_word_backs_off_to_the_category_that_its_senses_share(toss_up):
    token = toss_up("झ्लोर्प")
    assert (token.category, token.basis) == (("Noun", "Animate", "Flora"), "backed-off")
    assert (token.sense, token.gloss, token.confidence) == (None, None, None)
    assert token.category_confidence >= 0.75


def test_a_word_whose_senses_share_no_category_is_left_unlabelled(toss_up):
    token = toss_up("ख्लोर्प")
    assert (token.category, token.category_confidence, token.basis) == (None, None, "abstained")
    assert len(token.candidates) == 2


def test_raising_the_minimum_only_shortens_labels(core):
    text = f"{STORY}\nहार\n\nकल\n\nउसका मत\n\n{NAME}"
    minimums = (0, 0.5, 0.8, 0.95, 1)
    runs = [core.with_options(min_confidence=p)(text).tokens for p in minimums]
    for minimum, (looser, stricter) in zip(minimums[1:], itertools.pairwise(runs), strict=True):
        for before, after in zip(looser, stricter, strict=True):
            path = after.category or ()
            assert (before.category or ())[: len(path)] == path
            assert after.sense in (None, before.sense)
            assert not after.sense or after.confidence >= minimum
            assert not path or after.category_confidence >= minimum
    assert not {"backed-off", "abstained"} & {token.basis for token in runs[0]}
    assert "backed-off" in {token.basis for tokens in runs for token in tokens}


@pytest.mark.parametrize("minimum", [-0.1, 80, float("nan")])
def test_a_minimum_that_is_no_probability_is_refused(core, minimum):
    with pytest.raises(InputError, match="from 0 to 1"):
        core.with_options(min_confidence=minimum)


def test_confidence_never_rises_down_the_tree(core):
    for token in core(STORY):
        if token.sense:
            levels = [*token.level_confidences, token.confidence]
            assert levels == sorted(levels, reverse=True)
            assert len(levels) == len(token.category) + 1


def test_candidates_are_the_lemmas_senses_with_the_chosen_one_first(core):
    token = word(core, NECKLACE, "हार")
    noun = next(entry for entry in padartha.lookup("हार", core) if entry.pos == "NOUN")
    assert senses(token) == {sense.sense for sense in noun.senses}
    first = token.candidates[0]
    assert (first.sense, first.probability) == (token.sense, token.confidence)
    assert sum(candidate.probability for candidate in token.candidates) <= 1.005


def test_context_decides_and_stops_at_a_paragraph(core):
    assert "Artifact" in word(core, NECKLACE, "हार").category
    assert "Event" in word(core, "मैच में टीम की हार हुई।", "हार").category
    alone, beside, apart = (
        word(core, before + "यह हार है।", "हार").candidates
        for before in ("", "गले में गहना पहना।\n", "गले में गहना पहना।\n\n")
    )
    assert alone == apart != beside


def test_explanations_name_the_deciding_words_and_the_rivals(core):
    token = json_lines(written(core, NECKLACE, "jsonl", explain=True))[0]["tokens"][3]
    assert token["deciding_words"]
    for found in token["deciding_words"]:
        assert (found["text"], found["start"]) in {("गले", 5), ("पहना", 17)}
        assert found["weight"] > 0
    note = tsv_rows(written(core, NECKLACE, explain=True))[3]["explanation"]
    for shown in (note, written(core, NECKLACE, "table", explain=True)):
        assert "पहना (+" in shown
        assert "defeat" in shown


def test_candidates_are_written_only_when_asked_for(core):
    plain, full = (
        json_lines(written(core, STORY, "jsonl", candidates=asked)) for asked in (False, True)
    )
    assert "candidates" not in plain[2]["tokens"][3]
    assert {c["sense"] for c in full[2]["tokens"][3]["candidates"]} == senses(
        word(core, NECKLACE, "हार")
    )
    assert full[3]["expressions"][0]["candidates"]
    with pytest.raises(InputError, match="no place for rival senses"):
        written(core, STORY, "conllu", candidates=True)


def test_an_unlisted_name_gets_a_category_that_is_marked_as_a_guess(core):
    token = word(core, NAME, "झ्लोर्पकर")
    assert (token.sense, token.basis, token.animacy) == (None, "guess", "Hum")
    assert token.category[-1] == "Person"
    line = next(row for row in written(core, NAME, "conllu").split("\n") if "\tझ्लोर्पकर" in row)
    assert line.endswith("|Guess=Yes")
    assert "Sense" not in line
    assert "(guess)" in written(core, NAME, "table")
