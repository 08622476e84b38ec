"""reports/_brand.yml, Quarto's brand file, as the colours, fonts and logo that pages, PDFs and charts use."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import ConfigDict

from pressrow import overlay
from pressrow.errors import PressrowError
from pressrow.page.brand_colors import Mode, Palette, in_mode
from pressrow.page.brand_fonts import SERIF, Fonts, as_css, weight
from pressrow.page.pictures import picture_fault, served_name
from pressrow.settings import read_layer, validated
from pressrow.settings.section import Section

ROLES = ("base", "headings", "monospace", "monospace-inline", "monospace-block")
SELECTORS = {
    "base": "body",
    "headings": "h1, h2, h3, h4",
    "monospace": "pre, :not(pre) > code",
    "monospace-inline": ":not(pre) > code",
    "monospace-block": "pre, pre code",
    "link": "a",
}
PROPERTIES = {
    "size": "font-size",
    "style": "font-style",
    "line-height": "line-height",
    "decoration": "text-decoration",
}
Style = str | dict[str, Any] | None


class _Font(Section):
    model_config = ConfigDict(extra="ignore")  # the weights and styles to download

    family: str
    source: Literal["file", "system", "google", "bunny"] = "system"
    files: tuple[str | dict[str, Any], ...] = ()


class _Typography(Section):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))

    fonts: tuple[_Font, ...] = ()
    base: Style = None
    headings: Style = None
    monospace: Style = None
    monospace_inline: Style = None
    monospace_block: Style = None
    link: Style = None


class _File(Section):
    meta: Any = None
    defaults: Any = None
    logo: str | dict[str, Any] | None = None
    color: dict[str, str | dict[str, str] | None] | None = None
    typography: _Typography | None = None


@dataclass(frozen=True)
class Brand:
    look: dict[str, Any]  # as templates get it
    served: dict[str, Path]  # the files that pages load, by their name in assets/
    font_files: list[Path]  # every file that a PDF or a chart needs
    remarks: list[str]  # on what would need a download, and has a stand-in


def read_brand(folder: Path) -> Brand:
    """The writer's brand, or the defaults."""
    path = overlay.by_name(folder, "reports", "_brand.y*ml").popitem()[1]
    brand = validated(_File, [read_layer(path)])
    typography = brand.typography or _Typography()
    given = typography.model_dump(by_alias=True)
    styles = {
        name: {"family": given[name]} if isinstance(given[name], str) else given[name] or {}
        for name in SELECTORS
    }
    declared: dict[str, list[Any]] = {}
    for font in typography.fonts:
        declared.setdefault(font.family, []).extend(font.files)
    fonts = Fonts(path, declared)
    stacks = {role: str(styles[role].get("family") or "") for role in ROLES}
    printed = {role: fonts.printed_in(stack) for role, stack in stacks.items()}
    light, dark = (Palette(path, brand.color or {}, mode) for mode in ("light", "dark"))
    colors = [
        *(value for role, value in (brand.color or {}).items() if role != "palette"),
        styles["link"].get("color"),
    ]
    has_dark = any(isinstance(value, dict) and "dark" in value for value in colors)
    on_white = light.scheme()["background"] == "#ffffff"
    is_colored = any(
        style.get(name) for style in styles.values() for name in ("color", "background-color")
    )
    if not has_dark and on_white and not is_colored:
        dark, has_dark = replace(light, derived=True), True
    remarks = list(fonts.remarks)
    logos = {mode: _logo(path, brand.logo, mode, remarks) for mode in ("light", "dark")}
    charts = printed["headings"] or printed["base"]
    look = {
        "colors": light.scheme(styles["link"].get("color")),
        "dark_colors": dark.scheme(styles["link"].get("color")) if has_dark else None,
        "fonts": printed | {"charts": "DejaVu Serif" if charts == SERIF else charts},
        "stacks": {role: as_css(stack) for role, stack in stacks.items()},
        "faces": fonts.faces,
        "css": _css(styles, light),
        "dark_css": _css(styles, dark) if has_dark else "",
        "headings": _declarations(styles["headings"], light),
        "logo": logos["light"] and served_name(logos["light"]),
        "dark_logo": has_dark
        and logos["dark"] != logos["light"]
        and logos["dark"]
        and served_name(logos["dark"]),
    }
    served = fonts.served | {served_name(logo): logo for logo in logos.values() if logo}
    return Brand(look, served, list(dict.fromkeys(fonts.printing)), list(dict.fromkeys(remarks)))


def _css(styles: dict[str, dict[str, Any]], palette: Palette) -> str:
    rules = []
    for name, selector in SELECTORS.items():
        found = _declarations(styles[name], palette)
        if name.startswith("monospace-") and styles[name].get("family"):
            found["font-family"] = f"{as_css(styles[name]['family'])}, monospace"
        rules += (
            [f"{selector} {{ {' '.join(f'{key}: {value};' for key, value in found.items())} }}"]
            if found
            else []
        )
    return "\n".join(rules)


def _declarations(style: dict[str, Any], palette: Palette) -> dict[str, str]:
    """CSS properties. Only letters, digits and their like get through."""
    found = {
        ours: re.sub(r"[^\w .%-]", "", str(style.get(theirs) or ""))
        for theirs, ours in PROPERTIES.items()
    }
    found["font-weight"] = weight(style.get("weight", ""))
    found |= {name: palette.color(style.get(name)) or "" for name in ("color", "background-color")}
    return {name: value for name, value in found.items() if value}


def _logo(path: Path, logo: Any, mode: Mode, remarks: list[str]) -> Path | None:
    if isinstance(logo, dict) and "path" not in logo:
        images = logo.get("images") or {}
        sizes = (in_mode(logo.get(size), mode) for size in ("medium", "small", "large"))
        chosen = next(filter(None, sizes), None) or in_mode(
            logo, mode if logo.keys() <= {"light", "dark"} else "light"
        )
        chosen = next(iter(images.values()), None) if chosen is logo else chosen
        logo = images.get(chosen, chosen) if isinstance(chosen, str) else chosen
    name = logo.get("path") if isinstance(logo, dict) else logo
    if not name:
        return None
    if urlsplit(str(name)).netloc:
        remarks.append(
            f"The logo {name} is never downloaded, so pages have none. Put the file in reports/, and name it."
        )
        return None
    if fault := picture_fault(path.parent / str(name)):
        raise PressrowError(
            f'{path}: the logo "{name}" {fault}.\nGive the path of a picture, from the folder of this file.'
        )
    return path.parent / str(name)
