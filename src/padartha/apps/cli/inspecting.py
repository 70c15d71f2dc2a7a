"""The commands that report: `lookup`, `models`, `evaluate`, `compare` and `dictionary`."""

import sys
from contextlib import nullcontext
from dataclasses import asdict
from typing import Any

import click

import padartha
from padartha.apps.cli import options
from padartha.errors import InputError
from padartha.languages import known_languages
from padartha.methods import METHODS
lazy from padartha.api.lookup import Entry
lazy from padartha.files import whole_file
lazy from padartha.formats.tsv import cell
lazy from padartha.methods.collocates.inspection import Association
lazy from padartha.multidict import Translation


@click.command()
@click.argument("word", required=False, callback=options.as_utf8)
@options.model
@click.option(
    "--feature",
    is_flag=True,
    help="Show the categories that WORD has taught fscl or hscl to expect.",
)
@click.option(
    "--category", metavar="NAME|ID", help="Show the features that most predict this category."
)
@click.option("--categories", is_flag=True, help="List the model's categories.")
@click.option("--method", type=click.Choice(["fscl", "hscl"]), help="Whose features to show.")
@options.lexicon
@options.wx
@options.as_json
def lookup(
    word: str | None, model: str | None, feature: bool, category: str | None, categories: bool,
    method: str | None, as_json: bool, **settings: Any,
) -> None:  # fmt: skip
    """Show a word's senses, categories and counterparts. WORD may be inflected, or a sense id."""
    if categories:
        tree = padartha.categories(model)
        return (
            options.echo_json(tree)
            if as_json
            else options.echo_table([[n, "/".join(p)] for n, p in tree.items()])
        )
    if not word and not category:
        raise click.UsageError("Give a word, --category or --categories.")
    found: Any
    if word and not feature:
        found = padartha.lookup(word, model, **settings)
    elif model is None:
        raise click.UsageError("Name a model that was trained with fscl or hscl, with --model.")
    elif word:
        found = padartha.feature_categories(word, model, method, wx=settings["wx"])
    else:
        found = padartha.category_features(category or "", model, method)
    if not found:
        raise InputError(
            f'The model has nothing for "{word or category}". --model chooses another.'
        )
    if as_json:
        return options.echo_json(list(map(asdict, found)))
    return _show_entries(found) if word and not feature else _show_associations(found)


def _show_entries(entries: list[Entry]) -> None:
    lines = []
    for entry in entries:
        lines.append(f"{entry.lemma} ({entry.pos})")
        for number, sense in enumerate(sorted(entry.senses, key=lambda s: -s.share), 1):
            animacy = f" ({sense.animacy})" if sense.animacy else ""
            facts = {
                "category": "/".join(sense.category or ()) + animacy,
                "share": f"{sense.share:.0%}",
                "key": sense.sense_key,
                "synonyms": ", ".join(sense.synonyms),
                "example": next(iter(sense.examples), None),
                **{code: ", ".join(words) for code, words in sense.counterparts.items()},
            }
            lines.append(f"  {number}. {sense.sense or '(no synset)'}  {sense.gloss}")
            lines += [f"       {name}: {value}" for name, value in facts.items() if value]
    options.echo_table([[line] for line in lines])


def _show_associations(found: list[Association]) -> None:
    rows = [
        [
            a.feature,
            "/".join(a.category),
            f"{a.probability:.3f}",
            f"{a.lift:.1f}",
            str(a.collocates),
        ]
        for a in found
    ]
    options.echo_table([["feature", "category", "probability", "lift", "collocates"], *rows])


@click.command()
@options.as_json
def models(as_json: bool) -> None:
    """List the models, installed or not, with their licences."""
    found = padartha.list_models()
    if as_json:
        return options.echo_json(
            [asdict(m) | {"folder": m.folder and str(m.folder)} for m in found]
        )
    numbers = {
        licence: n
        for n, licence in enumerate(dict.fromkeys(x for m in found for x in m.licences), 1)
    }
    rows = [["model", "language", "state", "licences", "notes"]]
    for model in found:
        language = known_languages().get(model.language, {}).get("name", model.language)
        state = (
            "installed" if model.installed else "damaged" if model.folder else "can be downloaded"
        )
        cited = ", ".join(map(str, sorted(numbers[licence] for licence in model.licences)))
        rows.append([model.name, language, state, cited, " ".join(model.notes)])
    options.echo_table(rows)
    return click.echo(
        "\n" + "\n".join(f"{number:2}. {licence}" for licence, number in numbers.items())
    )


@click.command()
@click.argument("gold", nargs=-1)
@click.option(
    "--model", "-m", "model", multiple=True, metavar="NAME|DIR", help="Repeat it to compare models."
)
@click.option(
    "--method", multiple=True, type=click.Choice(METHODS), help="Repeat it to compare methods."
)
@click.option(
    "--k", multiple=True, type=float, help="The threshold of fscl and hscl. Repeat it for a table."
)
@options.deciding
@click.option("--lemmas", type=click.Choice(["given", "predicted"]), help="By default, both.")
@click.option("--answers", metavar="FILE", help="Score another system's keys, conllu or cfilt.")
@click.option(
    "--keys", metavar="FILE", help="The gold key file of SemEval XML, if it is not beside it."
)
@click.option("--folds", type=int, help="Train the method by cross-validation over documents.")
@click.option("--tables", is_flag=True, help="Noun categories by k and by level.")
@click.option(
    "--plot", metavar="FILE", help="Draw precision against recall, as .png, .svg or .pdf."
)
@click.option(
    "--grid", metavar="PLAN", help="Own corpus against projection, for the corpora of a plan file."
)
@options.reading
@options.as_json
def evaluate(
    gold: tuple[str, ...], model: tuple[str, ...], method: tuple[str, ...], k: tuple[float, ...],
    tables: bool, plot: str | None, grid: str | None, as_json: bool, **settings: Any,
) -> None:  # fmt: skip
    """Score a model on sense-marked GOLD files or folders, beside first sense."""
    result: Any
    if bool(grid) == bool(gold):
        raise click.UsageError("Give GOLD files, or --grid.")
    if grid:
        folds = settings.pop("folds")
        if any([model, k, tables, plot, *settings.values()]):
            raise click.UsageError("--grid goes only with --method, --folds and --json.")
        result = padartha.evaluate_grid(
            grid, method or ("iwsd", "pagerank"), 4 if folds is None else folds
        )
    elif tables or plot or max(map(len, (model, method, k))) > 1:
        if any([settings.pop("answers"), settings.pop("folds"), settings.pop("without")]):
            raise click.UsageError(
                "--answers, --folds and --without take one model and one method, with no tables."
            )
        result = padartha.evaluate_sweep(
            gold, model or [None], method or [None], *filter(None, [k]), **settings
        )
        if plot:
            result.plot(plot)
    else:
        first_method, first_k = next(iter(method), None), next(iter(k), 0)
        result = padartha.evaluate(
            gold, next(iter(model), None), method=first_method, k=first_k, **settings
        )
    return options.echo_json(result.to_dict()) if as_json else click.echo(result)


@click.command()
@click.argument("first")
@click.argument("second")
@options.as_json
def compare(first: str, second: str, as_json: bool) -> None:
    """Compare two models' sense distributions, by KL divergence and Spearman correlation."""
    result = asdict(padartha.compare(first, second))
    return (
        options.echo_json(result)
        if as_json
        else options.echo_table([[k, str(v)] for k, v in result.items()])
    )


@click.command()
@click.argument("model")
@click.argument("other")
@click.option("--output", "-o", metavar="FILE")
def dictionary(model: str, other: str, output: str | None) -> None:
    """Export a bilingual dictionary, from MODEL's words to OTHER's, as TSV."""

    rows = padartha.dictionary(model, other)
    with whole_file(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write("\t".join(Translation._fields).encode() + b"\n")
        stream.writelines(
            "\t".join(cell(str(value)) for value in row).encode() + b"\n" for row in rows
        )


COMMANDS = (lookup, models, evaluate, compare, dictionary)
