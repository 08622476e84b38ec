import pytest
from support.running import ROOT, written

from pressrow.errors import PressrowError
from pressrow.settings import load_settings


def test_later_layers_win(here):
    written("params/mine.yml", "level: 0.8\nseed: 5\nauthor: A")
    written("params/teams.yml", "author: B")
    written("extra.yml", "level: 0.9\nseed: 6")

    settings = load_settings("extra.yml", ["seed=7", "teams.matchup=[Heat, Jazz]"])

    assert (settings.author, settings.level, settings.seed, settings.teams.matchup) == (
        "A",
        0.9,
        7,
        ("Heat", "Jazz"),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nlevle: 0.9", r'(?s)p.yml, line 2: unknown key "levle".*Did you mean "level"'),
        (
            "teams:\n  simulation: 5",
            r'(?s)line 2: unknown key "teams.simulation".*"teams.simulations"',
        ),
        ("theta_prior_rate: 5", r'"referees.exponential.theta_prior_rate"'),
        ("\nlevel: 95", r"line 2: level is '95'"),
        ("level: .nan", "level"),
        ("seed: 1\nseed: 2", 'line 2: "seed" is given twice'),
        ("teams:\n\tsimulations: 5", "line 2"),
        ("- a list", "not a set of params"),
        ("teams:\n  simulations: 1000000000", "less than or equal"),
        (
            "teams:\n  adjustments:\n    - {team: A, start: 2025-02-01, end: 2025-01-01, points: 1, reason: r}",
            "(?s)line 3.*before start",
        ),
    ],
)
def test_a_bad_file_says_where_and_what(here, text, message):
    with pytest.raises(PressrowError, match=message):
        load_settings(written("p.yml", text))


@pytest.mark.parametrize(
    "override",
    ["level", "lvel=0.9", "level=[", "teams=3", "sources.feeds.games=https://example.org/{yr}"],
)
def test_a_bad_override_is_named(override):
    with pytest.raises(PressrowError, match="--set"):
        load_settings(None, [override])


@pytest.mark.parametrize("name", ["referees", "teams"])
def test_article_params_are_valid(name):
    assert load_settings(ROOT / f"params/articles/{name}.yml").reports == [name]
