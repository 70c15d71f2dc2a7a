"""Reading text from files, and writing files and folders that appear only when whole."""

import gzip
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import StringIO
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, cast

import webencodings

from padartha.errors import InputError

type PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"
MAX_LINE = 1_000_000
# What a damaged or encrypted archive raises.
ZIP_ERRORS = zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError
_READ_SIZE = 1 << 16
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document (.docx, .xlsx, .odt)",
    b"\xd0\xcf\x11\xe0": "an old office document (.doc, .xls)",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "gzip data without a name that ends in .gz",
}


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_text(path: PathLike) -> Iterator[str]:
    """Stream a file as text, line ends untouched. `-` is standard input."""
    name = display_name(path)
    try:
        with ExitStack() as stack:
            opener = gzip.open if name.lower().endswith(".gz") else open
            stream = (
                sys.stdin.buffer
                if path == STANDARD_INPUT
                else stack.enter_context(opener(path, "rb"))
            )
            yield from decode(iter(partial(stream.read, _READ_SIZE), b""), name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {name}: {getattr(error, 'strerror', 0) or error}.") from None


def decode(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    """Bytes as text: UTF-8, or UTF-16 with a byte order mark."""
    advice = "Save it as plain text in UTF-8."
    opening = next(chunks, b"")
    for signature, kind in _NOT_TEXT.items():
        if opening.startswith(signature):
            raise InputError(f"{name} is {kind}, not text. {advice}")
    try:
        for text in webencodings.iter_decode(chain([opening], chunks), "utf-8", "strict")[0]:
            if "\0" in text:
                raise InputError(
                    f"{name} has NUL bytes: it is binary, or unmarked UTF-16. {advice}"
                )
            yield text
    except UnicodeDecodeError as error:
        byte = error.object[error.start]
        raise InputError(
            f"{name} is not valid {error.encoding.upper()} (at byte 0x{byte:02x}). {advice}"
        ) from None


def split_lines(chunks: Iterable[str], name: str) -> Iterator[str]:
    """Lines with their ends, which may be LF, CRLF or CR."""
    rest = ""
    for chunk in chunks:
        # Files that were joined end to end keep their byte order marks.
        text = (rest + chunk).replace("\n\ufeff", "\n")
        *lines, rest = StringIO(text, newline="").readlines() or [""]
        yield from lines
        if len(rest) > MAX_LINE:
            raise InputError(
                f"{name} has a line of over {MAX_LINE:,} characters. Check its format."
            )
    if rest:
        yield rest


def read_lines(path: PathLike) -> Iterator[str]:
    """Lines without their ends."""
    return (line.rstrip("\r\n") for line in split_lines(read_text(path), display_name(path)))


def files_under(path: PathLike) -> list[Path]:
    """A file itself, or the visible files at any depth of a folder, in name order."""
    root = Path(path)
    if not root.is_dir():
        return [root]
    return sorted(f for f in root.rglob("*") if f.is_file() and is_visible(f.relative_to(root)))


def is_visible(path: PurePath) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in path.parts)


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Report the system's errors as a failure to write this path."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


def _partial_name(target: Path) -> Path:
    return target.with_name(f".{target.name[:64]}.{os.urandom(4).hex()}.partial")


@contextmanager
def whole_file(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a file under another name and rename it at the end. `.gz` is compressed."""
    # A device or pipe cannot be replaced, and has nothing to lose.
    in_place = os.path.exists(path) and not os.path.isfile(path)
    target = Path(path if in_place else os.path.realpath(path))
    draft = target if in_place else _partial_name(target)
    try:
        with writing(path):
            with open(draft, "wb") as stream:
                if os.fspath(path).lower().endswith(".gz"):
                    with gzip.GzipFile("", "wb", 4, stream, mtime=0) as compressed:
                        yield cast(IO[bytes], compressed)
                else:
                    yield stream
            if not in_place:
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
    finally:
        if not in_place and os.path.exists(draft):
            draft.unlink()


def refuse_existing(path: PathLike) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name, or remove it first.")


@contextmanager
def whole_folder(path: PathLike) -> Iterator[Path]:
    """Fill a new folder under another name and rename it at the end."""
    refuse_existing(path)
    draft = _partial_name(Path(path))
    try:
        with writing(path):
            draft.mkdir(parents=True)
            yield draft
            draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def replacing_folder(path: PathLike) -> Iterator[Path]:
    """A name to build a folder under. It then takes the place of any folder at `path`."""
    new, old = _partial_name(Path(path)), _partial_name(Path(path))
    try:
        with writing(path):
            yield new
            if os.path.lexists(path):
                Path(path).rename(old)
            new.rename(path)
    finally:
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
