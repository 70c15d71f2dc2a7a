"""The routes. Each hands a request to the library and shapes the reply."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

from padartha import files
from padartha.api.lookup import Entry, language_sample, lookup
from padartha.apps.server import schemas
from padartha.apps.server.guard import MAX_BODY, Access, Guard
from padartha.apps.server.readers import Readers
from padartha.errors import InputError, PadarthaError
from padartha.formats.html import ASSETS
from padartha.formats.reading import Input
from padartha.formats.writer import Extras
from padartha.review.corpus import as_text
from padartha.review.exports import export
from padartha.review.session import Choice, Session
from padartha.review.state import Group
from padartha.text.passages import cut_text
from padartha.version import VERSION
from padartha.views import Span

_STATIC = Path(__file__).with_name("static")
_ABOUT = (
    f'A request is at most {MAX_BODY:,} bytes. An error is `{{"detail": "..."}}`. '
    "If the server has a token, send `Authorization: Bearer TOKEN`."
)


def make_app(session: Session, access: Access) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(
        title="Padartha", version=VERSION, description=_ABOUT, docs_url=None, redoc_url=None
    )
    app.add_middleware(Guard, access=access)
    readers = Readers(session)
    app.include_router(_tagging(readers), prefix="/api", tags=["Tagging"])
    app.include_router(_corpus(session, readers), prefix="/api", tags=["Corpus"])
    app.include_router(_review(session, readers), prefix="/api", tags=["Review"])
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/assets", StaticFiles(directory=ASSETS))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    def documentation() -> FileResponse:
        return FileResponse(_STATIC / "docs.html")

    @app.exception_handler(PadarthaError)
    def refused(_: Request, error: PadarthaError) -> Response:
        return JSONResponse({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        detail = f"{'; '.join(faults)}. /docs describes each request."
        return JSONResponse({"detail": detail.encode("utf-8", "replace").decode()}, 422)

    return app


def _tagging(readers: Readers) -> APIRouter:
    router = APIRouter()

    @router.post("/tag", response_model=schemas.Tagged)
    def tag(request: schemas.TagRequest) -> Response:
        """Tag plain text. Each sentence is what a line of `--to jsonl` holds."""
        reader = readers.choose(request.model, request.text)
        labels = (reader.label(p, request.min_confidence) for p in cut_text([request.text], False))
        extras = Extras(request.candidates, request.explain)
        return Response(reader.json(labels, extras), media_type="application/json")

    @router.get("/lookup")
    def look_up(
        word: Annotated[str, Query(max_length=200, examples=["सोने"])], model: str | None = None
    ) -> list[Entry]:
        """The senses of a word, inflected or not, or a sense id, with their counterparts."""
        reader = readers.choose(model, language_sample(word))
        return lookup(word, reader.tagger, others=reader.linked)

    @router.post("/read")
    def read(request: schemas.ReadRequest) -> schemas.Rendered:
        """Tag text in any input format, as the markup of `--to html`."""
        if len(request.text) > schemas.MAX_READ:
            raise InputError(
                f"The text has over {schemas.MAX_READ:,} characters. "
                "Add it to the corpus, where it is read a part at a time."
            )
        source = Input.of("The text", [request.text], None)
        reader = readers.choose(request.model, source.sample())
        html = reader.html.fragment(Span.whole(reader.label(p)) for p in source.passages())
        return schemas.Rendered(model=reader.labeller.model.name, html=html)

    @router.post("/decode", response_class=PlainTextResponse)
    async def decode(request: Request, name: str = "The file") -> str:
        """The text of the file whose bytes are the body: UTF-8, or UTF-16 with its mark."""
        return "".join(files.decode(iter([await request.body()]), name))

    return router


def _corpus(session: Session, readers: Readers) -> APIRouter:
    router = APIRouter()

    @router.get("/corpus")
    def corpus() -> schemas.Overview:
        """The model under review, the installed models, and the texts."""
        model = session.base.model
        texts = [
            schemas.TextInfo(id=n, name=text.name, tokens=len(text), passages=len(text.batches))
            for n, text in session.state().texts.items()
        ]
        names = list(dict.fromkeys([model.name, *readers.installed]))
        return schemas.Overview(
            model=model.name, language=model.language.code, models=names, texts=texts
        )

    @router.post("/texts")
    def add_text(new: schemas.NewText) -> schemas.Overview:
        """Add a text to the corpus, unless it is there already."""
        session.add([as_text(Input.of(new.name, [new.text], None))])
        return corpus()

    @router.get("/texts/{text}")
    def read_text(text: schemas.Number, passage: schemas.Number = 0) -> schemas.Rendered:
        """One passage of a text as markup, with the answers in place."""
        reader, labels = readers.own(), session.state().label((text, passage))
        html = reader.html.fragment([Span.whole(labels)])
        return schemas.Rendered(model=reader.labeller.model.name, html=html)

    @router.delete("/texts/{text}")
    def remove_text(text: schemas.Number) -> schemas.Overview:
        """Remove a text that has no answers."""
        session.store.remove_text(text)
        return corpus()

    @router.get("/profile")
    def profile() -> schemas.Profile:
        """The corpus by category."""
        counts, ids = session.state().profile(), session.base.model.wordnet.tree.ids
        return schemas.Profile(
            counts={ids[node]: count for node, count in counts.items()},
            categories=readers.own().html.categories(counts),
        )

    @router.get("/concordance")
    def concordance(
        sense: str | None = None,
        category: str | None = None,
        offset: schemas.Number = 0,
        limit: Annotated[int, Query(ge=0, le=1000)] = 200,
    ) -> schemas.Concordance:
        """The corpus's words with a sense id, or under a category's id, name or path."""
        total, lines = session.state().concordance(sense, category, offset, limit)
        return schemas.Concordance(total=total, lines=lines)

    @router.get("/export", response_class=PlainTextResponse)
    def export_corpus(to: Literal["conllu", "cfilt"] = "conllu") -> Response:
        """The corpus with its labels, for `padartha train`."""
        headers = {"content-disposition": f'attachment; filename="reviewed.{to}"'}
        return PlainTextResponse("".join(export(session.state(), to)), headers=headers)

    return router


def _review(session: Session, readers: Readers) -> APIRouter:
    router = APIRouter()

    def described(groups: list[Group]) -> schemas.Queue:
        writer, category = readers.own().html, session.base.model.wordnet.senses.category
        questions = [
            schemas.Questions(
                lemma=group.lemma,
                pos=group.pos,
                senses=list(map(writer.sense, group.senses)),
                categories=writer.categories(category[group.senses].tolist()),
                questions=group.questions,
            )
            for group in groups
        ]
        return schemas.Queue(groups=questions, progress=session.state().progress())

    @router.post("/queue")
    def queue(request: schemas.QueueRequest) -> schemas.Queue:
        """Learn from all answers so far, and give the words to ask about next, by lemma."""
        state = session.state()
        return described(state.queue(request.count, lemma=request.lemma, skip=request.skip))

    @router.post("/answers")
    def answer(batch: schemas.NewAnswers) -> schemas.Saved:
        """Save answers. They are on disk before the reply is sent."""
        choices = [Choice(**answer.model_dump()) for answer in batch.answers]
        return schemas.Saved(batch=session.answer(choices))

    @router.post("/undo")
    def undo() -> schemas.Queue:
        """Take back the last batch of answers, and give its words again."""
        return described(session.undo())

    return router
