"""What a draft holds for its writer alone: the stories found, and what to send with the column."""

import csv
import io
from pathlib import Path

lazy import yaml

from pressrow import files
from pressrow.page.escaping import inert
from pressrow.rendering.article import Article
from pressrow.rendering.masthead import Masthead
lazy from pressrow.rendering.frames import Frames

PRIVATE = ("stories.csv", "stories.html", "send.md")  # never published
WEEK = "week.md"


def week_text(summary: str, text: str, advice: str = "") -> str:
    """A file for weeks/."""
    front = f"---\n{yaml.safe_dump({'summary': summary}, allow_unicode=True, width=10_000)}---\n\n"
    return (front if summary else "") + advice + text


def write_desk(article: Article, masthead: Masthead, edition: Path) -> None:
    desk, frames = article.desk, Frames(masthead.theme)
    stories = [
        story | {"why": masthead.words.get(f"why_{story['reason']}", story["reason"])}
        for story in desk["stories"]
    ]
    rows = csv.writer(table := io.StringIO(), lineterminator="\n")
    rows.writerow(["id", "kind", "size", "told", "why", "headline"])
    rows.writerows(
        [
            one["id"],
            inert(one["kind"]),
            round(one["size"], 2),
            one["told"],
            inert(one["why"]),
            inert(one["headline"]),
        ]
        for one in stories
    )
    facts = masthead.heading(article, "") | desk | {"stories": stories, "edition": masthead.name}
    files.write(edition / "stories.csv", table.getvalue())
    files.write(
        edition / "stories.html",
        frames.html.fill("stories.html", **facts, picture=None, assets="assets/"),
    )
    files.write(edition / "send.md", frames.plain.fill("send.md", **facts))
    if "week" in desk:
        files.write(edition / WEEK, week_text(**desk["week"]))
