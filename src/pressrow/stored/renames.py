"""Where names have moved. A stored report or template is read under today's, and `upgrade` rewrites it."""

import re

from pressrow.files import PACKAGE

_PACKAGES = {
    "teams.forecast": ["careers", "history", "kalman", "lineups", "players", "spread", "state"],
    "teams.season": ["bracket", "playoffs", "standings"],
    "teams.evaluation": ["backtest", "baselines", "tuning", "verdicts"],
    "teams.week": ["matchup", "movers", "outlook"],
    "referees.graded": [
        "checks",
        "comments",
        "gains",
        "gaps",
        "held_out",
        "models",
        "more_data",
        "week",
    ],
    "referees.whistles": ["seats"],
}
MODULES = {
    f"{new.partition('.')[0]}.{name}": f"{new}.{name}"
    for new, names in _PACKAGES.items()
    for name in names
}
MODULES |= {
    "referees.whistle_backtest": "referees.whistles.backtest",
    "referees.stories": "reports.stories",
}
# These were modules, and are now packages that hold them.
INSIDE = {
    "teams.forecast": "model",
    "teams.season": "odds",
    "teams.week": "week",
    "referees.graded": "matched",
    "referees.whistles": "rates",
}
NAMES = {
    ("edition", "Edition"): ("notebook", "Context"),
    ("teams.state", "Futures"): ("teams.forecast.futures", "Futures"),
}
PHRASES = {
    "with_tiers(rankings(pooled), verdict, settings.level)": "with_tiers(rankings(pooled), verdict)",
    "## How we did\n": "## How the model did\n",
    "{{ nick(key) if full in named else full }}{% do named.append(full) %}": "{{ mention(full, nick(key)) }}",
    '"season" in news.charts': 'story.kind != "series_lead" and "results" in news',
    '"endings" in news.charts': 'story.kind == "series_lead"',
    'chart("teams/season")': 'chart(drawn(story.id, "season", games=news.results[story.team]))',
    'chart("teams/endings")': 'chart(drawn(story.id, "endings", series=story.series, news=news))',
}
IMPORT = re.compile(
    r"(?m)^([ \t]*(?:lazy )?)from pressrow((?:\.\w+)*) import (\([^)]*\)|[^\n#;]*[^\s#;])"
)


def renamed(source: str) -> str:
    """Python, or a notebook's text, with each import from the library where it now is. Local names stay the same."""
    return reworded(IMPORT.sub(_statement, source))


def reworded(template: str) -> str:
    for old, new in PHRASES.items():
        template = template.replace(old, new)
    return template


def _statement(match: re.Match[str]) -> str:
    lead, module = match[1], match[2].removeprefix(".")
    by_source: dict[str, list[str]] = {}
    for words in filter(None, map(str.split, re.sub(r"#.*|[()]", "", match[3]).split(","))):
        source, name = _moved(module, words[0])
        by_source.setdefault(source, []).append(
            name if name == words[-1] else f"{name} as {words[-1]}"
        )
    if list(by_source) == [module]:
        return match[0]
    return "\n".join(
        f"{lead}import {', '.join(names)}"
        if source == "reports"  # beside the notebook
        else f"{lead}from pressrow.{source} import {', '.join(names)}"
        for source, names in by_source.items()
    )


def _moved(module: str, name: str) -> tuple[str, str]:
    whole = f"{module}.{name}"
    if whole in MODULES or whole in INSIDE:
        package, _, name = (MODULES.get(whole) or f"{whole}.{INSIDE[whole]}").rpartition(".")
        return package, name
    if module in INSIDE and not (PACKAGE / f"{whole.replace('.', '/')}.py").exists():
        return f"{module}.{INSIDE[module]}", name
    return NAMES.get((module, name)) or (MODULES.get(module, module), name)
