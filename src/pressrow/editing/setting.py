"""Merged sections as Markdown that is ready for the page. What the writer typed can format and link, and no more."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pressrow import files
from pressrow.editing import notes
from pressrow.editing.passages import Passage, Section, joined
from pressrow.errors import PressrowError, suggestion
from pressrow.page import blocks
from pressrow.page.blocks import Block
from pressrow.page.escaping import one_line
from pressrow.page.markdown import Document
from pressrow.page.prose import Prose

LIVE = re.compile(r"(`+).+?\1|\\\[|\[\[(?P<asked>[^\[\]]{1,200})\]\]", re.DOTALL)
HELD = re.compile("\ue005(\\d+)\ue005")  # stands for Markdown of ours while the writer's is parsed


@dataclass
class Setter:
    prose: Prose
    path: Path
    folder: Path  # the edition's
    others: Mapping[str, Block]  # the reports' charts and tables, as in "chart teams/seeds"
    _held: list[str] = field(default_factory=list)

    def markdown(self, sections: Sequence[Section]) -> str:
        parts = [(one.lead, self._text(one)) for section in sections for one in section.passages]
        served: dict[str, Path] = {}
        document = Document(joined(parts)).relink(
            str, partial(notes.picture, self.path, served, "figures")
        )
        for name, path in served.items():
            files.copy(path, self.folder / "figures" / name)
        return HELD.sub(lambda found: self._held[int(found[1])], document.markdown())

    def filled(self, text: str, line: int) -> str:
        """With its live numbers, as plain text."""
        return LIVE.sub(
            lambda found: self._number(found["asked"], line) if found["asked"] else found[0], text
        )

    def _hold(self, markdown: str) -> str:
        self._held.append(markdown)
        return f"\ue005{len(self._held) - 1}\ue005"

    def _text(self, passage: Passage) -> str:
        if passage.source:
            return self._hold(passage.source)
        if passage.placed:
            self.prose.blocks.append(self._block(passage, passage.placed[3]))
            return self._hold(blocks.mark(len(self.prose.blocks) - 1))
        return LIVE.sub(
            lambda found: (
                self._hold(self.prose.printed(self._number(found["asked"], passage.line)))
                if found["asked"]
                else found[0]
            ),
            passage.text,
        )

    def _block(self, passage: Passage, words: str | None) -> Block:
        known = {f"{one['kind']} {one['name']}": one for one in self.prose.blocks if "title" in one}
        known |= self.others
        if passage.role not in known:
            raise PressrowError(
                f'{self.path}, line {passage.line}: this edition has no "{passage.role}".\n'
                f"{suggestion(passage.role, known)} stories.html lists them."
            )
        if words is None:
            return known[passage.role]
        title, _, note = one_line(self.filled(words, passage.line)).partition("|")
        return known[passage.role] | {"title": title.strip(), "note": note.strip()}

    def _number(self, asked: str, line: int) -> str:
        subject, _, measure = " ".join(asked.split()).rpartition(" ")
        found = Document(
            self.prose.passage("numbers.md", subject=subject, measure=measure.lower()), trusted=True
        ).plain()
        if found.startswith("?"):
            raise PressrowError(
                f"{self.path}, line {line}: [[{one_line(asked)}]] is no number that we have.\n{found[1:].strip()}"
            )
        return found
