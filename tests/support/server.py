"""A loopback stand-in for the hosts that `pressrow data` asks."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

NO_SUCH_FILE = 403, b"<?xml version='1.0'?><Error><Code>AccessDenied</Code></Error>"
EXTRAS = ["box_scores", "whistles", "game_ids", "crews", "injuries"]
BREAKS_OFF = "breaks off"


@contextmanager
def serving(replies):
    """`replies` maps a path to a body, a (status, body), a function, or a list of them to give in turn."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            reply = replies.get(self.path, (404, b""))
            if isinstance(reply, list):
                reply = reply.pop(0) if len(reply) > 1 else reply[0]
            reply = reply() if callable(reply) else reply
            status, body = reply if isinstance(reply, tuple) else (200, reply)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status if "Mozilla" in self.headers["User-Agent"] else 403)
            self.send_header("Content-Length", str(len(body) + 100 * (reply == BREAKS_OFF)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # a killed client hangs up
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}", asked
    finally:
        server.shutdown()
        server.server_close()


def params_for(address, **feeds):
    """Params that send every request to `address`."""
    feeds = {
        "games": address + "/games/{end_year}.csv",
        "report_list": address + "/list/{season}",
        "report": address + "/report/{game_id}.json",
        "crews": address + "/crews?date={date}",
        "moves": address + "/moves.json",
        "pause_seconds": 0,
    } | feeds
    groups = {
        "history": ["games", "reports", "crews", "box_scores"],
        "articles": ["referees", "teams"],
    }
    pinned = {
        kind: {name: {"base": f"{address}/pinned/"} for name in names}
        for kind, names in groups.items()
    }
    extras = {kind: {"address": f"{address}/{kind}_{{end_year}}.parquet"} for kind in EXTRAS}
    return yaml.safe_dump({"sources": {"feeds": feeds, "extras": extras, **pinned}})


def pinned_replies(shared, settings):
    by_name = {path.name: path for path in (shared / "data").rglob("*.csv*")}
    groups = filter(None, [*settings.sources.history.values(), *settings.sources.articles.values()])
    return {
        f"/pinned/{path}": by_name[path.rpartition("/")[2]].read_bytes
        for group in groups
        for path in group.files
    }
