import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import padartha
from corpora import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """No test sees the user's models, and none can download from a public address."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PADARTHA_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PADARTHA_MIRROR", str(tmp_path_factory.mktemp("mirror")))
        yield


@pytest.fixture(scope="session")
def core():
    return padartha.load("hi-core")


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("needs the real data; set PADARTHA_DATA to its folder")
    return DATA


@pytest.fixture(scope="session")
def downloaded(data, tmp_path_factory):
    """Gives the folder of a real model, which is built once for all test processes."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def download(name) -> Path:
        with FileLock(shared / f"{name}.lock"), pytest.MonkeyPatch.context() as patch:
            patch.setenv("PADARTHA_HOME", str(shared / f"real-{name}"))
            patch.setenv("PADARTHA_MIRROR", str(data / "mirror"))
            return padartha.download(name)

    return download


@pytest.fixture(scope="session")
def hindi(downloaded):
    return padartha.load(downloaded("hi"))
