"""Fetching and building a named model, safely beside other processes."""

import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from padartha.catalog import store
from padartha.catalog.recipes import build_named
from padartha.catalog.sources import downloadable, fetch, licences_of, sources_of
from padartha.errors import InputError, ModelError
from padartha.files import replacing_folder
from padartha.model import Model
from padartha.progress import notices, track


def download(name: str, *, full: bool = False, force: bool = False) -> Path:
    """Install a model and return its folder. `full` adds the Hindi noun glosses and sense order."""
    if name == store.CORE:
        notices.info("%s is built in, and needs no download.", name)
        return store.BUILT_IN / name
    if name not in downloadable():
        raise InputError(
            f'There is no model "{name}" to download. Choose from: {", ".join(downloadable())}.'
        )
    if full and name == "en":
        raise InputError(
            "--full adds files of the Hindi WordNet, which the English model does not use."
        )
    home = store.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        # One lock for the whole folder, as models share their downloads.
        lock = FileLock(home / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            notices.info("Waiting for another download to finish.")
            lock.acquire()
        try:
            return _install(name, home, full, force)
        finally:
            lock.release()
    except OSError as error:
        raise ModelError(
            f"Cannot write in {home}: {error.strerror or error}. Set PADARTHA_HOME."
        ) from None


def _is_current(folder: Path, full: bool) -> bool:
    try:
        return Model.open(folder).manifest.get("full", False) or not full
    except ModelError:
        return False


def _install(name: str, home: Path, full: bool, force: bool) -> Path:
    folder = home / name
    if not force and _is_current(folder, full):
        notices.info("%s is already installed in %s. --force builds it again.", name, folder)
        return folder
    if folder.exists() and not (any(folder.glob("*.npy")) or not any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not a model. Move it away first.")
    sources = sources_of(name, full)
    notices.info("%s is built from other people's work, under these licences:", name)
    for licence in licences_of(sources):
        notices.info("  %s", licence)
    paths = {
        s.name: fetch(s, home / ".downloads") for s in track(sources, "Fetching", len(sources))
    }
    model = build_named(name, paths, paths[sources[0].name])
    credited = [
        {"name": s.name, "url": s.url, "checksum": s.checksum, "licence": s.licence}
        for s in sources
    ]
    # Whatever is unfinished here was left by a download that was killed.
    for leftover in home.glob(f".*{name}.*.partial"):
        shutil.rmtree(leftover, ignore_errors=True)
    for leftover in home.glob(".downloads/*/.*.partial"):
        leftover.unlink()
    with replacing_folder(folder) as draft:
        model.with_facts(name=name, sources=credited + model.manifest["sources"], full=full).save(
            draft
        )
    notices.info("Installed %s in %s.", name, folder)
    return folder
