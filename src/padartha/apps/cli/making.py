"""The commands that make models: `download`, `import`, `train` and `project`."""

from typing import Any

import click

import padartha
from padartha.apps.cli import options
from padartha.methods import TRAINED_METHODS


@click.command()
@click.argument("name")
@click.option("--full", is_flag=True, help="Add the Hindi noun glosses and sense order.")
@click.option("--force", is_flag=True, help="Build it again, even if it is installed.")
def download(name: str, full: bool, force: bool) -> None:
    """Fetch and build a model. `padartha models` lists the names."""
    padartha.download(name, full=full, force=force)


@click.command("import")
@click.argument("source")
@click.option("--language", "-l", required=True, metavar="CODE", help="Such as hi, mr or it.")
@options.new_model
def import_wordnet(source: str, language: str, output: str) -> None:
    """Build a model from your own wordnet: a file, or a folder that holds its files."""
    padartha.import_wordnet(source, language, output)


@click.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option(
    "--base",
    metavar="NAME|DIR",
    help="The model to build on. By default, the text's language chooses.",
)
@click.option("--method", type=click.Choice(TRAINED_METHODS), default="context", show_default=True)
@options.new_model
@click.option("--raw", is_flag=True, help="Ignore any marked senses.")
@click.option(
    "--template",
    type=int,
    default=1,
    show_default=True,
    help="fscl, hscl: 1 is lemmas; 2 adds parts of speech.",
)
@click.option(
    "--window", type=int, default=10, show_default=True, help="fscl, hscl: words on each side."
)
@click.option(
    "--scoring",
    type=click.Choice(["siblings", "level"]),
    default="siblings",
    show_default=True,
    help="hscl: how a word's nodes are scored.",
)
@click.option("--hypernyms", is_flag=True, help="Use the hypernym tree as the categories.")
@options.reading
@options.wrapped
@options.scaling
def train(corpus: tuple[str, ...], output: str, **settings: Any) -> None:
    """Learn from raw or sense-marked text."""
    padartha.train(corpus, output, **settings)


@click.command()
@click.option(
    "--source", required=True, metavar="NAME|DIR", help="The model whose parameters travel."
)
@click.option("--target", required=True, metavar="NAME|DIR", help="The model that has the words.")
@options.new_model
@click.option("--links", metavar="FILE", help="Word cross-links; the rest are inferred.")
@click.option(
    "--parallel",
    nargs=2,
    metavar="SOURCE_TEXT TARGET_TEXT",
    help="Text aligned by line, to infer links from.",
)
def project(**settings: Any) -> None:
    """Carry a model's parameters into another language."""
    padartha.project(**settings)


COMMANDS = (download, import_wordnet, train, project)
