"""The review database: texts, and a person's answers about them, in one SQLite file.

An answer names characters and a sense id, so it outlives any model and any tokeniser.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from padartha.errors import InputError
from padartha.files import PathLike

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Pdth")
_SIGNATURE = b"SQLite format 3\0"
_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, format TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE, content TEXT NOT NULL
);
CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE answers (
    batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    text INTEGER NOT NULL REFERENCES texts,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    lemma TEXT NOT NULL, pos TEXT NOT NULL, sense TEXT NOT NULL
);
CREATE INDEX answers_by_batch ON answers (batch);
COMMIT;
"""
_ANSWERS = "SELECT text, start, end, lemma, pos, sense FROM answers"


class Text(NamedTuple):
    name: str
    format: str  # text or conllu
    content: str


class Answer(NamedTuple):
    text: int
    start: int
    end: int
    lemma: str
    pos: str
    sense: str  # an id, or NO_SENSE


class Revision(NamedTuple):
    """Ids are never reused and only the last batch is undone, so this fixes the contents."""

    texts: tuple[int, ...]
    last_batch: int | None


class Store:
    """Thread-safe. A method that writes returns only when its change is on disk."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).absolute()
        self._lock = threading.Lock()
        _check_header(self.path)
        with self._reporting():
            self._db = sqlite3.connect(self.path, check_same_thread=False)
        try:
            self._prepare()
        except InputError:
            self._db.close()
            raise

    def _prepare(self) -> None:
        with self._transaction() as db:
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
            )
            if not db.execute("PRAGMA application_id").fetchone()[0]:
                db.executescript(_SCHEMA)
            if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it fails SQLite's check")
        self.revision()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def facts(self) -> dict[str, str]:
        with self._transaction() as db:
            return dict(db.execute("SELECT name, value FROM facts"))

    def record(self, **facts: str) -> None:
        with self._transaction() as db:
            db.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())

    def revision(self) -> Revision:
        with self._transaction() as db:
            texts = tuple(row[0] for row in db.execute("SELECT id FROM texts ORDER BY id"))
            return Revision(texts, db.execute("SELECT max(id) FROM batches").fetchone()[0])

    def find_text(self, text: Text) -> int | None:
        with self._transaction() as db:
            row = db.execute("SELECT id FROM texts WHERE digest = ?", [_digest(text)]).fetchone()
        return int(row[0]) if row else None

    def add_texts(self, texts: Iterable[Text]) -> None:
        """All or none. A text that is there already is not added again."""
        with self._transaction() as db:
            db.executemany(
                "INSERT OR IGNORE INTO texts (name, format, content, digest) VALUES (?, ?, ?, ?)",
                [(*text, _digest(text)) for text in texts],
            )

    def text(self, number: int) -> Text:
        with self._transaction() as db:
            query = "SELECT name, format, content FROM texts WHERE id = ?"
            row = db.execute(query, [number]).fetchone()
        if row is None:
            raise InputError(f"The corpus has no text {number}. Reload the page.")
        return Text(*row)

    def remove_text(self, number: int) -> None:
        name = self.text(number).name
        with self._transaction() as db:
            if db.execute("SELECT 1 FROM answers WHERE text = ?", [number]).fetchone():
                raise InputError(f"{name} has answers, which would be lost. Undo them first.")
            db.execute("DELETE FROM texts WHERE id = ?", [number])

    def add_answers(self, answers: Sequence[Answer]) -> int:
        """Save one batch, and return its number."""
        with self._transaction() as db:
            batch = db.execute("INSERT INTO batches DEFAULT VALUES").lastrowid or 0
            rows = [(batch, *answer) for answer in answers]
            db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        return batch

    def answers(self) -> list[Answer]:
        """Oldest first. A later answer for a word replaces an earlier one."""
        with self._transaction() as db:
            return list(map(Answer._make, db.execute(f"{_ANSWERS} ORDER BY batch, rowid")))

    def undo(self) -> list[Answer]:
        """Remove the last batch, and return its answers."""
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            last = db.execute("SELECT max(id) FROM batches").fetchone()
            undone = list(map(Answer._make, db.execute(f"{_ANSWERS} WHERE batch = ?", last)))
            db.execute("DELETE FROM batches WHERE id = ?", last)
        return undone

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._reporting(), self._db:
            yield self._db

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, sqlite3.IntegrityError) as error:
            raise InputError(
                f"Cannot use the database {self.path}: {error}. Check that its folder exists, can "
                "be written to and has room, and that no other program is changing it."
            ) from None
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"The database {self.path} is damaged: {error}. "
                "Restore a copy, or name a new file with --database."
            ) from None


def _digest(text: Text) -> str:
    return sha256(text.content.encode()).hexdigest()


def _check_header(path: Path) -> None:
    """Read as bytes, because SQLite may write to a file on opening it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Name another file with --database."
        ) from None
    if not header:
        return
    if not header.startswith(_SIGNATURE) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise InputError(f"{path} is not a review database. Name another file with --database.")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise InputError(
            f"{path} is in review format {version}, and this Padartha reads format {FORMAT}. "
            "Upgrade Padartha."
        )
