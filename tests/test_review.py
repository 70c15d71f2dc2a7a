"""The review store and session, with no server."""

# Fixtures are imported, and then used by name.
# ruff: noqa: F401, F811

import sqlite3
from contextlib import closing

import conllu
import pytest

import padartha
from padartha import InputError, ModelError
from padartha.formats.reading import Input
from padartha.review import session as sessions
from padartha.review.corpus import as_text
from padartha.review.exports import export
from padartha.review.session import Choice, Session
from padartha.review.store import FORMAT, Answer, Store, Text
from serving import STORY, bengali, choices, home, session, tagger


def exported(session, to):
    return "".join(export(session.state(), to))


def persons_labels(session):
    words = [word for sentence in conllu.parse(exported(session, "conllu")) for word in sentence]
    miscs = [word["misc"] or {} for word in words]
    return [misc["Sense"] for misc in miscs if "Sense" in misc and "SenseConf" not in misc]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def test_database_carries_its_format_and_writes_through(session):
    assert run_sql(session.store.path, "PRAGMA user_version") == [(FORMAT,)]
    assert session.store._db.execute("PRAGMA synchronous").fetchone() == (2,)
    assert session.store.facts() == {"language": "hi", "wordnet": "iwn"}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: run_sql(p, f"PRAGMA user_version = {FORMAT + 1}"), "Upgrade"),
        (lambda p: run_sql(p, "PRAGMA application_id = 0"), "not a review database"),
        (lambda p: p.write_text("notes"), "not a review database"),
        (lambda p: p.write_bytes(p.read_bytes()[:6000]), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_unusable_database_is_refused_and_untouched(session, spoil, message):
    path = session.store.path
    session.store.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Store(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", [".", "missing/review.sqlite"])
def test_unwritable_place_is_an_input_error(tmp_path, name):
    with pytest.raises(InputError):
        Store(tmp_path / name)


def test_queue_is_grouped_by_lemma_and_quotes_the_text(session):
    groups = session.state().queue()
    assert len({(group.lemma, group.pos) for group in groups}) == len(groups) > 3
    for group in groups:
        for question in group.questions:
            line = question.line
            assert STORY[line.start : line.end] == line.word
            assert line.left + line.word + line.right in STORY
            assert len(question.probabilities) == len(group.senses) > 1
    skipped = groups[0].lemma
    assert skipped not in {group.lemma for group in session.state().queue(skip=[skipped])}


def test_answers_teach_the_model_and_leave_the_base(session, tagger):
    def chance(state):
        group = state.queue(lemma="फल")[0]
        place = [tagger.model.wordnet.sense_id(s) for s in group.senses].index(last.sense)
        return next(q for q in group.questions if q.line.start == last.start).probabilities[place]

    *taught, last = choices(session, "फल", rank=1)
    before, labels = session.state(), tagger(STORY).column("confidence").tolist()
    session.answer(taught)
    after = session.state()
    assert 1 - chance(after) < (1 - chance(before)) / 2
    assert after.progress().answered == len(taught)
    assert after.progress().waiting == before.progress().waiting - len(taught)
    assert tagger(STORY).column("confidence").tolist() == labels


def test_undo_goes_by_batch_and_outlives_a_restart(session, tagger):
    first, second = choices(session, "फल"), choices(session, "फल", rank=1)[:2]
    session.answer(first)
    session.answer(second)
    assert persons_labels(session).count(second[0].sense) == 2
    session.store.close()
    with closing(Store(session.store.path)) as store:
        again = Session(tagger, store)
        assert len(again.undo()[0].questions) == 2
        assert persons_labels(again) == [first[0].sense] * len(first)
        again.undo()
        assert again.undo() == persons_labels(again) == []


@pytest.mark.parametrize(
    "bad", [Choice(1, 0, 5, "iwn:1"), Choice(1, 1, 5, "none"), Choice(9, 0, 5, "none")]
)
def test_one_bad_answer_saves_none(session, bad):
    with pytest.raises(InputError):
        session.answer([*choices(session, "फल"), bad])
    assert session.store.answers() == []


def test_answers_survive_renumbered_senses(session, tmp_path):
    given = choices(session, "फल", rank=1)
    session.answer(given)
    wordnet = tmp_path / "all.hindi"
    number = given[0].sense.removeprefix("iwn:")
    wordnet.write_text(f"1\tफल\tएक\tnoun\n{number}\tफल\tदो\tnoun\n", "utf-8")
    other = padartha.load(padartha.import_wordnet(wordnet, "hi", tmp_path / "small"))
    state = Session(other, session.store).state()
    assert state.concordance(given[0].sense, None)[0] == len(given)


def test_answers_survive_another_tokeniser(session):
    (one, *_), store = choices(session, "फल"), session.store
    store.add_answers([Answer(1, one.start - 1, one.end + 1, "फल", "NOUN", one.sense)])
    store.add_answers([Answer(1, 0, 8, "किसान ने", "NOUN", one.sense)])
    progress = session.state().progress()
    assert (progress.answered, progress.unplaced, len(store.answers())) == (1, 1, 2)
    assert persons_labels(session) == [one.sense]


def test_model_of_another_language_is_refused(session, bengali):
    with pytest.raises(ModelError, match="holds hi text"):
        Session(padartha.load("bn"), session.store)


@pytest.mark.parametrize("to", ["conllu", "cfilt"])
def test_export_trains_on_the_persons_labels_alone(session, tmp_path, to):
    given = choices(session, "फल", rank=1)
    session.answer([*given, Choice(1, 0, 5, "none")])
    text = exported(session, to)
    if to == "conllu":
        assert persons_labels(session) == ["none", *(choice.sense for choice in given)]
        assert "SenseConf=" in text
    else:
        assert sum("#" in t and not t.endswith("#0") for t in text.split()) == len(given)
    (tmp_path / "export").write_text(text, "utf-8")
    trained = padartha.load(padartha.train(tmp_path / "export", tmp_path / "new", base="hi-core"))
    assert f"from {len(given)} marked words" in trained.model.manifest["notes"][-1]
    before, after = (
        [c.probability for t in model(STORY) for c in t.candidates if c.sense == given[0].sense]
        for model in (session.base, trained)
    )
    assert len(before) == len(given)
    # Most of these answers go against plain evidence, so the test is of their odds.
    assert all(b / (1 - b) > 5 * a / (1 - a) for a, b in zip(before, after, strict=True))


@pytest.mark.parametrize("to", ["conllu", "cfilt"])
def test_an_export_can_be_reviewed_further(session, tagger, tmp_path, to):
    given = choices(session, "फल", rank=1)
    session.answer(given)
    with closing(Store(tmp_path / "second.sqlite")) as store:
        second = Session(tagger, store)
        second.add([as_text(Input.of("export", [exported(session, to)], None))])
        assert second.state().queue(lemma="फल") == []
        more = choices(second, "हार")
        second.answer(more)
        assert len(persons_labels(second)) == len(given) + len(more)


def test_answers_land_in_later_passages_and_texts(session):
    session.add([Text("long", "text", "वह # गया।\r\n\r\n" * 14_000 + "उसने पेड़ से फल तोड़ा।")])
    choice = next(choice for choice in choices(session, "फल") if choice.text == 2)
    session.answer([choice])
    assert f"\tफल\tफल\tNOUN\t_\t_\t_\t_\t_\tSense={choice.sense}\n" in exported(session, "conllu")
    assert f"#w4#{choice.sense.removeprefix('iwn:')} " in exported(session, "cfilt")[-80:]


def test_profile_and_concordances_agree_with_tagging(session, tagger):
    tokens, state = [t for t in tagger(STORY) if t.category], session.state()
    assert sum(state.profile().values()) == len(tokens)
    people = [token.start for token in tokens if "Person" in token.category]
    total, lines = state.concordance(None, "Person", offset=1, limit=2)
    assert (total, [line.start for line in lines]) == (len(people), people[1:3])
    assert state.concordance(tokens[0].sense, None)[1][0].word == tokens[0].text


def test_texts_are_added_once_and_checked(session, monkeypatch):
    session.add([Text("again", "text", STORY)])
    monkeypatch.setattr(sessions, "MAX_TOKENS", 200)
    refused = {" \n": "no words", "আমি ভাত খাই।": "Bengali", STORY * 2: "past 200 tokens"}
    for content, message in refused.items():
        with pytest.raises(InputError, match=message):
            session.add([Text("good", "text", "वह आया।"), Text("bad", "text", content)])
    with pytest.raises(InputError, match="Join small files"):
        session.add(Text("small", "text", str(n)) for n in range(sessions.MAX_TEXTS))
    assert list(session.state().texts) == [1]


def test_text_with_answers_cannot_be_removed(session):
    session.answer(choices(session, "फल"))
    with pytest.raises(InputError, match="has answers"):
        session.store.remove_text(1)
    session.undo()
    session.store.remove_text(1)
    assert session.state().queue() == []
    assert session.state().progress().tokens == 0


def test_an_answer_settles_a_homograph(session, tagger):
    text = "उसने सोने का हार खरीदा।"
    session.add([Text("gold", "text", text)])
    for entry in padartha.lookup("सोने", tagger):
        sense = next(filter(None, (sense.sense for sense in entry.senses)))
        session.answer([Choice(2, 5, 9, sense)])
        labels = session.state().label((2, 0))
        assert (labels.values("pos")[1], labels.values("sense")[1]) == (entry.pos, sense)
