"""Markdown as a parsed tree: its links and pictures, and the tree as HTML or as plain Markdown again."""

import re
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdformat.plugins import PARSER_EXTENSIONS
from mdformat.renderer import MDRenderer
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What a notebook's prose may hold beyond GitHub's Markdown, as it goes into plain Markdown.
PANDOC = SimpleNamespace(
    RENDERERS={
        "math_inline": lambda node, _: f"${node.content}$",
        "math_block": lambda node, _: f"$${node.content}$$",
        "container_div": lambda node, context: "\n\n".join(
            child.render(context) for child in node.children
        ),
    }
)
# The writer's own text is parsed again among ours, where braces and colons can mean more.
INERT = SimpleNamespace(
    RENDERERS={}, POSTPROCESSORS={"text": lambda text, *_: re.sub(r"\{|:(?=::)", r"\\\g<0>", text)}
)
# GitHub and others take text between dollar signs for mathematics.
DOLLARS = SimpleNamespace(
    RENDERERS={}, POSTPROCESSORS={"text": lambda text, *_: text.replace("$", "\\$")}
)


class Document:
    """Unless it is `trusted`, HTML in it is text. Links that would run a script are never links."""

    def __init__(self, source: str, *, trusted: bool = False, label: str | None = None) -> None:
        """`label` keeps its footnotes apart from those of another document on the same page."""
        options = {
            "html": trusted,
            "mdformat": {"wrap": "no", "compact_tables": True},
            "codeformatters": {},
        }
        self._parser = parser = MarkdownIt("commonmark", options | {"parser_extension": [DOLLARS]})
        for extension in (PARSER_EXTENSIONS["gfm"], PARSER_EXTENSIONS["footnote"]):
            parser.options["parser_extension"].append(extension)
            extension.update_mdit(parser)
        if trusted:
            parser.options["parser_extension"].append(PANDOC)
            parser.use(dollarmath_plugin, allow_space=False, allow_digits=False).use(
                attrs_plugin, after=("image",)
            )
            parser.use(container_plugin, "div", validate=lambda *_: True)
        else:
            parser.options["parser_extension"].append(INERT)
        self._env: dict[str, Any] = {"docId": label} if label else {}
        self.tokens = parser.parse(source, self._env)
        for token in self._all():
            if token.type == "fence" and token.info == "{=html}":
                token.type, token.info = (
                    ("html_block", token.info) if trusted else ("fence", "html")
                )
            if label and "label" in token.meta and token.type.startswith("footnote"):
                token.meta["label"] = f"{label}-{token.meta['label']}"

    def _all(self) -> Iterator[Token]:
        for token in self.tokens:
            yield token
            yield from token.children or ()

    def pictures(self) -> list[str]:
        return [str(token.attrs["src"]) for token in self._all() if token.type == "image"]

    def relink(
        self, link: Callable[[str], str], picture: Callable[[str], str] | None = None
    ) -> Document:
        """Change where each link and picture points. A picture for which `picture` gives "" becomes a link."""
        for inline in self.tokens:
            children = []
            for token in inline.children or ():
                if token.type == "link_open":
                    token.attrs["href"] = link(str(token.attrs["href"]))
                if token.type != "image":
                    children.append(token)
                elif target := (picture or link)(str(token.attrs["src"])):
                    token.attrs["src"] = target
                    children.append(token)
                else:
                    opening = Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
                    words = token.children or [
                        Token("text", "", 0, content=str(token.attrs["src"]))
                    ]
                    children += [opening, *words, Token("link_close", "a", -1)]
            inline.children = children or inline.children
        return self

    def take_headline(self) -> tuple[str, range] | None:
        """The first top-level heading's text and lines. The document goes on without it."""
        for at, token in enumerate(self.tokens):
            if token.type == "heading_open" and token.tag == "h1" and token.map:
                words = "".join(part.content for part in self.tokens[at + 1].children or ())
                del self.tokens[at : at + 3]
                return " ".join(words.split()), range(*token.map)
        return None

    def plain(self) -> str:
        """Its words alone."""
        words = (
            token.content
            for token in self._all()
            if token.type in ("text", "code_inline", "math_inline")
        )
        return " ".join("".join(words).split())

    def under_a_headline(self) -> Document:
        for token in self.tokens:
            if token.tag == "h1":
                token.tag = "h2"
                token.markup = "##"
        return self

    def html(self) -> str:
        return self._parser.renderer.render(self.tokens, self._parser.options, self._env)

    def markdown(self) -> str:
        """A paragraph is one line, since editors that take pasted Markdown often keep line breaks."""
        return MDRenderer().render(self.tokens, self._parser.options, self._env)
