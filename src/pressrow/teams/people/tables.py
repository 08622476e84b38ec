"""The week's tables about players, each worked out once."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from pressrow.inference.streams import stream
from pressrow.settings import Settings
from pressrow.teams.people import awards, form, nights
from pressrow.teams.people.lines import Lines


@dataclass(frozen=True)
class People:
    lines: Lines
    settings: Settings

    @cached_property
    def nights(self) -> pd.DataFrame:
        return nights.nights(self.lines)

    @cached_property
    def runs(self) -> pd.DataFrame:
        return form.runs(self.lines)

    @cached_property
    def steps(self) -> pd.DataFrame:
        return form.steps(self.lines, self.settings.level)

    @cached_property
    def of_the_week(self) -> pd.DataFrame:
        return awards.players_of_the_week(self.lines)

    @cached_property
    def ladder(self) -> pd.DataFrame:
        return awards.mvp_ladder(
            self.lines, self.settings.level, stream(self.settings.seed, "ladder")
        )
