"""A column's Markdown as sections of passages: headings, paragraphs, items of a list, charts and tables."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from pressrow.page import blocks
from pressrow.page.mentions import MARK
from pressrow.page.prose import LABEL, Prose
from pressrow.page.text import slug

HEADING = "## "
LEAD = re.compile(r" {0,3}(?:(#{1,2})|[-*+]|\d+[.)]) +")
NAMED = re.compile(r"\s*<!--\s*\[([\w-]+)\]\s*-->\s*")  # a heading's section
# a line of its own: what, its name, and perhaps "title | note"
PLACED = re.compile(r"\[\[\s*(chart|table|story)\s+([\w./-]+)\s*(?::(.*))?\]\]", re.IGNORECASE)
PARSER = MarkdownIt("commonmark", {"html": False}).disable("inline")


@dataclass(frozen=True)
class Passage:
    text: str  # as it stands in the writer's file, after its lead
    lead: str = ""  # HEADING, or the mark of a list's item
    facts: str = ""  # the same with every team by its nickname, so that no reordering changes it
    source: str = ""  # what the templates made; empty if it is the writer's own
    line: int = 0  # in the writer's file

    @property
    def key(self) -> str:
        """What an editor's rewrapping leaves the same."""
        return " ".join(self.text.replace("\\", "").split())

    @property
    def placed(self) -> re.Match[str] | None:
        return None if self.lead else PLACED.fullmatch(" ".join(self.text.split()))

    @property
    def role(self) -> str:
        """Only a passage with the same role can stand for another."""
        return (
            f"{placed[1].lower()} {placed[2]}"
            if (placed := self.placed)
            else "heading"
            if self.lead == HEADING
            else "text"
        )


@dataclass
class Section:
    name: str  # a story's id, or a standing section's; empty if it is the writer's own
    passages: list[Passage] = field(default_factory=list)


def split(text: str) -> Iterator[Passage]:
    lines = text.split("\n")
    cuts = {0, len(lines)}
    for token in PARSER.parse(text):
        if token.map and (
            token.level == 0 or (token.level == 1 and token.type == "list_item_open")
        ):
            cuts |= set(token.map)
        if token.map and token.level == 0 and token.type == "paragraph_open":
            cuts |= {
                at + step
                for at in range(*token.map)
                if PLACED.fullmatch(lines[at].strip())
                for step in (0, 1)
            }
    for start, end in zip(sorted(cuts), sorted(cuts)[1:], strict=False):
        if (chunk := "\n".join(lines[start:end]).strip("\n").rstrip()).strip():
            lead = LEAD.match(chunk)
            mark = "" if not lead else HEADING if lead[1] else lead[0]
            yield Passage(chunk[lead.end() if lead else 0 :], mark, line=start + 1)


def generated(text: str, prose: Prose) -> list[Section]:
    """From what a template made."""
    parts = list(split(text))
    resolved = prose.mentions.resolved("\0".join(part.text for part in parts)).split("\0")
    sections: list[Section] = []
    for part, finished in zip(parts, resolved, strict=False):
        shown, facts = (_readable(one, prose.blocks) for one in (finished, part.text))
        if part.lead == HEADING or not sections:
            name = label[1] if (label := LABEL.search(part.text)) else slug(facts) or "section"
            taken = sum(section.name.partition("--")[0] == name for section in sections)
            sections.append(Section(f"{name}--{taken}" if taken else name))
        source = " ".join(part.text.split("\n")) if part.lead else part.text
        sections[-1].passages.append(Passage(shown, part.lead, facts, source))
    return sections


def _readable(source: str, placed: Sequence[blocks.Block]) -> str:
    if (mark := blocks.MARK.fullmatch(source.strip())) and "title" in (
        block := placed[int(mark[1])]
    ):
        words = " | ".join(filter(None, [block["title"], block["note"]]))
        return f"[[{block['kind']} {block['name']}: {words}]]"
    text = blocks.MARK.sub("", MARK.sub("", LABEL.sub("", source)))
    text = re.sub(
        r"&#\d+;",
        lambda found: re.sub(r"[\\`*_\[\]<|~]", r"\\\g<0>", html.unescape(found[0])),
        text,
    )
    return re.sub(r"[ \n]+", " ", text).strip()


def as_markdown(sections: Sequence[Section], *, named: bool = True) -> str:
    """As the writer edits it. The first heading is the headline."""
    passages = [
        (
            passage,
            f" <!-- [{section.name}] -->"
            if named and section.name and passage.lead == HEADING
            else "",
        )
        for section in sections
        for passage in section.passages
    ]
    return joined(
        [(passage.lead, passage.text + name) for passage, name in passages if passage.text]
    )


def joined(parts: Sequence[tuple[str, str]]) -> str:
    """Each is a lead and a text."""
    text = ""
    has_headline, in_list = False, False
    for lead, words in parts:
        is_item = lead not in ("", HEADING)
        mark = "# " if lead == HEADING and not has_headline else lead
        text += ("\n" if is_item and in_list else "\n\n") + mark + words
        has_headline, in_list = has_headline or lead == HEADING, is_item
    return text.strip("\n") + "\n"
