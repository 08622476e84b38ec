"""Names that are in full at their first mention on the finished page, whatever order its parts were written in."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

MARK = re.compile("\ue003(\\d+)\ue003")  # stands before a short name


@dataclass
class Mentions:
    names: dict[tuple[str, str], int] = field(default_factory=dict)  # full and short, as printed

    def marked(self, full: Markup, short: Markup) -> Markup:
        number = self.names.setdefault((full, short), len(self.names))
        return Markup(f"\ue003{number}\ue003") + short

    def resolved(self, text: str) -> str:
        """A full name that is typed out counts as a mention too."""
        names = list(self.names)
        done, *parts = MARK.split(text)
        for number, rest in zip(parts[::2], parts[1::2], strict=True):
            full, short = map(str, names[int(number)])
            done += rest if full in done else full + rest.removeprefix(short)
        return done
