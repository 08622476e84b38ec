"""Which side gained from a wrong call, by the league's own comment on it.

A missed call helps the side that committed it, and a wrong whistle helps the other side, unless the comment says
otherwise. A comment that does not settle the matter leaves it unknown.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import pandas as pd

from pressrow.cache import remembered
from pressrow.league.dataset import Dataset
from pressrow.league.rules import League, fold, start_year

OTHER: dict[str | None, str] = {"home": "away", "away": "home"}
# "Jackson Jr.'s (MEM)"
PLAYER = re.compile(r"((?:[^\s()]+ )?[^\s()]+?)(?:['’]s?)? ?\(([A-Z]\w+)\)")
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
TEAM = r"(?:the )?([A-Z0-9]\w+(?: [A-Z]\w+){0,2})"
OWED_THE_BALL = (
    rf"should(?: have|['’]ve)? (?:been |be )?(?:awarded|rewarded|given|retained|remain(?:ed)?) (?:to|with|by) {TEAM}",
    rf"should be {TEAM}['’]? possession",
    rf"{TEAM} should(?: have|['’]ve)? (?:been |be )?(?:given|awarded|rewarded|retain|maintain)",
)
LAST_TOUCH = (
    r"last touche[sd] (?:by )?[^()]{2,30}\(([A-Z]+)\)",
    r"\(([A-Z]+)\)[^().]{0,40}\blast\b",
)
STAYED_IN = r"(?:does not|never) (?:step|go|come|touch)|remains (?:in|above)|legally"
# The foul was real, and deserved more than it got.
TOO_LIGHT = (
    r"continuation should (?:have been|be)|(?:clear path|away.from.the.play|flagrant)[\w ]* should"
    r"|(?<!non-)(?<!not a )shooting foul should|should (?:have been|be) [\w ]{0,15}an? (?:shooting|clear path|flagrant)"
    r"|commits an away from the play foul"
)
TOO_HEAVY = r"non-shooting|not (?:be )?a shooting"
CLEAN = r"marginal|incidental|any ensuing"
NOT_ABOUT_A_SIDE = r"Clock|TimeOut|Instant Replay|Inadvertent|Other"


def with_gained(data: Dataset) -> pd.DataFrame:
    """The bad calls, each with the side that `gained`: "home", "away", "neither", or missing where that is unknown."""
    if data.calls.empty:
        return data.calls.assign(gained=pd.Series(dtype="str"))
    rows = data.calls.join(
        data.reports.set_index("game_id")[["season", "home", "away"]], on="game_id"
    )
    rows = rows[
        ["season", "home", "away", "call_type", "grade", "committing", "disadvantaged", "comment"]
    ].fillna("")
    gained = pd.Series(index=rows.index, dtype="str")
    rules = data.league.model_dump_json()
    # reading comments is slow, and past seasons' stay the same
    for season, calls in rows.groupby("season"):
        inputs = calls.to_json(orient="values") + rules
        gained[calls.index] = remembered(
            ("gained", season), inputs, partial(_gainers, calls, data.league)
        )
    return data.calls.assign(gained=gained)


def _gainers(calls: pd.DataFrame, league: League) -> list[str | None]:
    return [_Call(row, league).gainer() for row in calls.itertuples()]


def _surname(name: str) -> str:
    words = [fold(word) for word in re.sub(r"['’]s?$", "", name).split()]
    return next((word for word in reversed(words) if word not in SUFFIXES), "")


@dataclass(frozen=True)
class _Call:
    row: Any
    league: League

    def gainer(self) -> str | None:
        kind = self.row.call_type
        if self.row.grade == "INC" and re.search("Double (?:Personal|Technical)", kind):
            return "neither"
        # it helps whoever was spared the jump ball
        if self.row.grade == "INC" and "Double Lane" in kind:
            return self.side_of_team(self.row.committing)
        if not kind or re.search(NOT_ABOUT_A_SIDE, kind):
            return OTHER.get(self.side_in(*OWED_THE_BALL))
        if self.row.grade == "INC":
            return self.committing
        if kind.startswith("Foul"):
            return self.from_foul()
        if re.search("out.of.bounds", kind, re.IGNORECASE):
            return self.from_out_of_bounds()
        return None if self.says("correctly called") else OTHER.get(self.committing)

    def from_foul(self) -> str | None:
        named = _surname(self.row.committing)
        if self.says(TOO_LIGHT) and re.search("Personal|Loose Ball", self.row.call_type):
            return "neither" if self.teammate_fouled() else self.committing
        if self.says(TOO_HEAVY) and self.players:
            # the comment starts with the fouler, whichever way the row lists them
            return OTHER[self.players[0][1]]
        if self.teammate_fouled():
            return "neither"
        culprit = re.search(
            r"foul should (?:have been|be) (?:called|assessed) (?:on|to) (\S+)", self.row.comment
        )
        if culprit and _surname(culprit[1]) == named:
            return self.committing
        # a slip of the clock, or cut short
        if self.says(r"correctly called|should (?:have been|have only)$"):
            return None
        return OTHER.get(self.committing)

    def teammate_fouled(self) -> bool:
        """Whether the comment lays the foul on a teammate of the player who was called for it."""
        named = _surname(self.row.committing)
        for sentence in re.split(r"(?<=[a-z]{3})[.;] ", self.row.comment):
            mates = [
                name
                for name, side in self.named_in(sentence)
                if side == self.committing and name != named
            ]
            if mates and re.search("contact|foul", sentence) and not re.search(CLEAN, sentence):
                return bool(named) and not self.says("offensive foul|no foul|should have only")
        return False

    def from_out_of_bounds(self) -> str | None:
        """These rows list the two sides in either order, so the comment decides."""
        if self.says(r"\bfoul\b"):
            return None
        if owed := self.side_in(*OWED_THE_BALL):
            return OTHER[owed]
        if given := self.side_in(rf"(?:is|incorrectly) (?:awarded|given) to {TEAM}", *LAST_TOUCH):
            return given
        return OTHER.get(self.committing) if self.says(STAYED_IN) else None

    @cached_property
    def players(self) -> list[tuple[str, str]]:
        return self.named_in(self.row.comment)

    @cached_property
    def committing(self) -> str | None:
        """The side listed as committing; with nobody listed, the only side that the comment names."""
        own = self.side_of_listed(self.row.committing)
        # a team listed here is at times the wrong one
        if own and self.side_of_team(self.row.disadvantaged):
            return own
        opposite = OTHER.get(self.side_of_listed(self.row.disadvantaged))
        sides = {own, opposite} - {None}
        if not sides and not self.row.committing:
            sides = {side for _, side in self.players}
        return sides.pop() if len(sides) == 1 else None

    def named_in(self, text: str) -> list[tuple[str, str]]:
        """The surname and side of each player whose team follows in brackets."""
        return [
            (_surname(name), side)
            for name, team in PLAYER.findall(text)
            if (side := self.side_of_team(team))
        ]

    def side_of_listed(self, name: str) -> str | None:
        sides = {side for surname, side in self.players if surname == _surname(name)}
        if len(sides) == 2:  # namesakes on opposite sides
            return None
        return sides.pop() if sides else self.side_of_team(name)

    def side_of_team(self, words: str) -> str | None:
        """The side that a code, city, nickname or full name stands for."""
        keys = self.league.spellings.get(fold(words), [])
        sides = []
        for side in ("home", "away"):
            name = getattr(self.row, side)
            with suppress(ValueError):
                if name and self.league.franchise(name, start_year(self.row.season)) in [
                    *keys,
                    fold(words),
                ]:
                    sides.append(side)
        return sides[0] if len(sides) == 1 else None

    def side_in(self, *patterns: str) -> str | None:
        """The side that the first of these patterns to find one names."""
        found = (team for pattern in patterns for team in re.findall(pattern, self.row.comment))
        return next(filter(None, map(self.side_of_team, found)), None)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.row.comment, re.IGNORECASE))
