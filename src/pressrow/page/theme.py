"""One look for every chart, and saving a chart so that it comes out the same every time."""

import io
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from textwrap import fill
from types import SimpleNamespace
from typing import Any

import matplotlib as mpl
import plotnine as p9
from matplotlib import font_manager

from pressrow import files, tools
from pressrow.page.brand_colors import lightened

WIDTH = 4.6  # inches; narrow, so that text is still legible on a phone
SETTINGS = {"text.parse_math": False, "svg.hashsalt": "pressrow"}

# The brand's: primary, pale, danger, foreground, soft, grey, rule, wash and background. Read them as a chart is made.
colors = SimpleNamespace()
_font = SimpleNamespace()  # one family: plotnine would deal a list of them out, label by label
_teams: dict[str, str] = {}
_in_the_dark: dict[str, str] = {}  # what each colour becomes


def team_color(team: str) -> str:
    """By its key, nickname or name. Anything else is drawn in the brand's colour."""
    return _teams.get(team, colors.primary)


def use(
    look: Mapping[str, Any], font_files: Iterable[Path], teams: Mapping[str, str] | None = None
) -> None:
    """Draw with this brand, and these teams' colours, from now on."""
    _teams.clear()
    _teams.update(teams or {})
    _in_the_dark.clear()
    if dark := look.get("dark_colors"):
        _in_the_dark.update({color: lightened(color, 0.12) for color in _teams.values()})
        _in_the_dark.update(
            {color: dark[role] for role, color in look["colors"].items() if role != "link"}
        )
    vars(colors).update(look["colors"])
    usual = sorted(tools.font_folder().glob("IBMPlexSans-Regular.*"))
    for path in [*usual, *font_files]:
        font_manager.fontManager.addfont(path)
    _font.family = look["fonts"]["charts"] or ("IBM Plex Sans" if usual else "DejaVu Sans")


def styled(plot: p9.ggplot, *, height: float = 3.0, width: float = WIDTH) -> p9.ggplot:
    """In the house style. Its title and notes are in the prose that shows it."""
    look = p9.theme(
        figure_size=(width, height),
        text=p9.element_text(family=_font.family, color=colors.foreground, parse_math=False),
        plot_background=p9.element_rect(fill=colors.background, color=colors.background),
        panel_grid_major=p9.element_line(color=colors.rule, size=0.5),
        panel_grid_minor=p9.element_blank(),
        axis_ticks=p9.element_blank(),
        axis_text=p9.element_text(size=9.5, color=colors.soft),
        axis_title=p9.element_text(size=9.5),
        strip_text=p9.element_text(size=10),
        legend_position="top",
        legend_title=p9.element_blank(),
        legend_text=p9.element_text(size=9.5),
    )
    return plot + p9.theme_minimal(base_size=10.5) + look


def shortened(name: str, most: int = 28) -> str:
    """A name that fits an axis. Its middle goes, since long names often differ only at one end."""
    return (
        name
        if len(name) <= most
        else f"{name[: most // 2 - 1].rstrip()}…{name[-(most // 2) :].lstrip()}"
    )


def wrapped(name: str, width: int = 22) -> str:
    """A name that fits the title of a panel."""
    return fill(name, width, max_lines=4, placeholder="…")


def named_rows(names: Collection[str], margin: float) -> p9.scale_y_continuous:
    """Names down the side, for a `row` that counts down from 0."""
    labels = ["\n".join(map(shortened, name.splitlines())) for name in names]
    return p9.scale_y_continuous(
        breaks=[-row for row in range(len(names))], labels=labels, expand=(0, margin)
    )


def save(plot: p9.ggplot, path: Path) -> str:
    """As SVG, without the titles, which a page sets as its own text. Returns the letters that the font lacks."""
    blank = p9.element_blank()
    bare = plot + p9.theme(plot_title=blank, plot_subtitle=blank, plot_caption=blank)
    drawn = io.StringIO()
    with mpl.rc_context(SETTINGS), warnings.catch_warnings(record=True, action="always") as caught:  # type: ignore[arg-type]
        bare.draw().savefig(drawn, format="svg", dpi=200, metadata={"Date": None})
    files.write(path, _with_dark_mode(_compact(drawn.getvalue())))
    glyphs = re.findall(r"Glyph (\d+) ", " ".join(str(warning.message) for warning in caught))
    return "".join(sorted({chr(int(code)) for code in glyphs}))


def _with_dark_mode(svg: str) -> str:
    """Only a browser reads the rules, so PDFs and PNGs stay light."""
    rules = "".join(
        f'[style*="{paint}: {light}"]{{{paint}:{dark}!important}}'
        for light, dark in _in_the_dark.items()
        for paint in ("fill", "stroke")
        if f"{paint}: {light}" in svg
    )
    return (
        svg.replace(
            "</svg>", f"<style>@media (prefers-color-scheme: dark){{{rules}}}</style></svg>"
        )
        if rules
        else svg
    )


def _compact(svg: str) -> str:
    """With places to a tenth of a point, not a millionth, and without the spaces and ids that nothing reads."""

    def rounded(numbers: re.Match[str]) -> str:
        short = re.sub(
            r"\d+\.\d+", lambda number: f"{float(number[0]):.1f}".removesuffix(".0"), numbers[0]
        )
        return re.sub(r"\s*([MLQCz])\s*", r"\1", short)

    svg = re.sub(r'(?<= d=")[^"]+|(?<= [xy]=")[^"]+|(?<=translate\()[^)]+', rounded, svg)
    # a letter's place
    svg = re.sub(r'(<use [^>]*) transform="translate\(([-\d.]+) 0\)"/>', r'\1 x="\2"/>', svg)
    return re.sub(r'(?<=<g) id="[^"]*"|(?<=>)\s+(?=<)', "", svg)
