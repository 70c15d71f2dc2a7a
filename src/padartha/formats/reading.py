"""Opening inputs: files, folders and archives, in a format that is given or recognised."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePath

from padartha import files
from padartha.errors import InputError
from padartha.files import PathLike
from padartha.formats import INPUT_FORMATS, cfilt
from padartha.formats.conllu import read_conllu
from padartha.formats.keys import read_keys
from padartha.formats.xml import read_semcor, read_semeval
from padartha.text import passages
from padartha.text.detection import OPENING
from padartha.text.passages import GivenSentence, Passage

_ANY_END = r"(?:\r\n?|\n)"
_SIGNS = {
    "semcor": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<contextfile\b"),
    "semeval": re.compile(r"(?s)\s*(?:<[?!].*?)?<corpus\b"),
    "conllu": re.compile(rf"(?:\s*+#[^\r\n]*+{_ANY_END})*+\s*+1(?:-\d+)?(?:\t[^\t\r\n]*+){{7}}"),
    "cfilt": re.compile(r"\s*(?:ctx_\S{1,50}\s+)?\S{1,200}#[^#\s]*#[A-Za-z]*#w\d+#"),
}
_OUR_OUTPUT = re.compile(r'sentence\tstart\ttext\tlemma\t|\{"text":".*?","start":\d+,"model":')
_XML_MARKUP = re.compile(r"<[^>]*>?")
_MARKUP = {
    "conllu": re.compile(r"(?m)(?:^|(?<=\r))(?:#[^\r\n]*|[\d.-]+\t)|\t[^\r\n]*"),
    "cfilt": re.compile(r"ctx_\S+|#\S*"),
    "semeval": _XML_MARKUP,
    "semcor": _XML_MARKUP,
}
_NOT_CORPUS = re.compile(r"(?i)(readme|licen[cs]e)\b|.*\.(key(\.txt)?(\.gz)?|dtd)$")


@dataclass
class Input:
    """One stream of text. It can be read once."""

    name: str
    format: str
    opening: str
    _chunks: Iterator[str]
    _keys: Path | None = None

    @classmethod
    def of(
        cls, name: str, chunks: Iterable[str], given_format: str | None, keys: Path | None = None
    ) -> Input:
        if given_format not in (None, *INPUT_FORMATS):
            raise InputError(
                f'There is no input format "{given_format}". '
                f"Choose from: {', '.join(INPUT_FORMATS)}."
            )
        chunks, opening = iter(chunks), ""
        while len(opening) < OPENING and (chunk := next(chunks, None)) is not None:
            opening += chunk
        if given_format is None and _OUR_OUTPUT.match(opening):
            raise InputError(
                f"{name} is Padartha's own tsv or jsonl, which it does not read. Give the original "
                "text, or use --to conllu for output that can be read again."
            )
        by_name = "conllu" if re.search(r"\.conll[ux]?(\.gz)?$", name) else "text"
        found = next(
            (kind for kind, sign in _SIGNS.items() if sign.match(opening, 0, OPENING)), by_name
        )
        return cls(name, given_format or found, opening[:OPENING], chain([opening], chunks), keys)

    def sample(self) -> str:
        """The words of the opening, without their markup."""
        return (
            _MARKUP[self.format].sub(" ", self.opening) if self.format in _MARKUP else self.opening
        )

    def check_language(self, check: Callable[[str], None]) -> None:
        try:
            check(self.sample())
        except InputError as error:
            raise InputError(f"In {self.name}: {error}") from None

    def sentences(self) -> Iterator[GivenSentence]:
        if self.format == "text":
            raise InputError(
                f"{self.name} is plain text, with no marked senses. "
                f"Give one of: {', '.join(INPUT_FORMATS[1:])}."
            )
        if self.format == "semeval":
            keys = read_keys(files.read_lines(self._keys)) if self._keys else {}
            return read_semeval(self._chunks, self.name, keys)
        if self.format == "semcor":
            return read_semcor(self._chunks, self.name)
        read = read_conllu if self.format == "conllu" else cfilt.read_cfilt
        return read(files.split_lines(self._chunks, self.name), self.name)

    def passages(
        self, wrapped: bool = False, size: int = passages.MAX_CHARACTERS
    ) -> Iterator[Passage]:
        """`size` is in characters, of which a word is taken to have eight."""
        if self.format == "text":
            return passages.cut_text(self._chunks, wrapped, size)
        return passages.group_sentences(self.sentences(), min(size // 8, passages.MAX_WORDS))


def open_inputs(
    paths: Iterable[PathLike], given_format: str | None = None, keys: PathLike | None = None
) -> Iterator[Input]:
    """Each file in turn. A folder or zip archive stands for its files, less licences."""
    for path in paths:
        if str(path).lower().endswith(".zip") and zipfile.is_zipfile(path):
            yield from _archive_inputs(path, given_format)
            continue
        for file in corpus_files(path):
            key_file = Path(keys) if keys else _keys_beside(Path(file))
            yield Input.of(files.display_name(file), files.read_text(file), given_format, key_file)


def corpus_files(path: PathLike) -> list[PathLike]:
    if not Path(path).is_dir():
        return [path]
    found = [file for file in files.files_under(path) if not _NOT_CORPUS.match(file.name)]
    if not found:
        raise InputError(f"The folder {path} has no files to read.")
    return list(found)


def _archive_inputs(path: PathLike, given_format: str | None) -> Iterator[Input]:
    def read(name: str) -> Iterator[bytes]:
        try:
            with archive.open(name) as stream:
                yield from iter(partial(stream.read, OPENING), b"")
        except files.ZIP_ERRORS as error:
            raise InputError(f"Cannot read {name} in {path}: {error}.") from None

    try:
        archive = zipfile.ZipFile(path)
    except files.ZIP_ERRORS as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    for name in sorted(archive.namelist()):
        if (
            not name.endswith("/")
            and files.is_visible(PurePath(name))
            and not _NOT_CORPUS.match(PurePath(name).name)
        ):
            yield Input.of(
                f"{path}:{name}", files.decode(read(name), f"{path}:{name}"), given_format
            )


def _keys_beside(path: Path) -> Path | None:
    """`ALL.data.xml` goes with `ALL.gold.key.txt`, and `dev.xml` with `dev.key.txt`."""
    stem = path.name.removesuffix(".gz").removesuffix(".xml")
    names = (stem.removesuffix(".data") + ".gold.key.txt", stem + ".key.txt", stem + ".key")
    return next((path.parent / name for name in names if os.path.isfile(path.parent / name)), None)
