"""Starting the server."""

import os
import socket
from contextlib import closing, suppress
from pathlib import Path

from padartha.api.loading import ModelLike, Paths, as_paths, load
from padartha.catalog.store import DEFAULT_LANGUAGE, list_models, open_model
from padartha.errors import InputError, ModelError, needs_extra
from padartha.files import PathLike
from padartha.formats.reading import open_inputs
from padartha.review.corpus import as_input, as_text
from padartha.review.session import Session
from padartha.review.store import Store, Text


def serve(
    files: Paths = (),
    *,
    model: ModelLike | None = None,
    database: PathLike = "padartha-review.sqlite",
    host: str = "127.0.0.1",
    port: int = 8765,
    token: str | None = None,
    lexicon: Paths | None = None,
) -> None:
    """Serve the page and the API until interrupted. `files` are added to the corpus.

    With no model, the database's own is used; else that of the files' language; else Hindi.
    """
    with needs_extra("serve"):
        import uvicorn

        from padartha.apps.server.app import make_app
        from padartha.apps.server.guard import Access

    access = Access(host, token or None)
    texts = list(map(as_text, open_inputs(as_paths(files))))
    with _listen(host, port) as listener, closing(Store(database)) as store:
        session = open_session(store, texts, model, lexicon)
        # Done now, so that the first request is as quick as the rest.
        tokens = session.state().progress().tokens
        address = access.address(listener.getsockname()[1])
        print(f"Model {session.base.model.name}; {tokens:,} tokens to review in {database}.")
        print(f"Serving on {address}" + ("#token=YOUR_TOKEN" if token else ""), flush=True)
        config = uvicorn.Config(
            make_app(session, access),
            log_level="warning",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def open_session(
    store: Store, texts: list[Text], model: ModelLike | None, lexicon: Paths | None
) -> Session:
    facts = store.facts() if store.revision().texts else {}
    chosen = model or (_remembered_model(store, facts) if facts else None)
    sample = as_input(texts[0]).sample() if texts else ""
    session = Session(load(chosen, method="context", lexicon=lexicon, sample=sample), store)
    session.add(texts)
    if model or not facts:
        store.record(model=str((model and open_model(model).folder) or ""))
    return session


def _remembered_model(store: Store, facts: dict[str, str]) -> ModelLike:
    """The model last named for this database, or else an installed one of its language."""
    language, folder = facts.get("language", DEFAULT_LANGUAGE), facts.get("model", "")
    if os.path.isdir(folder):
        return Path(folder)
    installed = [info.name for info in list_models() if info.installed]
    if name := next((n for n in (language, f"{language}-core") if n in installed), None):
        return name
    raise ModelError(
        f"{store.path} was last used with the model {folder or language}, which is not there now. "
        "Name one with --model."
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from None
    # Otherwise a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
