"""Miniature wordnets in every format that is read, written for the tests."""

import io
import zipfile

import padartha

ONTOLOGY = """\
00000001  0000 | TOP {Top Level Node}
00000002  0001 00000001  | संज्ञा (Noun) {N}
00000900  0001 00000011  | पालतू (Livestock) {LVS}
"""
NOUNS = """\
00000001 01 02 जीव:प्राणी 0001 0400 00000010 | जो साँस लेता है:"हर जीव को पानी चाहिए"
00000003 01 02 मूर्ख:बैल 0002 0400 00000020 1102 00000001 | कम बुद्धि वाला आदमी:"वह निरा बैल है"
00000004 01 02 बैल:वृषभ 0002 1102 00000001 0400 00000011 | हल खींचने वाला पशु:"बैल थका"/"बैल सोया"
"""
VERBS = "00000014 03 02 खरीदना:मोल_लेना 0001 0400 00000141 | पैसे देकर पाना\n"
ADJECTIVES = """\
00000015 02 01 बड़ा 0002 2225 0000 00000017 0400 00000211 | जो छोटा न हो
00000017 02 01 छोटा 0001 0400 00000211 | जो बड़ा न हो
"""
ADVERBS = "00000016 04 01 धीरे 0001 0400 00000095 | कम गति से\n"
NOUN_INDEX = "बैल 01 02 0400 1102 02 00000004 00000003\nजीव 01 01 0400 01 00000001\n"
CFILT = {
    "database/data_txt": NOUNS + VERBS + ADJECTIVES + ADVERBS,
    "database/idxnoun_txt": NOUN_INDEX,
    "database/onto_txt": ONTOLOGY,
}

PYIWN = {
    "synsets/all.hindi": (
        '1\tजीव,प्राणी\tजो साँस लेता है:"हर जीव को पानी चाहिए"\tnoun\n'
        '4\tबैल,वृषभ\tहल खींचने वाला पशु:"बैल थका  /  बैल सोया"\tnoun\n'
        "6\tखेत\tफ़सल उगाने की ज़मीन\tnoun\n"
    ),
    "synsets/all.nepali": (
        "1\tजीव\tसास फेर्ने\tnoun\n4\tगोरु\tहलो तान्ने पशु\tnoun\n6\tबारी\tबाली लगाउने जमिन\tnoun\n"
    ),
    "synsets/all.meitei": "4\tষন\tলৌ উবদা শীজিন্নবা শা\tnoun\n",
    "synsets/noun.hindi": "4\tबैल,वृषभ\tहल खींचने वाला पशु\tnoun\n",
    "ontology/map": "1\t10\n6\t37,34\n",
    "ontology/nodes": "1\tTOP\tTop Level Node\n2\tसंज्ञा (Noun)\tN\n",
    "synset_relations/hypernymy.noun": "4\t1\n",
    "synset_relations/also_see.noun": "6\t1,4\n",
}


def linked(language, ox, field):
    """An IWN-En file."""
    return (
        "iwn_id\tiwn_category\tenglish_id\tenglish_category\tenglish_synset_words\tenglish_gloss\t"
        f"hindi_synset\thindi_gloss\t{language}_synset\t{language}_gloss\ttype_link\n"
        '4\tNOUN\t11\tNOUN\tox\t"a draught animal; ""the ox pulls"""\t'
        f"बैल,वृषभ\tहल खींचने वाला पशु|| बैल थका\t{ox}\tnull\tDirect\n"
        f"6\tNOUN\t12\tNOUN\tland\tsolid ground\tखेत\tफ़सल की ज़मीन\t{field}\tnull\tHypernymy\n"
    )


WORD_TABLE = '"word",synset_id,"pos"\n"બળદ",4,"NOUN"\n"આખલો",4,null\n"ખેતર",6,"NOUN"\n'
SYNSET_WORDS = "1%n,जीव,प्राणी\n3%n,मूर्ख,बैल\n4%n,बैल,वृषभ\n6%n,खेत\n14%v,खरीदना,मोल_लेना\n"
RELATION_TABLE = "00000004,_hypernym,00000001\r\n00000006,_onto_nodes,00000037\r\n"

OMW = """\
# Piccola\tita\thttp://example.org/\tCC BY 4.0
00000200-n\tita:lemma\tbue
00000200-n\tita:lemma\tbove
00000200-n\tita:def\t0\tanimale da tiro
00000200-n\tita:exe\t0\til bue tira
00000300-n\tita:lemma\tcontadino
00000600-s\tita:lemma\tenorme
"""

LMF = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="eta" label="Eta" language="eo" email="a@example.org" license="CC0" version="1">
<LexicalEntry id="e1">
<Lemma writtenForm="bovo" partOfSpeech="n"/>
<Form writtenForm="bovoj"/>
<Sense id="e1-2" synset="eta-2"/>
<Sense id="e1-1" synset="eta-1"/>
</LexicalEntry>
<LexicalEntry id="e2">
<Lemma writtenForm="ĉevalo" partOfSpeech="n"/>
<Sense id="e2-3" synset="eta-3"/>
</LexicalEntry>
<Synset id="eta-1" ili="i10" partOfSpeech="n" lexfile="noun.person">
<Definition>stulta homo</Definition>
</Synset>
<Synset id="eta-2" ili="i20" partOfSpeech="n" lexfile="noun.animal">
<Definition>besto kun kornoj</Definition>
<Example>la bovo tiras</Example>
</Synset>
<Synset id="eta-3" ili="in" partOfSpeech="n">
<SynsetRelation relType="hypernym" target="eta-2"/>
</Synset>
</Lexicon>
</LexicalResource>
"""

_NOTICE = "  1 This software and database is a miniature.\n  2 WordNet 3.0 Copyright nobody.\n"
PRINCETON = {
    "dict/data.noun": _NOTICE + "00000100 03 n 01 person 0 001 ~ 00000300 n 0000 | a human being\n"
    '00000200 05 n 02 ox 0 draught_ox 0 000 | an animal that pulls; "the ox pulls a plough"\n'
    '00000300 18 n 01 farmer 0 001 @ 00000100 n 0000 | a person who farms; "the farmer has an ox"\n'
    '00000400 18 n 01 ox 1 001 @ 00000100 n 0000 | a clumsy person; "that ox of a farmer"\n',
    "dict/index.noun": _NOTICE + "ox n 2 1 @ 2 1 00000400 00000200\n",
    "dict/data.verb": _NOTICE + "00000500 35 v 01 pull 0 000 01 + 08 00 | draw toward oneself\n",
    "dict/data.adj": _NOTICE + "00000600 00 s 01 enormous(a) 0 000 | very large\n",
    "dict/noun.exc": "oxen ox\n",
    "dict/index.sense": (
        "ox%1:05:00:: 00000200 2 3\nox%1:18:01:: 00000400 1 5\nfarmer%1:18:00:: 00000300 1 2\n"
    ),
}
SEMCOR = {
    "semcor/brown1/tagfiles/br-a01.xml": (
        '<contextfile concordance="brown"><context filename="br-a01"><p pnum="1"><s snum="1">'
        '<wf cmd="done" pos="NN" lemma="farmer" wnsn="1" lexsn="1:18:00::">farmer</wf>'
        '<wf cmd="done" pos="NN" lemma="ox" wnsn="2" lexsn="1:05:00::">ox</wf>'
        "</s></p></context></contextfile>"
    )
}

# By format: a language, and its files.
FORMATS = {
    "cfilt": ("mr", CFILT),
    "pyiwn": ("ne", PYIWN),
    "iwn-en": ("bn", {"english-hindi-bengali-linked.tsv": linked("bengali", "বলদ", "খেত")}),
    "word table": ("gu", {"words.csv": WORD_TABLE}),
    "synset table": ("mr", {"words.csv": SYNSET_WORDS, "relations.csv": RELATION_TABLE}),
    "omw": ("it", {"wn-data-ita.tab": OMW}),
    "lmf": ("eo", {"eta.xml": LMF}),
    "princeton": ("en", PRINCETON),
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def imported(folder, language, files):
    source = write(folder / "source", files)
    return padartha.load(padartha.import_wordnet(source, language, folder / "model"))


def senses(model, word):
    """A word's senses by id, in sense order."""
    entries = padartha.lookup(word, model, others=[])
    return {sense.sense: sense for entry in entries for sense in entry.senses}
