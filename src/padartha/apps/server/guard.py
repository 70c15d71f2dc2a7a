"""Who may ask, and for how much: checks that every request passes before the app sees it."""

import hmac
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from padartha.errors import InputError

MAX_BODY = 2_000_000
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]+")
# These hold nothing of the user's, and a browser must load them before it can send a token.
_PUBLIC = re.compile(r"/|/docs|/(?:static|assets)/[\w.-]+")
_TOO_LARGE = f"A request is at most {MAX_BODY:,} bytes. Give large files to `padartha serve FILE`."
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _as_address(name)
    return address.is_loopback if address else name == "localhost"


@dataclass(frozen=True)
class Access:
    """Where the server listens, and the token that it asks for."""

    host: str = "127.0.0.1"
    token: str | None = None

    def __post_init__(self) -> None:
        if self.token is None and not _is_loopback(self.host):
            raise InputError(
                f'Other machines could reach "{self.host}", so it needs a token. '
                "Set PADARTHA_TOKEN or --token to a long random string."
            )
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError("A token travels in a header: use only A-Z, a-z, 0-9 and ._~+/=-")

    def address(self, port: int) -> str:
        host = "localhost" if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    def is_own(self, host_header: str) -> bool:
        """A stranger's name that points here is refused, or their page could read ours."""
        found = _HOST.fullmatch(host_header.lower())
        if not found:
            return False
        name = found[1] or found[2]
        if _is_loopback(name) or _is_loopback(self.host):
            return _is_loopback(name)
        return bool(_as_address(name)) or name in (self.host.lower(), socket.gethostname().lower())

    def refusal(self, path: str, headers: Headers) -> tuple[int, str] | None:
        host, is_public = headers.get("host", ""), _PUBLIC.fullmatch(path)
        if not self.is_own(host):
            return 403, "The Host header is not this server's. Use the address that it printed."
        is_foreign = headers.get("origin") not in (None, f"http://{host}", f"https://{host}")
        # A browser sends no Origin for an image or a link, but says where it came from.
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or (is_embedded and not is_public):
            return 403, "Requests from other sites are refused. Use this server's own page."
        if self.token and not is_public:
            offered = headers.get("authorization", "").encode()
            if not hmac.compare_digest(offered, f"Bearer {self.token}".encode()):
                return 401, "This server needs its token. Send `Authorization: Bearer TOKEN`."
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 18 or int(length) > MAX_BODY:
            return 413, _TOO_LARGE
        return None


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        refusal = self._access.refusal(scope["path"], Headers(scope=scope))
        # A chunked body declares no length, so it is counted as it comes.
        body, is_coming = bytearray(), True
        while is_coming and not refusal:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            is_coming = message.get("more_body", False)
            refusal = (413, _TOO_LARGE) if len(body) > MAX_BODY else None
        if refusal:
            status, reason = refusal
            challenge = {"www-authenticate": "Bearer"} if status == 401 else None
            await JSONResponse({"detail": reason}, status, challenge)(scope, receive, send_guarded)
            return
        waiting: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        await self._app(scope, replay, send_guarded)
