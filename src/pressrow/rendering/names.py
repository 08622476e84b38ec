"""The names on a web page: each leads to its own page, if it has one, and a team's has its colour in a table."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

TAG = re.compile(r"(<[^>]*>)")
QUIET = re.compile(r"<(/?)(a|h[1-6]|summary|th|script|style|code|svg|label|math|figcaption)\b")
WORD = re.compile(r"(?:\w|&#?\w+;|[.'’-](?=\w))+")
NOT_NAMES = ("Magic number",)


@dataclass
class Names:
    pages: Mapping[str, str]  # from the top of the site
    colors: Mapping[str, str]

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[str, str]]]:
        """Each name as HTML may spell it, longest first. A key such as BOS is no name."""
        found: dict[str, list[tuple[str, str]]] = {}
        for name in sorted(
            {*self.pages, *self.colors, *NOT_NAMES}, key=lambda name: (-len(name), name)
        ):
            for spelt in dict.fromkeys([name, name.replace("'", "’"), name.replace("'", "&#39;")]):
                if (first := WORD.match(spelt)) and not name.isupper():
                    found.setdefault(first[0], []).append((spelt, name))
        return found

    def marked(self, body: str, up: str, *, own: str = "") -> str:
        """`up` leads to the top of the site. The page does not link to its `own` address."""
        parts = TAG.split(body)
        depth = 0
        for at in range(1, len(parts), 2):
            if quiet := QUIET.match(parts[at]):
                depth += -1 if quiet[1] else 1
            if not depth and parts[at + 1].strip():
                is_cell = parts[at].startswith("<td") and parts[at - 2].startswith("<tr")
                parts[at + 1] = self._text(parts[at + 1], up, own, is_first_cell=is_cell)
        return "".join(parts)

    def _text(self, text: str, up: str, own: str, *, is_first_cell: bool) -> str:
        done, end = [], 0
        for word in WORD.finditer(text):
            first = re.sub(r"(?:['’]|&#39;)s$", "", word[0])
            for spelt, name in self._by_first_word.get(first, ()) if word.start() >= end else ():
                stop = word.start() + len(spelt)
                if text.startswith(spelt, word.start()) and not text[stop : stop + 1].isalnum():
                    color = (
                        self.colors.get(name)
                        if is_first_cell and text.partition(" (")[0] == spelt
                        else None
                    )
                    done += [
                        text[end : word.start()],
                        self._name(spelt, self.pages.get(name, own), up, own, color),
                    ]
                    end = stop
                    break
        return "".join(done) + text[end:]

    def _name(self, spelt: str, page: str, up: str, own: str, color: str | None) -> str:
        swatch = f'<i style="background:{html.escape(color)}"></i>' if color else ""
        if page == own:
            return swatch + spelt
        return f'{swatch}<a class=who href="{up}{page}">{spelt}</a>'
