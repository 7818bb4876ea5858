"""Requests that wait out rate limits, outlast passing faults and keep secrets where they belong."""

import json
import math
import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from et_sql.errors import EtSqlError
from et_sql.runner import Observer

ATTEMPTS = 5
TIMEOUT_SECONDS = 30
LONGEST_WAIT_SECONDS = 3600  # every service's window is 15 minutes or less
MAX_ANSWER_BYTES = 16 * 2**20

_LIMIT_HEADERS = ("x-rate-limit-", "x-ratelimit-", "ratelimit-")  # X, Mastodon, Bluesky
_UNSTATED_WAIT_SECONDS = 60
_MOST_REDIRECTS = 5
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NOT_JSON = object()


class Refused(EtSqlError):
    """An answer that asking again would not change."""

    def __init__(self, host: str, status: int, reason: str) -> None:
        said = reason or httpx.codes.get_reason_phrase(status)
        super().__init__(f"{host} refused the request ({status}): {said}.")
        self.status, self.reason = status, reason


def gave_up(host: str, fault: str) -> EtSqlError:
    return EtSqlError(f"Gave up on {host} after {ATTEMPTS} tries: {fault}.")


def server_url(server: str) -> httpx.URL:
    """The address that a user means by `example.org` or `https://example.org/`."""
    server = server.strip()
    try:
        url = httpx.URL(server if "://" in server else f"https://{server}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if not url.host or url.userinfo or url.query or url.scheme not in ("http", "https"):
        raise EtSqlError("Name the server by its address alone, such as https://example.org.")
    if url.scheme == "http" and url.host not in LOOPBACK:
        raise EtSqlError(f"Plain http would show your token and query to others. Use https://{url.host}.")
    return url.copy_with(path=url.path.rstrip("/"), fragment=None)


class Client:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        # httpx follows no redirect, and what is meant for this computer goes through no proxy.
        try:
            self._http = httpx.Client(
                timeout=TIMEOUT_SECONDS,
                headers={"User-Agent": "et-sql", "Accept": "application/json"},
                mounts={f"http://{host}": None for host in ("localhost", "127.0.0.1", "[::1]")},
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            kind = type(error).__name__  # its message could show a proxy's password
            raise EtSqlError(f"Check the environment's proxy and SSL_CERT_FILE settings ({kind}).") from None
        self._secrets: set[str] = set()
        self._ready_at: dict[str, float] = {}  # when each spent allowance returns

    def close(self) -> None:
        self._http.close()

    def secret(self, variable: str) -> str | None:
        """An environment variable's value, which no message will show."""
        value = os.environ.get(variable, "").strip()
        if value:
            self._secrets.add(value)
        return value or None

    def ask(
        self, url: str, *, params: dict[str, Any] | None = None, body: Any = None, token: str | None = None
    ) -> Any:
        """The JSON answer to a GET or, with a `body`, to a POST."""
        request = self._http.build_request(
            "GET" if body is None else "POST",
            url,
            params={name: value for name, value in (params or {}).items() if value is not None},
            json=body,
            headers=self._authorization(token),
        )
        return self._answer(request, url, _json)[1]

    def document(self, url: httpx.URL, headers: Mapping[str, str]) -> tuple[httpx.Response, bytes]:
        """A public document, or a 304 if it has not changed. Redirects within its site are followed."""
        for _ in range(_MOST_REDIRECTS):
            request = self._http.build_request("GET", url, headers=headers)
            response, content = self._answer(request, str(url), bytes)
            if not response.next_request:
                return response, content
            url = response.next_request.url
        raise EtSqlError(f"{url.host} redirects more than {_MOST_REDIRECTS} times.")

    def _answer(
        self, request: httpx.Request, allowance: str, parse: Callable[[bytearray], Any]
    ) -> tuple[httpx.Response, Any]:
        host = request.url.netloc.decode()
        self.wait(self._ready_at.pop(allowance, 0) - time.monotonic(), f"{host}: rate limit reached")
        for attempt in range(1, ATTEMPTS + 1):
            wait = 2.0 ** (attempt - 1)
            try:
                response, content = self._send(request)
            except httpx.RequestError as error:
                fault = self._hidden(str(error) or type(error).__name__)
            else:
                answer = parse(content)
                if (response.is_success and answer is not _NOT_JSON) or (
                    parse is bytes and _leads_on(response)
                ):
                    if _limit_header(response, "remaining") == "0":
                        self._ready_at[allowance] = time.monotonic() + (_stated_wait(response) or 0)
                    return response, answer
                fault, wait = self._passing_fault(host, response, answer, wait)
            if attempt < ATTEMPTS:
                self.wait(wait, f"{host}: {fault}")
        raise gave_up(host, fault)

    def reason(self, answer: Any) -> str:
        """What an error's body says, in any service's form."""
        if not isinstance(answer, dict):
            return ""
        parts = answer["errors"][:3] if isinstance(answer.get("errors"), list) else []
        said = [
            text.rstrip(".")
            for part in (answer, *parts)
            for key in ("title", "error", "detail", "message")
            if isinstance(part, dict) and isinstance(text := part.get(key), str)
        ]
        return self._hidden(". ".join(dict.fromkeys(said)))

    def _authorization(self, token: str | None) -> dict[str, str]:
        if token is None:
            return {}
        if not re.fullmatch("[!-~]+", token):
            raise EtSqlError("The token has a space or an unusual character in it. Copy it again.")
        self._secrets.add(token)
        return {"Authorization": f"Bearer {token}"}

    def _send(self, request: httpx.Request) -> tuple[httpx.Response, bytearray]:
        response, content = self._http.send(request, stream=True), bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_ANSWER_BYTES:
                    raise EtSqlError(f"An answer is larger than the limit of {MAX_ANSWER_BYTES >> 20} MB.")
        finally:
            response.close()
        return response, content

    def _passing_fault(
        self, host: str, response: httpx.Response, answer: Any, wait: float
    ) -> tuple[str, float]:
        """What went wrong and how long to wait. A fault that will not pass is raised."""
        status = response.status_code
        if response.is_success:
            return "the answer is not JSON", wait
        if status == 429 and not (
            isinstance(answer, dict) and str(answer.get("type")).endswith("usage-capped")
        ):
            return "rate limit reached", _stated_wait(response) or _UNSTATED_WAIT_SECONDS
        reason = self.reason(answer)
        if status >= 500 or status == 408:
            stated = "retry-after" in response.headers and _stated_wait(response)
            return f"{status} {reason or response.reason_phrase}", stated or wait
        if response.next_request:
            target = self._hidden(response.next_request.url.netloc.decode())
            reason = f"it redirects to {target}. If that is the right server, name it instead"
        raise Refused(host, status, reason)

    def wait(self, seconds: float, cause: str) -> None:
        if seconds <= 0:
            return
        if seconds > LONGEST_WAIT_SECONDS:
            raise EtSqlError(f"{cause}. It asks for a wait of {seconds / 3600:,.1f} hours; try again then.")
        self._observer.note(f"{cause}. Waiting {math.ceil(seconds)} s.")
        for left in range(math.ceil(seconds), 0, -1):
            self._observer.status(f"Going on in {left // 60}:{left % 60:02}")
            time.sleep(1)
        self._observer.status("")

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return " ".join(text.split())[:400]


def _json(content: bytearray) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return _NOT_JSON


def _leads_on(response: httpx.Response) -> bool:
    """Whether a document has not changed, or has moved within its site."""
    if not response.next_request:
        return response.status_code == httpx.codes.NOT_MODIFIED
    old, new = (
        (url.host.removeprefix("www."), url.port) for url in (response.url, response.next_request.url)
    )
    return old == new


def _limit_header(response: httpx.Response, name: str) -> str:
    return next(filter(None, (response.headers.get(prefix + name) for prefix in _LIMIT_HEADERS)), "")


def _stated_wait(response: httpx.Response) -> float | None:
    """Seconds until the server wants to be asked again, by its own clock, since ours may be wrong."""
    retry_after = response.headers.get("retry-after", "")
    if retry_after.isdecimal():
        return max(float(retry_after), 1)
    reset = moment_of(retry_after) or moment_of(_limit_header(response, "reset"))
    now = moment_of(response.headers.get("date", "")) or time.time()
    return None if reset is None else max(reset - now, 0) + 1  # both may be rounded down


def moment_of(text: str) -> float | None:
    """Unix seconds from Unix seconds, ISO 8601 or an HTTP date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return float(text)
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            moment = parse(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
