"""A polite HTTP client that tells "there is no such file" from "you may not have it"."""

import time

import requests
from requests.adapters import HTTPAdapter, Retry
from urllib3.exceptions import HTTPError, ProtocolError

from pressrow.errors import PressrowError
from pressrow.ingest.limits import MAX_BYTES
from pressrow.settings.sources import Feeds

TIMEOUT_SECONDS = 60
BRIEF_SECONDS = 10
RETRIES = 3
PASSING_FAULTS = (408, 429, 500, 502, 503, 504)  # a 403 is an answer, and is not asked again


class FeedDownError(PressrowError):
    """The host refuses or cannot be reached, so there is no point in asking it for more."""


class Client:
    def __init__(self, feeds: Feeds, *, patient: bool = True) -> None:
        self.timeout = TIMEOUT_SECONDS if patient else BRIEF_SECONDS
        self.pause = feeds.pause_seconds
        self.next_request = 0.0
        self.session = requests.Session()
        self.session.headers.update(
            {"User-Agent": feeds.user_agent, "Referer": "https://official.nba.com/"}
        )
        retry = Retry(
            RETRIES if patient else 0,
            backoff_factor=2 * self.pause,
            status_forcelist=PASSING_FAULTS,
            raise_on_status=False,
            retry_after_max=120,
        )
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))

    def get(self, url: str, *, optional: bool = False, retries: int = RETRIES) -> bytes | None:
        """The body, or None if the host has no such file and it is `optional`."""
        time.sleep(max(self.next_request - time.monotonic(), 0))
        self.next_request = time.monotonic() + self.pause
        try:
            with self.session.get(url, timeout=self.timeout, stream=True) as reply:
                # the reader refuses one that is longer
                body = reply.raw.read(MAX_BYTES + 1, decode_content=True)
        except (requests.RequestException, HTTPError) as error:
            # the adapter retries only until a reply begins
            if retries and isinstance(error, ProtocolError):
                return self.get(url, optional=optional, retries=retries - 1)
            raise FeedDownError(
                f"{url}: no whole reply ({type(error).__name__}). Check the connection."
            ) from None
        # The league's storage says "no such file" with a 403 in XML. Its firewall refuses with a 403 in HTML.
        if reply.status_code == 404 or (
            reply.status_code == 403 and b"<Code>AccessDenied</Code>" in body[:500]
        ):
            if optional:
                return None
            raise PressrowError(
                f"{url}: not found. Correct the address in params, if it has moved."
            )
        if reply.status_code != 200:
            raise FeedDownError(
                f"{url}: refused ({reply.status_code}). Try later, or from another network."
            )
        return body
