"""weeks/<date>.md, which is the writer's, and beside it our record of the column that they started from."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.errors import PressrowError
lazy from pressrow.editing.notes import read_markdown
lazy from pressrow.editing.passages import HEADING, NAMED, Passage, Section, split

FOLDER = "weeks"
MOST_PASSAGES = 1000
COMMENT = re.compile(r"(?P<code>(`+)(?:(?!\n\n).)+?\2)|<!--.*?(?P<end>-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class WeekFile:
    writers: Path
    edition: str

    @property
    def path(self) -> Path:
        return self.writers / FOLDER / f"{self.edition}.md"

    @property
    def record_path(self) -> Path:
        return self.writers / FOLDER / "originals" / f"{self.edition}.json"

    def digest(self) -> str | None:
        return files.file_digest(self.path) if self.path.is_file() else None

    def record(self) -> dict[str, Any]:
        """The `summary`, `told` and `spare` sections as `edit` found them, and the changes since `settled`."""
        if not self.record_path.is_file():
            return {}
        try:
            return dict(json.loads(self.record_path.read_bytes()))
        except ValueError, TypeError:
            raise PressrowError(
                f"{self.record_path} is damaged.\nPut it back, or delete it: "
                "whatever differs from today’s column then counts as yours."
            ) from None

    def settle(self, keys: list[str]) -> None:
        record = self.record()
        files.write_json(
            self.record_path, record | {"settled": sorted({*record.get("settled", []), *keys})}
        )

    def read(self) -> tuple[str, list[Section]]:
        """Its summary and its sections, without the comments."""
        front, text = read_markdown(self.path)
        if front.title:
            raise PressrowError(
                f"{self.path}: its headline is its first heading.\nMove the title there."
            )
        sections = [Section("")]
        for passage in split(COMMENT.sub(self._uncommented, text)):
            name = NAMED.search(passage.text)
            passage = replace(passage, text=NAMED.sub(" ", passage.text).strip(" "))
            if passage.lead == HEADING or passage.role.startswith("story "):
                sections.append(Section(name[1] if name else ""))
            sections[-1].passages += [passage] if passage.text else []
        if sum(len(section.passages) for section in sections) > MOST_PASSAGES:
            raise PressrowError(
                f"{self.path}: over the limit of {MOST_PASSAGES:,} paragraphs.\nShorten it."
            )
        sections = [section for section in sections if section.passages]
        if not any(
            one.passages[0].lead == HEADING or one.passages[0].role.startswith("story ")
            for one in sections
        ):
            raise PressrowError(
                f'{self.path}: no headline.\nStart a line with "# ", or delete the file.'
            )
        return " ".join((front.summary or "").split()), sections

    def _uncommented(self, found: re.Match[str]) -> str:
        """Later lines keep their numbers."""
        if found["code"] or NAMED.fullmatch(found[0]):
            return found[0]
        if not found["end"]:
            line = found.string.count("\n", 0, found.start()) + 1
            raise PressrowError(
                f"{self.path}, line {line}: a comment is never closed.\nEnd it with -->."
            )
        return "\n" * found[0].count("\n")


def stored(sections: list[Section]) -> list[Any]:
    return [
        [one.name, [[part.text, part.lead, part.facts] for part in one.passages]]
        for one in sections
    ]


def restored(sections: list[Any]) -> list[Section]:
    return [
        Section(name, [Passage(text, lead, facts) for text, lead, facts in parts])
        for name, parts in sections
    ]
