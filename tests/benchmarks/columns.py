"""Every Monday's column of a season, from the team report's stories alone, with no kernel, Stan or Quarto."""

import re
import tempfile
from pathlib import Path
from unittest import mock

import pandas as pd
from support import prose
from support.prose import words

from benchmarks.measuring import heading, met, show
from pressrow import files
from pressrow.inference.streams import stream
from pressrow.league.dataset import WEEK
from pressrow.page import theme
from pressrow.page.brand import read_brand
from pressrow.page.page import Page
from pressrow.rendering import article as articles
from pressrow.rendering.column import of_column
from pressrow.running.notebooks import find_notebooks
from pressrow.teams.season import bracket
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

SEASONS = {"2015-16": ("2015-10-26", "2016-06-20"), "2022-23": ("2022-10-17", "2023-06-19")}
SEASONS |= {"2024-25": ("2024-10-21", "2025-06-23")}
REPEATED = {"2015-16": 0.32, "2022-23": 0.34, "2024-25": 0.31}  # the limits


def save_facts(week, folder):
    """Run the team notebook's section for the column, with its charts made but not drawn."""
    settings = week.outlook.settings
    brand = read_brand(settings.folder)
    theme.use(brand.look, brand.font_files)
    notebook = find_notebooks(settings.folder)["teams"]
    page = Page(folder / "teams")
    page.facts(postseason=len(week.bracket) > 0)
    files.write(folder / "teams/figures/bracket.svg", "")
    with (
        prose._beside(notebook),
        mock.patch.object(theme, "save", lambda plot, path: files.write(path, "")),
    ):
        for cell in notebook.cells:
            if cell.is_code and cell.file.endswith("_column.qmd"):
                exec(cell.source, {"week": week, "page": page})


def written(folder, as_of, settings, league="NBA", listed=True):
    report = {
        "name": "teams",
        "title": "Team report",
        "link": "teams/index.html",
        "pdf": None,
        "credits": [],
    }
    report |= {"headline": "The report’s headline", "summary": "The report’s summary."}
    known = prose.known_facts(settings, as_of.date(), league, listed)
    with prose.undrawn(folder):
        return of_column("The week", folder, [report], known, settings.folder)


def column(week):
    data = week.outlook.data
    with tempfile.TemporaryDirectory() as folder:
        save_facts(week, Path(folder))
        return written(
            Path(folder),
            data.as_of,
            week.outlook.settings,
            data.league.name,
            bool(data.league.teams),
        )


def mondays(data, settings, first, last):
    made = {}
    before = None
    for day in pd.date_range(first, last, freq="W-MON"):
        week = Week(Outlook(data.before(day), settings))
        # saves working it out again; tests/teams/test_week.py shows that it comes out the same
        if before:
            vars(week)["before"] = before
            vars(before)["before"] = None
        made[f"{day:%F}"] = column(week)
        before = week
    return made


def shown(article, *, tables):
    """What a reader sees: no alt text. In Markdown the table is a picture, and the charts carry their own titles."""
    blocks = [block | {"alt": ""} if tables else {} for block in article.blocks]
    return re.sub(
        r"\]\([^)]*\)|[#*\[|]|^- ",
        "",
        words(articles.Article(**vars(article) | {"blocks": blocks})),
        flags=re.M,
    )


def without_numbers(text):
    small = "one|two|three|four|five|six|seven|eight|nine|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
    return " ".join(re.sub(rf"[-+−<>]?\d[\d,.–]*(%|st|nd|rd|th)?|\b({small})\b", "", text).split())


def sentences(text):
    return [sentence for sentence in re.split(r"(?<!vs)[.!?](?:\s|$)|\n", text) if sentence.strip()]


def measures(made):
    """For each column: its lead, its length, and how much of it last week's had too, numbers aside."""
    rows = []
    earlier = set()
    last_headline = None
    for day, article in made.items():
        text = shown(article, tables=True)
        headline = article.findings["headline"]
        repeated = [
            sentence for sentence in sentences(text) if without_numbers(sentence) in earlier
        ]
        row = {
            "day": day,
            "lead": article.findings["lead"],
            "prose": len(shown(article, tables=False).split()),
            "words": len(text.split()),
            "charts": sum(block["kind"] == "chart" for block in article.blocks),
            "repeated": round(len(" ".join(repeated).split()) / len(text.split()), 2),
            "same_headline": without_numbers(headline) == last_headline,
            "headline": headline,
        }
        rows.append(row)
        earlier = set(map(without_numbers, sentences(text)))
        last_headline = without_numbers(headline)
    return pd.DataFrame(rows).set_index("day")


def about_people(made, data):
    """For each column: how many players it names, and whether it tells the week's best 50-point game."""
    rows = []
    for day, article in made.items():
        text = shown(article, tables=True)
        box = data.box_scores[
            data.box_scores.date.between(pd.Timestamp(day) - 52 * WEEK, day, inclusive="left")
        ]
        last = box[box.date >= pd.Timestamp(day) - WEEK]
        top = last[last.points >= max(50, last.points.max())] if len(last) else last
        rows.append(
            {
                "players": sum(name in text for name in box.player.unique()) if len(last) else None,
                "fifty_told": top.empty
                or any(f"{one.player} had {one.points} points" in text for one in top.itertuples()),
                "chart": next(
                    (
                        one.get("drawing", one["name"])
                        for one in article.blocks
                        if one["kind"] == "chart"
                    ),
                    None,
                ),
            }
        )
    return pd.DataFrame(rows, list(made))


def replay_columns(data, settings):
    for season, (first, last) in SEASONS.items():
        made = mondays(data, settings, first, last)
        table = measures(made).join(about_people(made, data))
        heading(f"Columns of {season}", "Lead", "Words", "Chart", "Repeated", "Headline")
        for row in table.itertuples():
            show(row.Index, row.lead, row.words, row.chart, f"{row.repeated:.0%}", row.headline)
        led = table.lead.str.contains("player|big_night|mvp|trade").sum()
        print(
            f"\nNo headline repeats: {met(not table.same_headline.any())}."
            f" {table.lead.nunique()} kinds lead: {met(table.lead.nunique() >= 8)}."
            f" A player leads {led}: {met(led >= 6)}."
            f" {table.chart.nunique()} kinds of chart lead: {met(table.chart.nunique() >= 5)}."
            f" Each names {table.players.min():.0f} players or more: {met(table.players.min() >= 4)}."
            f" Each best 50-point game is told: {met(table.fifty_told.all())}."
            f" At most {table.repeated.max():.0%} is repeated: {met(table.repeated.max() <= REPEATED[season] + 0.005)}."
            f" {table.words.min()} to {table.words.max()} words: {met(table.words.max() <= 900)}."
        )


def series_study(data, settings):
    model = Outlook(data.before(pd.Timestamp("2025-07-01")), settings).model
    series = bracket.series_backtest(
        model, "2015-16", settings.teams.simulations, stream(settings.seed, "series")
    )
    heading(
        f"{len(series)} series",
        "Picked right",
        "Brier",
        "Log score",
        "Brier minus ours",
        "Standard error",
    )
    for row in bracket.series_scores(series, settings.level).itertuples():
        numbers = (row.brier, row.log_score, row.brier_gap, row.brier_gap_se)
        show(row.model, f"{row.right:.1%}", *(f"{number:.3f}" for number in numbers))
