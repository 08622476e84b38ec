"""reports/_brand.yml, Quarto's brand file, as the colours, fonts and logo that pages, PDFs and charts use."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NoReturn
lazy from xml.etree import ElementTree

from pydantic import ConfigDict
lazy from matplotlib import font_manager, ft2font
lazy from PIL import Image
lazy from PIL.ImageColor import getrgb

from pressrow import files, overlay, tools
from pressrow.errors import PressrowError, suggestion
from pressrow.settings import read_layer, validated
from pressrow.settings.section import Section

COLORS = {
    "primary": "#0072B2",  # with `danger`, from the Okabe-Ito palette, which colour-blind readers can tell apart
    "danger": "#D55E00",
    "foreground": "#1D232A",
    "background": "#FFFFFF",
}
OTHER_COLORS = ["secondary", "tertiary", "success", "info", "warning", "light", "dark", "link", "emphasis"]
ROLES = ("base", "headings", "monospace")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
MAX_PICTURE_BYTES = 20_000_000


class _Part(Section):
    model_config = ConfigDict(extra="ignore")  # Quarto's format has more than a page here can use


class _Font(_Part):
    family: str
    source: Literal["file", "system", "google", "bunny"] = "system"
    files: tuple[str | dict[str, Any], ...] = ()


class _Typography(_Part):
    fonts: tuple[_Font, ...] = ()
    base: str | dict[str, Any] = ""
    headings: str | dict[str, Any] = ""
    monospace: str | dict[str, Any] = ""
    link: dict[str, Any] | None = None


class _File(Section):
    meta: Any = None
    defaults: Any = None
    logo: str | dict[str, Any] | None = None
    color: dict[str, str | dict[str, str]] | None = None
    typography: _Typography = _Typography()


@dataclass(frozen=True)
class Brand:
    look: dict[str, Any]  # `colors`, `fonts` by role, `faces` for the web, and `logo`, as templates get them
    served: dict[str, Path]  # the files that pages load, by their name in assets/
    font_files: list[Path]  # every file that a PDF or a chart needs


def read_brand(folder: Path) -> Brand:
    """The writer's brand, or the defaults. A font or picture that is not found is an error."""
    path = overlay.by_name(folder, "reports", "_brand.y*ml").popitem()[1]
    brand = validated(_File, [read_layer(path)])
    families = {role: _part(getattr(brand.typography, role), "family") for role in ROLES}
    declared = {font.family: font for font in brand.typography.fonts}
    faces = [
        face
        for family in dict.fromkeys(filter(None, families.values()))
        for face in _faces(path, declared.get(family) or _Font(family=family))
    ]
    served = {face["file"]: face["path"] for face in faces if face["served"]}
    logo = _logo(path, brand.logo)
    if logo:
        served[served_name(logo)] = logo
    look = {
        "colors": _colors(path, brand),
        "fonts": families,
        "faces": [
            {key: face[key] for key in ("family", "file", "weight", "style")} for face in faces if face["served"]
        ],
        "logo": logo and served_name(logo),
    }
    return Brand(look, served, [face["path"] for face in faces])


def served_name(path: Path) -> str:
    """Named after its content, so that two files never clash and a changed one is never cached."""
    stem = "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in path.stem)
    return f"{stem[:40]}-{files.file_digest(path)[:8]}{path.suffix.lower()}"


def picture_fault(path: Path) -> str | None:
    """Why a page and a PDF could not both show this file, if they could not."""
    if not path.is_file():
        return "is not there"
    if path.stat().st_size > MAX_PICTURE_BYTES:
        return f"is over the limit of {MAX_PICTURE_BYTES // 10**6} MB"
    if (suffix := path.suffix.lower()) not in PICTURES:
        return f"is not one of {', '.join(PICTURES)}"
    try:
        if suffix == ".svg":
            ElementTree.parse(path)
        else:
            Image.open(path, formats=[Image.registered_extensions()[suffix]]).verify()
    except OSError, SyntaxError, Image.DecompressionBombError:
        return f"is not a whole {suffix} picture"
    return None


def _fail(path: Path, problem: str, advice: str) -> NoReturn:
    raise PressrowError(f"{path}: {problem}.\n{advice}")


def _part(value: Any, key: str) -> str:
    """Quarto lets a name stand for a group that has only that key."""
    while isinstance(value, dict):
        value = value.get(key) or value.get("light") or ""
    return str(value or "")


def _colors(path: Path, brand: _File) -> dict[str, str]:
    given: dict[str, Any] = dict(brand.color or {})
    palette = given.pop("palette", {})
    for name in given.keys() - {*COLORS, *OTHER_COLORS}:
        _fail(path, f'there is no color "{name}"', suggestion(name, [*COLORS, *OTHER_COLORS, "palette"]))
    given["link"] = _part(brand.typography.link, "color") or given.get("link") or "primary"
    names = COLORS | {name: _part(value, "light") for name, value in given.items()}
    rgb: dict[str, tuple[int, ...]] = {}
    for role in [*COLORS, "link"]:
        value = names[role]
        for _ in range(5):  # a color may be given as the name of another
            value = palette.get(value) or names.get(value, value)
        try:
            rgb[role] = getrgb(value)[:3]
        except ValueError:
            _fail(path, f'the color {role} is "{value}"', 'Write it as "#0072B2", in quotes, or name one in palette.')

    def tint(role: str, share: float) -> tuple[int, ...]:
        pairs = zip(rgb[role], rgb["background"], strict=True)
        return tuple(round(share * own + (1 - share) * behind) for own, behind in pairs)

    rgb |= {"pale": tint("primary", 0.35), "soft": tint("foreground", 0.74), "grey": tint("foreground", 0.5)}
    rgb |= {"rule": tint("foreground", 0.13), "wash": tint("foreground", 0.04), "alert": tint("danger", 0.09)}
    return {role: "#{:02x}{:02x}{:02x}".format(*parts) for role, parts in rgb.items()}


def _logo(path: Path, logo: str | dict[str, Any] | None) -> Path | None:
    if isinstance(logo, dict):
        images = logo.get("images") or {}
        chosen = _part(logo.get("medium") or logo.get("small") or logo.get("large"), "path")
        logo = _part(images.get(chosen) or chosen or next(iter(images.values()), ""), "path")
    if not logo:
        return None
    if fault := picture_fault(path.parent / logo):
        _fail(path, f'the logo "{logo}" {fault}', "Give the path of a picture, from the folder of this file.")
    return path.parent / logo


def _faces(path: Path, font: _Font) -> list[dict[str, Any]]:
    """A family's files. Those that the writer supplies are also served, from the site itself."""
    found = []
    for name in (_part(file, "path") for file in font.files):
        try:
            if not name.lower().endswith((".ttf", ".otf")):
                raise ValueError
            found.append(font_manager.ttfFontProperty(ft2font.FT2Font(str(path.parent / name))))
        except OSError, RuntimeError, ValueError:
            _fail(path, f'the font file "{name}" cannot be read', "Give the path of a .ttf or .otf file.")
        if found[-1].name != font.family:
            _fail(path, f'"{name}" holds the font "{found[-1].name}", not "{font.family}"', "Use that as its family.")
    if not font.files:
        ours = [font_manager.ttfFontProperty(ft2font.FT2Font(str(file))) for file in tools.font_folder().glob("*.ttf")]
        for entries in (ours, font_manager.fontManager.ttflist):
            found = found or sorted((one for one in entries if one.name == font.family), key=lambda one: one.fname)
    if not found:
        _fail(
            path,
            f'the font "{font.family}" is not on this machine',
            "Fonts are never downloaded. Put its .ttf files in reports/, and list them under typography.fonts with"
            " `source: file`.",
        )
    return [
        {
            "family": font.family,
            "path": Path(entry.fname),
            "file": served_name(Path(entry.fname)),
            "weight": entry.weight,
            "style": entry.style,
            "served": bool(font.files),
        }
        for entry in found
    ]
