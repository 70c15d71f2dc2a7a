"""The files that each model is built from. This is the only module that uses the network."""

import hashlib
import os
import tomllib
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any
lazy from http.client import HTTPException
lazy from urllib.request import urlopen

from padartha.errors import ModelError
from padartha.files import ZIP_ERRORS, whole_file
from padartha.progress import track

_FULL = "hi-full"
_TIMEOUT = 60
_MAX_BYTES = 200_000_000
_PIECE = 1 << 16


@dataclass(frozen=True)
class Source:
    group: str
    name: str
    url: str
    checksum: str
    licence: str


@cache
def _groups() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads(Path(__file__).with_name("sources.toml").read_text("utf-8"))


def downloadable() -> list[str]:
    return [group for group in _groups() if group != _FULL]


def sources_of(model: str, full: bool = False) -> list[Source]:
    """Hindi borrows English glosses and counts, and other Indian languages build on Hindi."""
    groups = ["en"] if model == "en" else dict.fromkeys([model, "hi", *[_FULL] * full, "en"])
    return [
        Source(
            group.removesuffix("-full"),
            name,
            f"{place['folder']}/{name}",
            checksum,
            place["licence"],
        )
        for group in groups
        for place in _groups()[group]
        for name, checksum in place["files"].items()
        # The English wordnet holds SemCor's counts, which is all that the others need of it.
        if name != "semcor.zip" or model == "en"
    ]


def licences_of(sources: Iterable[Source]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(source.licence for source in sources))


def fetch(source: Source, cache_folder: Path) -> Path:
    """A local copy whose checksum is right: from the mirror, the cache or the public address."""
    mirror = os.environ.get("PADARTHA_MIRROR", "")
    if mirror and "://" not in mirror:
        path = Path(mirror).expanduser() / source.group / source.name
        if not path.is_file():
            raise ModelError(f"The mirror has no {path}. Put a copy of {source.url} there.")
        return _verified(path, source, str(path))
    path = cache_folder / source.group / source.name
    if path.is_file() and checksum_matches(path, source.checksum):
        return path
    url = f"{mirror.rstrip('/')}/{source.group}/{source.name}" if mirror else source.url
    path.parent.mkdir(parents=True, exist_ok=True)
    _download(url, path)
    return _verified(path, source, url)


def _download(url: str, path: Path) -> None:

    with whole_file(path) as file:
        try:
            with urlopen(url, timeout=_TIMEOUT) as response:
                size = int(response.headers.get("Content-Length", 0))
                pieces = -(-size // _PIECE) or None
                for piece in track(iter(partial(response.read, _PIECE), b""), path.name, pieces):
                    file.write(piece)
                    if file.tell() > _MAX_BYTES:
                        raise ValueError("it is far larger than it should be")
                if file.tell() < size:
                    raise ValueError("the transfer broke off")
        except (OSError, HTTPException, ValueError) as error:
            raise ModelError(
                f"Cannot download {url}: {error}. Check the connection, or set PADARTHA_MIRROR."
            ) from None


def _verified(path: Path, source: Source, origin: str) -> Path:
    if not checksum_matches(path, source.checksum):
        raise ModelError(
            f"{origin} fails its checksum: it is damaged, or another version. Get it again."
        )
    return path


def checksum_matches(path: Path, checksum: str) -> bool:
    kind, _, expected = checksum.partition(":")
    if kind == "git-blob":
        data = path.read_bytes()
        return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest() == expected
    if kind == "sha256":
        return hashlib.sha256(path.read_bytes()).hexdigest() == expected
    # An archive is known by its data files, however it was packed.
    digest = hashlib.sha256()
    try:
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if PurePosixPath(name).name.startswith(("data.", "index.", "br-")):
                    digest.update(archive.read(name))
    except ZIP_ERRORS:
        return False
    return digest.hexdigest() == expected
