"""A real scheduler and workers on loopback. The workers cannot see any model's folder."""

import os
import socket
import subprocess
import sys
import time

import pytest
from bulk_text import paragraphs, tagged, trained, use_small_training_shards, write_corpus

import padartha
from miniature import HINDI, model_of
from padartha import parallel

distributed = pytest.importorskip("distributed")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PADARTHA")}
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        self.processes.append(
            subprocess.Popen(
                [*command, "--scheduler-file", "scheduler.json"],
                cwd=self.folder,
                env=environment | {"HOME": str(self.folder), "TMPDIR": str(self.folder)},
            )
        )

    def fill(self):
        """Start workers until there are two."""
        for _ in range(3 - sum(process.poll() is None for process in self.processes)):
            self.start("worker", "--no-nanny", "--nthreads", "2")
        self.client.wait_for_workers(2, timeout=60)

    def kill_a_worker(self):
        self.processes[-1].kill()
        self.processes[-1].wait()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    try:
        cluster.start("scheduler", "--port", "0")
        record = cluster.folder / "scheduler.json"
        while not record.exists():
            assert cluster.processes[0].poll() is None
            time.sleep(0.05)
        with distributed.Client(scheduler_file=record, set_as_default=False) as cluster.client:
            cluster.address = cluster.client.scheduler.address
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(running):
    running.fill()
    return running


@pytest.fixture
def losing_a_worker(cluster, monkeypatch):
    """A worker is killed after the third result, while more shards are under way."""
    in_order = parallel._in_order

    def interrupted(*arguments):
        for number, result in enumerate(in_order(*arguments)):
            if number == 2:
                cluster.kill_a_worker()
            yield result

    monkeypatch.setattr(parallel, "_in_order", interrupted)
    yield cluster
    assert len(cluster.client.nthreads()) == 1


def test_workers_need_no_copy_of_the_model(cluster, tmp_path, monkeypatch):
    folder = model_of(HINDI, "mr").save(tmp_path / "model").folder
    options = {"text": paragraphs(40), "model": folder, "any_language": True, "translate": folder}
    alone, on_cluster = tagged(None, **options), parallel._on_cluster

    def without_the_folder(job, *arguments):
        job.tagger.model.fingerprint, job.other.fingerprint  # noqa: B018  (maps every array)
        folder.rename(tmp_path / "elsewhere")
        return on_cluster(job, *arguments)

    monkeypatch.setattr(parallel, "_on_cluster", without_the_folder)
    assert tagged(None, scheduler=cluster.address, **options) == alone
    assert not folder.exists()


def test_a_folder_is_tagged_and_the_workers_then_let_go_of_the_model(cluster, tmp_path):
    corpus = write_corpus(tmp_path / "corpus", 3)
    padartha.tag(corpus, tmp_path / "out", model="hi-core", scheduler=cluster.address)
    assert (tmp_path / "out/02.txt.tsv").read_bytes() == tagged(corpus / "02.txt")
    assert "padartha" not in str(cluster.client.run(lambda dask_worker: list(dask_worker.plugins)))


def test_no_line_is_lost_or_doubled_when_a_worker_is_killed(losing_a_worker):
    text = paragraphs(900)
    assert tagged(None, text=text, scheduler=losing_a_worker.address) == tagged(None, text=text)


@pytest.mark.parametrize("method", ["hscl", "context"])
def test_training_is_unchanged_when_a_worker_is_killed(
    losing_a_worker, tmp_path, monkeypatch, method
):
    use_small_training_shards(monkeypatch)
    corpus = write_corpus(tmp_path / "corpus", 30)
    spread = trained(corpus, tmp_path / "dask", method=method, scheduler=losing_a_worker.address)
    assert spread == trained(corpus, tmp_path / "one", method=method)


def test_a_scheduler_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(padartha.InputError, match=f"Cannot reach .* {address}"):
            tagged(None, text="घर", scheduler=address)


def test_a_scheduler_that_is_lost_midway_is_reported(cluster, monkeypatch):
    """This comes last, as it ends the cluster."""
    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 1)
    results = parallel.ordered_map(abs, range(100), scheduler=cluster.address)
    assert next(results) == 0
    cluster.client.close()
    cluster.processes[0].kill()
    with pytest.raises(padartha.PadarthaError, match=f"Dask scheduler at {cluster.address}"):
        list(results)
