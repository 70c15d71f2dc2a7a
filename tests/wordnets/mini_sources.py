"""Miniature sources for `download`, and a server for them.

As a script, it is the `padartha` command with these sources: mini_sources.py LIST.json ARGS...
"""

import hashlib
import json
import os
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import wordnet_files as mini

from padartha.catalog import sources

OPTIONAL = {"data.noun": mini.NOUNS, "index.noun": mini.NOUN_INDEX}
HINDI = {
    "hin_syn_to_wrd.csv": mini.SYNSET_WORDS,
    "links.csv": "4,NOUN,200,NOUN,Direct\n6,NOUN,999,NOUN,Direct\n",
    "map": "1\t10\n3\t20\n4\t11\n",
    "onto_txt": mini.ONTOLOGY,
    "data.verb": mini.VERBS,
    "data.adj": mini.ADJECTIVES,
    "data.adv": mini.ADVERBS,
    "index.verb": "खरीदना 03 01 0400 01 00000014\n",
    "index.adj": "बड़ा 02 01 0400 01 00000015\n",
    "index.adv": "धीरे 04 01 0400 01 00000016\n",
    "train.csv": mini.RELATION_TABLE,
    "valid.csv": "00000003,_hypernym,00000001\r\n",
    "test.csv": "00000001,_hyponym,00000004\r\n",
}
# By code: the name in IWN-En's files, and two words.
LINKED = {
    "as": ("assamese", "বলদ", "পথাৰ"),
    "bn": ("bengali", "বলদ", "খেত"),
    "brx": ("bodo", "मोसौ", "दुब्लि"),
    "kn": ("kannada", "ಎತ್ತು", "ಹೊಲ"),
    "ks": ("kashmiri", "داند", "کھاہ"),
    "kok": ("konkani", "पाडो", "शेत"),
    "ml": ("malayalam", "കാള", "വയൽ"),
    "mni": ("manipuri", "ষন", "লৌ"),
    "ne": ("nepali", "गोरु", "बारी"),
    "or": ("oriya", "ବଳଦ", "ଖେତ"),
    "pa": ("punjabi", "ਬਲਦ", "ਖੇਤ"),
    "sa": ("sanskrit", "वृषभः", "क्षेत्रम्"),
    "ta": ("tamil", "எருது", "வயல்"),
    "te": ("telugu", "ఎద్దు", "పొలం"),
    "ur": ("urdu", "بیل", "کھیت"),
}


def _sha256(text):
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def _git_blob(text):
    data = text.encode()
    return "git-blob:" + hashlib.sha1(f"blob {len(data)}\0".encode() + data).hexdigest()


def _members(files):
    hashed = [name for name in sorted(files) if not name.endswith(".exc")]
    return "members-" + _sha256("".join(files[name] for name in hashed))


def write_mirror(folder):
    """Fills a mirror, and gives the list of sources that goes with it."""
    groups = {
        "hi": (HINDI, _sha256),
        "hi-full": (OPTIONAL, _git_blob),
        "gu": ({"tbl_all_words_guj.csv": mini.WORD_TABLE}, _sha256),
        "en": ({"wordnet.zip": mini.PRINCETON, "semcor.zip": mini.SEMCOR}, _members),
    }
    for code, words in LINKED.items():
        groups[code] = {f"english-hindi-{words[0]}-linked.tsv": mini.linked(*words)}, _git_blob
    listed = {}
    for group, (files, checksum) in groups.items():
        packed = {name: mini.zipped(c) if group == "en" else c for name, c in files.items()}
        mini.write(folder / group.removesuffix("-full"), packed)
        checksums = {name: checksum(content) for name, content in files.items()}
        listed[group] = [{"folder": "nowhere", "licence": f"Terms of {group}", "files": checksums}]
    return listed


class _Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        self.server.asked.append(self.path)
        data = source.read()
        output.write(data[: len(data) // 2])
        if self.server.goes_on(self.path):
            output.write(data[len(data) // 2 :])

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Halfway through each file, the server asks its `goes_on` whether to send the rest."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.asked, server.goes_on = [], lambda path: True
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _die_while_saving():
    import numpy as np

    save, calls = np.save, count()
    np.save = lambda *args, **options: save(*args, **options) if next(calls) < 9 else os._exit(9)


if __name__ == "__main__":
    from padartha.apps.cli import main

    listed = json.loads(Path(sys.argv.pop(1)).read_bytes())
    sources._groups = lambda: listed
    if os.environ.get("DIE_WHILE_SAVING"):
        _die_while_saving()
    main()
