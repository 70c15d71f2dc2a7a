"""Tagging files, folders and streams into any output format."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import batched, chain
from pathlib import Path
from typing import IO, Any

from padartha import files
from padartha.api.loading import ModelLike, Paths, as_paths, load, reloaded
from padartha.catalog.store import open_model
from padartha.errors import InputError
from padartha.files import PathLike
from padartha.formats import OUTPUT_FORMATS
from padartha.formats.reading import Input, corpus_files, open_inputs
from padartha.formats.writer import Extras, Writer, number_sentences
from padartha.formats.writing import make_writer
from padartha.labels import Labels
from padartha.model import Model
from padartha.parallel import ordered_map
from padartha.progress import notices, track
from padartha.tagger import Tagger
from padartha.text.passages import MAX_CHARACTERS, Passage
lazy from padartha.multidict import MultiDict

_PASSAGES_PER_SHARD = 2
_RUN_FILE = ".padartha-run.json"
# Whether it ends an input, and its passages before and after tagging.
type _Shard = tuple[bool, tuple[Passage, ...]]
_Result = tuple[bool, Sequence[bytes | Labels]]


@dataclass(frozen=True)
class _Job:
    """Tags and renders shards. It is all that a worker needs."""

    tagger: Tagger
    to: str
    candidates: bool
    explain: bool
    other: Model | None

    @cached_property
    def writer(self) -> Writer:
        counterpart = None
        if self.other:
            counterpart = MultiDict(self.tagger.model, self.other).counterpart
        return make_writer(
            self.to, self.tagger.labeller, Extras(self.candidates, self.explain, counterpart)
        )

    def label(self, shard: _Shard) -> tuple[bool, list[Labels]]:
        is_last, passages = shard
        return is_last, list(map(self.tagger.label, passages))

    def __call__(self, shard: _Shard) -> _Result:
        is_last, labelled = self.label(shard)
        return is_last, list(map(self.writer.render, labelled))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self.tagger, self.to, self.candidates, self.explain, self.other)


def tag(
    inputs: Paths | None = None,
    output: PathLike | IO[bytes] | None = None,
    *,
    text: str | None = None,
    model: ModelLike | Tagger | None = None,
    input_format: str | None = None,
    to: str | None = None,
    candidates: bool = False,
    explain: bool = False,
    translate: ModelLike | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    batch_size: int = MAX_CHARACTERS,
    **options: Any,
) -> None:
    """Tag files, or `text`, or else standard input, to a file, a stream or standard output.

    Where one folder is tagged into another, files that an earlier run finished are skipped.
    `options` are those of `load`.
    """
    paths = as_paths(inputs)
    if paths and text is not None:
        raise InputError("Give files or --text, not both. Put quotation marks around a text.")
    target = Path(output) if isinstance(output, str | os.PathLike) else None
    to = to or format_of_name(target) or "tsv"
    if target:
        read = paths or [files.STANDARD_INPUT] * (text is None)
        _refuse_overlap([*read, *as_paths(options.get("lexicon"))], target)
    if text is not None:
        sources = iter([Input.of("--text", [text], input_format)])
    else:
        sources = open_inputs(paths or [files.STANDARD_INPUT], input_format)
    first = next(sources, None)
    if first is None:
        raise InputError("There are no files to read.")
    sample = first.sample()
    if isinstance(model, Tagger):
        tagger = reloaded(model, **options)
    else:
        tagger = load(model, sample=sample, **options)
        if model is None and to != "table":
            notices.info("Model: %s", tagger.model.name)
    other = None if translate is None else open_model(translate)
    if scheduler:
        tagger, other = (
            Tagger(tagger.model.in_memory(), tagger.options),
            other and other.in_memory(),
        )
    run = _Run(_Job(tagger, to, candidates, explain, other), jobs, scheduler, batch_size)

    if target and (target.is_dir() or _is_folder_job(paths, output)):
        _tag_into_folder(run, paths, target, input_format)
        return
    results = run.results(chain([first], sources))
    if isinstance(output, str | os.PathLike):
        with files.whole_file(output) as stream:
            run.write(results, stream)
    else:
        run.write(results, output or sys.stdout.buffer)


def format_of_name(path: Path | None) -> str | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:] if path else ""
    if suffix in ("json", "csv", "xlsx", "xml"):
        raise InputError(
            f"Padartha does not write .{suffix}. Name the file .tsv or .jsonl, or give --to."
        )
    return suffix if suffix in OUTPUT_FORMATS else None


def _is_folder_job(paths: list[PathLike], output: Any) -> bool:
    named_as_folder = str(output).endswith(("/", os.sep)) or not Path(output).suffix
    return (
        named_as_folder
        and not os.path.exists(output)
        and len(paths) == 1
        and os.path.isdir(paths[0])
    )


def _refuse_overlap(paths: list[PathLike], target: Path) -> None:
    for path in paths:
        # Standard input, descriptor 0, may have been redirected from the output file.
        source = 0 if path == files.STANDARD_INPUT else path
        same = all(map(os.path.isfile, (source, target))) and os.path.samefile(source, target)
        if same or Path(os.path.realpath(target)).is_relative_to(os.path.realpath(path)):
            raise InputError(
                f"The output {target} is, or lies in, the input ({files.display_name(path)}). "
                "Choose another name."
            )


@dataclass(frozen=True)
class _Run:
    job: _Job
    jobs: int
    scheduler: str | None
    batch_size: int

    def results(self, sources: Iterable[Input]) -> Iterator[_Result]:
        # Alone, we render only when a passage's sentence numbers are known, which saves a pass.
        job: Callable[[_Shard], _Result] = self.job.label if self._is_alone else self.job
        return ordered_map(job, self._shards(sources), self.jobs, self.scheduler)

    @property
    def _is_alone(self) -> bool:
        return self.jobs == 1 and not self.scheduler

    def _shards(self, sources: Iterable[Input]) -> Iterator[_Shard]:
        tagger = self.job.tagger
        per_shard = 1 if self._is_alone else _PASSAGES_PER_SHARD
        for source in sources:
            source.check_language(tagger.check_language)
            groups = batched(source.passages(tagger.options.wrapped, self.batch_size), per_shard)
            group = next(groups, ())
            for following in groups:
                yield False, group
                group = following
            yield True, group

    def write(self, results: Iterable[_Result], stream: IO[bytes]) -> None:
        # The header waits for the first result, so that bad input leaves no output at all.
        header, sentences = self.job.writer.header(), 0
        for _, blocks in results:
            stream.write(header)
            header = b""
            for block in blocks:
                if isinstance(block, bytes):
                    numbered, sentences = number_sentences(block, sentences)
                else:
                    numbered, sentences = self.job.writer.render_after(block, sentences)
                stream.write(numbered)
        stream.write(self.job.writer.footer())
        stream.flush()


def _tag_into_folder(
    run: _Run, paths: list[PathLike], folder: Path, input_format: str | None
) -> None:
    if len(paths) != 1 or not os.path.isdir(paths[0]):
        raise InputError(
            f"{folder} is a folder. Give one folder as the input, or a file as the output."
        )
    # Making the writer checks the options, which must be sound before they are recorded.
    run.job.writer.header()
    _claim_folder(folder, run.job, input_format)
    sources = [Path(file) for file in corpus_files(paths[0])]
    targets = [folder / f"{source.relative_to(paths[0])}.{run.job.to}" for source in sources]
    # An output exists only once it is whole.
    waiting = [
        (source, target)
        for source, target in zip(sources, targets, strict=True)
        if not target.exists() or target.stat().st_mtime_ns < source.stat().st_mtime_ns
    ]
    if len(waiting) < len(sources):
        notices.info(
            "%d of %d files are already tagged.", len(sources) - len(waiting), len(sources)
        )
    results = run.results(Input.of(str(s), files.read_text(s), input_format) for s, _ in waiting)
    for _, target in track(waiting, "Tagging", len(waiting)):
        with files.writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
        with files.whole_file(target) as stream:
            run.write(_through_last(results), stream)


def _through_last(results: Iterator[_Result]) -> Iterator[_Result]:
    for result in results:
        yield result
        if result[0]:
            return


def _claim_folder(folder: Path, job: _Job, input_format: str | None) -> None:
    """A run goes on only with the settings that it began with."""
    settings = {
        "model": job.tagger.model.fingerprint,
        "other": job.other and job.other.fingerprint,
        "output": [job.to, job.candidates, job.explain, input_format],
        **asdict(job.tagger.options),
    }
    record, written = folder / _RUN_FILE, json.dumps(settings).encode()
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if record.read_bytes() != written if record.exists() else files.files_under(folder):
            raise InputError(
                f"{folder} holds other files, or a run with another model or other options. "
                "Choose a new folder."
            )
        for leftover in folder.rglob(".*.partial"):
            leftover.unlink()
    with files.whole_file(record) as stream:
        stream.write(written)
