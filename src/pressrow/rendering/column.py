"""The column as an article: from what the edition's reports saved, and what the writer has changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.editing.week_file import WeekFile, restored, stored
from pressrow.errors import PressrowError, suggestion
from pressrow.page import blocks, facts
from pressrow.page.story import identified
from pressrow.rendering import article as articles
from pressrow.rendering.article import COLUMN, Article
from pressrow.running import software
from pressrow.running.report_modules import located, run_module
from pressrow.settings.roles import read_roles
lazy from pressrow.editing import passages
lazy from pressrow.editing.merging import Column, Merge
lazy from pressrow.editing.passages import Section
lazy from pressrow.editing.setting import Setter
lazy from pressrow.page import theme
lazy from pressrow.page.brand import read_brand
lazy from pressrow.page.markdown import Document
lazy from pressrow.page.prose import LABEL, Prose

CHARTS = f"{COLUMN}/charts.py"
SENTENCE_END = re.compile(r"(?<=[^A-Z.]{2}[.?!])(?<!vs\.)\s+(?=[A-Z])")


def of_column(
    title: str, folder: Path, reports: list[dict[str, Any]], known: Mapping[str, Any], writers: Path
) -> Article:
    """From what the `reports` in the edition's `folder` saved.

    Its `desk` has the `original` that `edit` starts from, the `stories` found, the `posts`, the reports' charts and
    tables that are `offered`, the `remarks` before sending and, if it was edited, the `week` as it now reads, that
    file's `digest`, and the `changes` under the writer's passages.
    """
    prose = _open(folder, reports, known, writers)
    stories = {story["id"]: story for story in prose.facts["stories"]}
    reasons: dict[str, str] = {}
    prose.globals["passed_over"] = lambda story, reason: reasons.update({story["id"]: reason})
    markdown = prose.passage(f"{COLUMN}.md")
    sections = told = passages.generated(markdown, prose)
    spare = [
        passages.generated(prose.passage("story.md", story=story | {"alike": 0}), prose)[0]
        for name, story in stories.items()
        if name not in (section.name for section in told)
    ]
    original = {
        "summary": prose.findings.get("summary", ""),
        "told": stored(told),
        "spare": stored(spare),
    }
    desk: dict[str, Any] = {"original": original, "changes": [], "digest": None}
    offered = _offered(folder, reports)
    week = WeekFile(writers, str(known["as_of"] or "undated"))
    if digest := week.digest():
        record = original | week.record()
        merge = Merge(
            Column(restored(record["told"]), restored(record["spare"])),
            Column(told, spare),
            week.path,
        )
        summary, written = week.read()
        sections = merge.of(written)
        setter = Setter(prose, week.path, folder, offered)
        markdown = setter.markdown(sections)
        is_own = summary not in ("", record["summary"], original["summary"])
        _introduce(prose, sections, stories, told, setter)
        if is_own:
            prose.findings["summary"] = setter.filled(summary, 2)
        desk |= {
            "digest": digest,
            "week": {"summary": summary if is_own else "", "text": passages.as_markdown(sections)},
            "changes": [asdict(change) | {"key": change.key} for change in merge.changes],
        }
    names = [section.name for section in sections]
    desk["stories"] = _listed(stories, names, [*told, *spare], reasons)
    desk["offered"] = {name: block["title"] for name, block in offered.items()}
    remarks = prose.passage("checks.md", told=[stories[name] for name in names if name in stories])
    desk["remarks"] = [_plain(one.text, prose) for one in passages.split(remarks)]
    desk["posts"] = _posts(markdown, prose, [name in stories or not name for name in names])
    article = articles.finished(title, _with_blocks_shown(markdown, prose), prose, folder)
    _draw(article, prose, folder, writers)
    return replace(article, desk=desk)


def _open(
    folder: Path, reports: list[dict[str, Any]], known: Mapping[str, Any], writers: Path
) -> Prose:
    """Each report's facts go by its name."""
    saved = {report["name"]: facts.read(folder / report["name"] / facts.FILE) for report in reports}
    stories = identified(
        story | {"report": name} for name in saved for story in saved[name]["stories"].values()
    )
    roles = read_roles(writers)
    by_report = dict.fromkeys(roles.order) | {name: saved[name]["facts"] for name in saved}
    figures = {
        key: file for name in saved for key, file in articles.figures_in(folder, f"{name}/").items()
    }
    voice = known["settings"]["column"]
    followed = _followed(voice["follow"], by_report.get(roles.forecasts))
    known = by_report | {**known, "reports": reports, "stories": stories, "followed": followed}
    prose = articles.open_prose(writers, f"{COLUMN}/", known, figures)
    kinds = [name[8:-3] for name in prose.paths if name.startswith("stories/")]
    for kind in {*voice["favor"], *voice["never"]} - set(kinds):
        raise PressrowError(
            f'params: column names "{kind}", which is no kind of story.\n{suggestion(kind, kinds)}'
        )
    prose.findings["credits"] = list(
        dict.fromkeys(line for report in reports for line in report["credits"])
    )
    return prose


def _offered(folder: Path, reports: list[dict[str, Any]]) -> dict[str, blocks.Block]:
    found = {}
    for report in (
        report["name"] for report in reports if (folder / report["name"] / articles.FILE).exists()
    ):
        for block in (block for block in Article.open(folder / report).blocks if "title" in block):
            moved = {"name": f"{report}-{block['name']}", "numbered": False}
            moved |= {"file": f"{report}/{block['file']}"} if "file" in block else {}
            found[f"{block['kind']} {report}/{block['name']}"] = block | moved
    return found


def _plain(markdown: str, prose: Prose) -> str:
    return Document(
        prose.mentions.resolved(LABEL.sub("", markdown)).replace("\n", " "), trusted=True
    ).plain()


def _introduce(
    prose: Prose,
    sections: Sequence[Section],
    stories: Mapping[str, Any],
    told: Sequence[Section],
    setter: Setter,
) -> None:
    """The summary and the manifest follow the stories as the writer has them."""
    headed = [one for one in sections if one.passages[0].lead == passages.HEADING]
    standing = {one.name for one in told} - stories.keys()
    lead = stories.get(headed[0].name, {})
    headings = [one.passages[0] for one in headed[1:] if one.name not in standing]
    headlines = [Document(setter.filled(one.text, one.line)).plain() for one in headings]
    prose.passage("summary.md", headlines=headlines, lead_report=lead.get("report"))
    prose.findings["lead"] = lead.get("kind", "writer")


def _listed(
    stories: Mapping[str, Any],
    names: list[str],
    sections: Sequence[Section],
    reasons: Mapping[str, str],
) -> list[dict[str, Any]]:
    """`reason` is a key of the theme's words."""
    by_name = {section.name: section for section in sections}
    rows = []
    for name, story in stories.items():
        if name in names:
            reason = "brought_in" if name in reasons else "lead" if name == names[0] else "told"
        else:
            reason = reasons.get(name, "cut")
        section = by_name[name]
        rows.append(
            {key: story[key] for key in ("id", "kind", "size")}
            | {"told": name in names, "reason": reason, "headline": section.passages[0].key}
            | {"markdown": "#" + passages.as_markdown([section])}
        )
    return rows


def _posts(markdown: str, prose: Prose, is_story: list[bool]) -> list[dict[str, Any]]:
    """Each story's headline, its opening sentences and its first chart."""
    posts: list[dict[str, Any]] = []
    for passage in passages.split(markdown):
        shown = [prose.blocks[int(number)] for number in blocks.MARK.findall(passage.text)]
        if passage.lead == passages.HEADING or not posts:
            posts.append({"headline": _plain(passage.text, prose), "sentences": [], "chart": None})
        elif shown:
            posts[-1]["chart"] = posts[-1]["chart"] or next(
                (one for one in shown if one["kind"] == "chart"), None
            )
        elif not posts[-1]["sentences"] and not passage.text.startswith("!["):
            posts[-1]["sentences"] = SENTENCE_END.split(_plain(passage.text, prose))
    return [
        post for post, wanted in zip(posts, is_story, strict=False) if wanted and post["sentences"]
    ]


def _with_blocks_shown(markdown: str, prose: Prose) -> str:
    """`prose` is left with the blocks that the column shows. Each table is a picture too, for the email."""
    shown = list(dict.fromkeys(int(number) for number in blocks.MARK.findall(markdown)))
    kept = (prose.blocks[number] for number in shown)
    prose.blocks = [
        block | {"picture": True} if block["kind"] == "table" else block for block in kept
    ]
    return blocks.MARK.sub(lambda found: blocks.mark(shown.index(int(found[1]))), markdown)


def _followed(name: str | None, report: Mapping[str, Any] | None) -> str | None:
    """The franchise, by any of its names. Without the team report's news there is none to follow."""
    if not name or not report or "news" not in report:
        return None
    keys = {
        team[way]: team["franchise"]
        for team in report["news"]["teams"]
        for way in ("team", "short", "franchise")
    }
    for key in (key for known, key in keys.items() if known.casefold() == name.casefold()):
        return key
    raise PressrowError(
        f'params: column.follow is "{name}", which is no team here.\n{suggestion(name, keys)}'
    )


def _draw(article: Article, prose: Prose, folder: Path, writers: Path) -> None:
    """A story's chart is drawn here and not in a notebook, so that any story can be told without a kernel."""
    path, brand = prose.paths[CHARTS], read_brand(writers)
    teams = prose.facts["league"].get("colors", {})
    look = [
        brand.look["colors"],
        brand.look["dark_colors"],
        teams,
        brand.look["fonts"],
        list(map(files.file_digest, brand.font_files)),
    ]
    shared = files.digest(
        look, files.file_digest(path), files.library_digest(), software.versions()
    )
    for block in (block for block in article.blocks if "drawing" in block):
        drawing = prose.drawings[block["name"]]
        kept = _kept(files.digest(shared, facts.dumps(drawing)))
        if not kept.exists():
            theme.use(brand.look, brand.font_files, teams)
            with located(path):
                theme.save(run_module(path)[drawing["function"]](**drawing["arguments"]), kept)
        files.copy(kept, folder / block["file"])


def _kept(key: str) -> Path:
    return files.cache_folder() / "pages" / f"{key}.svg"
