"""Which league the files are about, and the rules that its games show where no file states them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from zoneinfo import ZoneInfo

import pandas as pd

from pressrow.errors import nearest
from pressrow.ingest.game_ids import prefixes
from pressrow.league.rules import League, fold

ZONES = [
    "America/New_York",
    "America/Los_Angeles",
    "Europe/Paris",
    "Asia/Shanghai",
    "Australia/Sydney",
]
ENOUGH_GAMES = 300  # of a file, to tell whose they are
LONG_GAME_POINTS = 95  # teams that average this many are taken to play 48 minutes, and others 40


def choose_league(
    tables: Iterable[pd.DataFrame], leagues: Iterable[League]
) -> tuple[League, list[str]]:
    """The known league that the files are about, if any, and the files that are wholly about other teams."""
    meetings: dict[str, Counter] = defaultdict(Counter)
    ids = set()
    for table in tables:
        rows = (
            table[["file", "home", "away"]]
            .assign(prefix=prefixes(table.game_id).str.slice(0, 2))
            .fillna("")
        )
        for file, home, away, prefix in (
            rows.groupby(["file", "prefix"]).head(ENOUGH_GAMES).to_numpy()
        ):
            ids.add((file, prefix))
            if home and away:
                meetings[file][fold(home), fold(away)] += 1
    for league in sorted(leagues, key=lambda league: league.simulated):
        ours = {file for file, prefix in ids if prefix == league.id_prefix}
        ours -= {
            file
            for file, games in meetings.items()
            if not any(home in league.spellings for home, _ in games)
        }
        ours |= {
            file for file, games in meetings.items() if file not in ours and _claims(league, games)
        }
        if ours:
            return league, [file for file in meetings if file not in ours]
    return League(), []


def misspells(league: League, name: str) -> bool:
    return not name.isdigit() and nearest(fold(name), league.spellings, cutoff=0.8) is not None


def _claims(league: League, meetings: Counter) -> bool:
    """Whether these are the league's teams, some perhaps misspelt. Other leagues share a few cities and codes."""
    games: Counter = Counter()
    for (home, away), times in meetings.items():
        games.update({home: times, away: times})
    named = any(fold(league.team_name(key, 9999)) in games for key in league.teams)
    if named or league.simulated:
        return named
    known = games.keys() & league.spellings.keys()
    sure = len(known - {fold(team.city) for team in league.teams.values()})
    allowed = sure // 10 + int(2 * sure >= len(games))
    # An exhibition's guests play far less than the league's own teams, and another league's teams play as much.
    among_ours = sum(times for pair, times in meetings.items() if known.issuperset(pair))
    rare = (
        max(1, among_ours / len(known) / 2)
        if sure and 3 * among_ours >= 2 * meetings.total()
        else 0
    )
    strangers = (
        name
        for name in sorted(games.keys() - known)
        if games[name] > rare and not misspells(league, name)
    )
    return len(list(islice(strangers, allowed + 1))) <= allowed


def with_zone(league: League, moments: pd.Series) -> League:
    """The zone in which the fewest games would start in the small hours."""
    starts = moments.dropna().dt.tz_localize("UTC")
    at_night = {zone: starts.dt.tz_convert(zone).dt.hour.between(1, 8).sum() for zone in ZONES}
    return _stating(league, timezone=ZoneInfo(min(ZONES, key=at_night.__getitem__)))


def with_scale(league: League, games: pd.DataFrame) -> League:
    """The length of a game and the highest score, from played `games`."""
    scores = pd.concat([games.home_score, games.away_score])
    if scores.empty:
        return league
    stated = games.game_minutes.dropna()
    minutes = stated.mode()[0] if len(stated) else 48 if scores.mean() >= LONG_GAME_POINTS else 40
    return _stating(league, game_minutes=int(minutes), highest_score=int(3 * scores.median()) + 50)


def _stating(league: League, **rules: object) -> League:
    return league.model_copy(
        update={name: rule for name, rule in rules.items() if name not in league.model_fields_set}
    )
