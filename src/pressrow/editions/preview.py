"""A draft on loopback, built again and reloaded whenever a file is saved."""

import json
import os
import re
import shutil
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pressrow import files, overlay
from pressrow.editions import manifest
from pressrow.errors import PressrowError
from pressrow.rendering.frames import Frames
from pressrow.rendering.masthead import theme_files

# in the drafts' folder: a preview has no PDF, and so is never the draft that gets published
FOLDER = ".preview"
WATCHED = (*overlay.FOLDERS, "notes", "weeks", "data")
CHANGES = "/.changes"
WAIT_SECONDS = 25  # after which a page asks again
POLL_SECONDS = 0.2
Say = Callable[[str], None]


@dataclass
class Preview:
    build: Callable[[], Path]
    say: Say
    draft: Path | None = None  # the last that was built without fault
    error: str | None = None
    builds: int = 0
    changed: threading.Condition = field(default_factory=threading.Condition)

    def rebuild(self) -> None:
        try:
            self.draft = self.build()
            self.error = None
        except Exception as error:  # whatever it is, the next save may mend it
            self.error = (
                str(error)
                if isinstance(error, PressrowError)
                else f"{type(error).__name__}: {error}"
            )
        self.say(f"error: {self.error}" if self.error else "Up to date.")
        with self.changed:
            self.builds += 1
            self.changed.notify_all()

    def overlay(self) -> bytes:
        """What goes at the end of each page. It is the bundled one, since the fault may be in the writer's theme."""
        frames = Frames(theme_files(files.BUNDLED))
        return frames.html.fill(
            "preview.html", error=self.error, builds=self.builds, changes=CHANGES
        ).encode()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: Any) -> None:
        self.preview = preview
        super().__init__(*arguments, directory=preview.draft or "/dev/null")

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        # Another site could otherwise read the draft, by pointing a name of its own at this machine.
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        preview = self.preview
        if address.path == CHANGES:
            with preview.changed:
                preview.changed.wait_for(lambda: str(preview.builds) != address.query, WAIT_SECONDS)
            return self._send(json.dumps(preview.builds).encode(), "application/json")
        if not address.path.endswith(("/", ".html")):
            return super().do_GET()
        page = Path(self.translate_path(address.path + "index.html" * address.path.endswith("/")))
        if preview.draft and not preview.error and not page.is_file():
            return self.send_error(HTTPStatus.NOT_FOUND)
        content = (
            page.read_bytes()
            if page.is_file()
            else b"<!DOCTYPE html><meta charset=utf-8><title>Preview</title>"
        )
        return self._send(content + preview.overlay(), "text/html; charset=utf-8")

    do_HEAD = do_GET  # noqa: N815

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content if self.command == "GET" else b"")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def start_from_drafts(out: Path) -> Path:
    """The folder for previews. It starts as a copy of the latest draft, so that no notebook need run again."""
    with files.locked(out):
        drafts = sorted(out.glob(f"[!.]*/{manifest.NAME}"), key=lambda path: path.stat().st_mtime)
        for draft in (path.parent for path in drafts[-1:]):
            if not (out / FOLDER / draft.name).exists():
                with files.locked(out / FOLDER), files.staged(out / FOLDER / draft.name) as copy:
                    shutil.copytree(draft, copy, dirs_exist_ok=True)
    return out / FOLDER


def serve(
    build: Callable[[], Path], folder: Path, others: Iterable[Path], port: int, say: Say
) -> None:
    """Until interrupted. The writer's `folder` is watched, and so are the `others`."""
    preview = Preview(build, say)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, preview))
    except OSError as error:
        raise PressrowError(
            f"cannot serve on port {port}: {error.strerror}.\nChoose another --port."
        ) from None
    server.handle_error = lambda *_: None  # type: ignore[method-assign]  # a page that reloads hangs up
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    wanted = [*(folder / name for name in WATCHED), *others]
    seen = None
    while True:
        if (now := _stamps(wanted)) != seen:
            seen = now
            preview.rebuild()
        else:
            time.sleep(POLL_SECONDS)


def _stamps(paths: Iterable[Path]) -> dict[str, tuple[int, int]]:
    """Looking is cheap for so few files, and also sees new folders, network drives and saves made during a build."""
    found = {}
    for top in paths:
        walked = (
            Path(parent, name)
            for parent, _, names in os.walk(top, followlinks=True)
            for name in names
        )
        for path in chain([top], walked):
            with suppress(OSError):
                if path.is_file() and not re.search(r"^[.#]|~$|\.pyc$", path.name):
                    found[str(path)] = (path.stat().st_mtime_ns, path.stat().st_size)
    return found
