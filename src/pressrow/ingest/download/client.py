"""A polite HTTP client that tells "there is no such file" from "you may not have it"."""

import time

import requests
from requests.adapters import HTTPAdapter, Retry

from pressrow.errors import PressrowError
from pressrow.ingest.formats import MAX_BYTES
from pressrow.settings.sources import Feeds

TIMEOUT_SECONDS = 60
RETRIES = 3
PASSING_FAULTS = (408, 429, 500, 502, 503, 504)  # a 403 is an answer, and is not asked again


class FeedDownError(PressrowError):
    """The host refuses or cannot be reached, so there is no point in asking it for more."""


class Client:
    def __init__(self, feeds: Feeds) -> None:
        self.pause = feeds.pause_seconds
        self.next_request = 0.0
        self.session = requests.Session()
        self.session.headers.update({"User-Agent": feeds.user_agent, "Referer": "https://official.nba.com/"})
        retry = Retry(
            RETRIES,
            backoff_factor=2 * self.pause,
            status_forcelist=PASSING_FAULTS,
            raise_on_status=False,
            retry_after_max=120,
        )
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))

    def get(self, url: str) -> bytes | None:
        """The body, or None if the host says that there is no such file."""
        for attempts_left in range(RETRIES, -1, -1):
            time.sleep(max(self.next_request - time.monotonic(), 0))
            try:
                return self._get(url)
            except requests.RequestException as error:
                # The adapter retries until a reply begins. One that breaks off is retried here.
                if not (attempts_left and isinstance(error, requests.exceptions.ChunkedEncodingError)):
                    raise FeedDownError(
                        f"{url}: no whole reply ({type(error).__name__}). Check the connection."
                    ) from None
            finally:
                self.next_request = time.monotonic() + self.pause
        raise AssertionError("the last attempt returns or raises")

    def _get(self, url: str) -> bytes | None:
        with self.session.get(url, timeout=TIMEOUT_SECONDS, stream=True) as reply:
            body = bytearray()
            for chunk in reply.iter_content(1 << 16):
                body += chunk
                if len(body) > MAX_BYTES:
                    raise PressrowError(f"{url}: over the limit of {MAX_BYTES:,} bytes. Check the address in params.")
        # The league's storage says "no such file" with a 403 in XML. Its firewall refuses with a 403 in HTML.
        if reply.status_code == 404 or (reply.status_code == 403 and b"<Code>AccessDenied</Code>" in body[:500]):
            return None
        if reply.status_code in (401, 403):
            raise FeedDownError(f"{url}: refused ({reply.status_code}). Try later or from another network.")
        if reply.status_code != 200:
            raise FeedDownError(f"{url}: the host answered {reply.status_code}. Try later.")
        return bytes(body)
