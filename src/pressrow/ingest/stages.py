"""The stage of games whose file states none. Scores play no part, so results cannot change a stage."""

import pandas as pd

from pressrow.league.games import SIDES
from pressrow.league.rules import League, start_year

PLAY_IN_DAYS = 5  # after the regular season's last day
CUP_GAMES = 7  # that each finalist plays, the final included


def stages(games: pd.DataFrame, league: League) -> pd.Series:
    """Every game's stage. `games` is in date order; "postseason" means play-in or playoffs."""
    stage = games.stage.copy()
    for season in games.season[stage.isna()].unique():
        rows = games[games.season == season]
        stage[rows.index] = _season_stages(rows, league, start_year(season))
    return stage


def _season_stages(games: pd.DataFrame, league: League, year: int) -> pd.Series:
    """A feed's `phase` files the Cup final under the regular season, so it counts for less than a stated stage."""
    calendar = league.calendar(year)
    notes = games.notes.fillna("").str.lower()
    stage = games.stage.fillna(games.phase)
    stage = stage.mask(
        notes.str.contains("play.?in") & games.stage.isna() & (stage != "regular"), "play_in"
    )
    if calendar.cup_final:
        stage = stage.mask(
            games.stage.isna() & (games.date == pd.Timestamp(calendar.cup_final)), "cup_final"
        )
    elif any(one.cup_final for start, one in league.seasons.items() if start < year):
        seventh = _games_before(games[notes.str.contains("cup|in.season")]) == CUP_GAMES - 1
        final = seventh.reindex(games.index, fill_value=False) | notes.str.contains(
            "(?:cup|tournament).*championship"
        )
        final |= stage.isna() & _lone_extra_game(games, league, year)
        stage = stage.mask(games.stage.isna() & final, "cup_final")

    counted = games[stage.isna() | (stage == "regular")]
    if calendar.regular_ends:
        last_day = pd.Timestamp(calendar.regular_ends)
    elif length := league.season_length(year):
        last_day = counted.date[_games_before(counted) < length].max()
    else:
        last_day = counted.date.max()
    after = (games.date - last_day).dt.days
    stage = stage.mask(stage.isna() & (after > 0), "postseason").fillna("regular")
    play_in_days = calendar.play_in_days or (PLAY_IN_DAYS if year >= league.play_in_from else 0)
    stage = stage.mask((stage == "postseason") & after.between(1, play_in_days), "play_in")
    return stage.replace("postseason", "playoffs")


def _games_before(games: pd.DataFrame) -> pd.Series:
    """For each game, how many of these games the less busy of its two teams has already had."""
    sides = games[SIDES].stack()
    return sides.groupby(sides).cumcount().groupby(level=0).min()


def _lone_extra_game(games: pd.DataFrame, league: League, year: int) -> pd.Series:
    """An unlabelled Cup final: alone on its day in December, between teams fresh from a day of just two games."""
    whole_league = (games.date < pd.Timestamp(year, 12, 1)).sum() > 5 * len(league.teams)
    that_day = games.groupby("date").date.transform("size")
    sides = games[SIDES].stack()
    last_time = pd.Series(that_day.to_numpy().repeat(2), sides.index).groupby(sides).shift()
    after_semifinals = (last_time == 2).groupby(level=0).all()
    return (that_day == 1) & after_semifinals & (games.date.dt.month == 12) & whole_league
