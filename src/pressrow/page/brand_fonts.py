"""A brand's fonts. Pages get a list of families as written; charts and PDFs get the first that is on this machine."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

lazy from fontTools.ttLib import TTFont, TTLibError
lazy from fontTools.varLib.instancer import instantiateVariableFont
lazy from matplotlib import font_manager, ft2font

from pressrow import files, tools
from pressrow.errors import PressrowError
from pressrow.page.pictures import served_name

SANS = "IBM Plex Sans"
SERIF = "Libertinus Serif"  # which only Typst has
MONO = "DejaVu Sans Mono"
GENERIC = dict.fromkeys(
    ["sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "cursive", "fantasy"], SANS
)
GENERIC |= {
    "serif": SERIF,
    "ui-serif": SERIF,
    "math": SERIF,
    "monospace": MONO,
    "ui-monospace": MONO,
}
# the weights that are cut from a variable font
STATIC = {400: "Regular", 600: "SemiBold", 700: "Bold"}
WEIGHTS = {
    "thin": 100,
    "extra-light": 200,
    "ultra-light": 200,
    "light": 300,
    "normal": 400,
    "regular": 400,
}
WEIGHTS |= {
    "medium": 500,
    "semi-bold": 600,
    "demi-bold": 600,
    "bold": 700,
    "extra-bold": 800,
    "ultra-bold": 800,
}
WEIGHTS |= {"black": 900}


def families(stack: str) -> list[str]:
    """The names in "Inter, 'Helvetica Neue', sans-serif"."""
    return [
        name for part in stack.split(",") if (name := re.sub(r"""["'<>\\;{}]""", "", part).strip())
    ]


def as_css(stack: str) -> str:
    bare = (*GENERIC, "-apple-system")
    return ", ".join(name if name.lower() in bare else f'"{name}"' for name in families(stack))


def weight(given: object) -> str:
    """As CSS spells it: one weight, or the two ends of a range."""
    return " ".join(re.findall(r"\d+", str(WEIGHTS.get(str(given), given))))


@dataclass
class Fonts:
    path: Path  # of the brand file
    declared: Mapping[str, Sequence[str | dict[str, Any]]]  # each family's files
    faces: list[dict[str, Any]] = field(default_factory=list)  # for @font-face
    served: dict[str, Path] = field(default_factory=dict)
    printing: list[Path] = field(default_factory=list)  # every file that a PDF or a chart needs
    remarks: list[str] = field(default_factory=list)
    _found: dict[str, str | None] = field(default_factory=dict)

    def printed_in(self, stack: str) -> str:
        """The family that a PDF or a chart is set in, or "" for the usual one."""
        names = families(stack)
        for name in names:
            if name not in self._found and (
                name in self.declared or not any(map(self._found.get, names))
            ):
                self._found[name] = (
                    GENERIC.get(name.lower()) or self._own(name) or self._installed(name)
                )
        first = next(filter(None, map(self._found.get, names)), "")
        if (
            names
            and not self._found[names[0]]
            and (len(names) == 1 or names[0] in self.declared or not first)
        ):
            self.remarks.append(
                f'The font "{names[0]}" is not on this machine, and fonts are never downloaded, so'
                f" {first or 'the usual one'} stands in. Put its files in reports/, with `source: file`."
            )
        return first

    def _installed(self, family: str) -> str | None:
        ours = [
            font_manager.ttfFontProperty(ft2font.FT2Font(str(file)))
            for file in tools.font_folder().glob("*.ttf")
        ]
        for entries in (ours, font_manager.fontManager.ttflist):
            if found := [one for one in entries if one.name.casefold() == family.casefold()]:
                self.printing += [
                    still
                    for file in sorted({one.fname for one in found})
                    for still in _static(Path(file))
                ]
                return found[0].name
        return None

    def _own(self, family: str) -> str | None:
        """The name inside its files, which the brand may call by another. They are served from the site itself."""
        inside = None
        for entry in self.declared.get(family, ()):
            stated = entry if isinstance(entry, dict) else {"path": entry}
            if urlsplit(name := str(stated.get("path"))).netloc:
                continue
            file = self.path.parent / name
            try:
                stills = _static(file)
                found = font_manager.ttfFontProperty(ft2font.FT2Font(str(stills[0])))
                axis = _weight_axis(TTFont(file, fontNumber=0))
            except OSError, RuntimeError, ValueError, TTLibError:
                raise PressrowError(
                    f'{self.path}: the font file "{name}" cannot be read.\n'
                    "Give the path of a .ttf, .otf, .woff or .woff2 file, from the folder of this file."
                ) from None
            own = f"{axis.minValue:g} {axis.maxValue:g}" if axis else found.weight
            style = (
                "italic" if stated.get("style", found.style) in ("italic", "oblique") else "normal"
            )
            face = {
                "family": family,
                "file": served_name(file),
                "weight": weight(stated.get("weight", own)),
            }
            self.faces.append(face | {"style": style})
            self.served[served_name(file)] = file
            self.printing += stills
            inside = inside or found.name
        return inside


def _weight_axis(font: TTFont) -> Any:
    return (
        next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None)
        if "fvar" in font
        else None
    )


def _static(file: Path) -> list[Path]:
    """Files that Typst and Matplotlib can use: neither sets a variable font's weight, and Typst reads no WOFF."""
    font = TTFont(file, fontNumber=0)
    if not font.flavor and "fvar" not in font:
        return [file]
    axis = _weight_axis(font)
    weights = (
        dict.fromkeys(min(max(one, axis.minValue), axis.maxValue) for one in STATIC)
        if axis
        else [None]
    )
    folder = files.cache_folder() / "fonts"
    stills = {one: folder / f"{files.file_digest(file)[:32]}-{one or 0:g}.ttf" for one in weights}
    for one, still in stills.items():
        if not still.exists():
            files.write(still, _instance(file, one))
    return list(stills.values())


def _instance(file: Path, at: float | None) -> bytes:
    font = TTFont(file, fontNumber=0, recalcTimestamp=False)
    font.flavor = None
    if "fvar" in font:
        names = font["name"]
        family = names.getBestFamilyName()
        font = instantiateVariableFont(
            font,
            {axis.axisTag: at if axis.axisTag == "wght" else None for axis in font["fvar"].axes},
        )
        style = STATIC.get(int(at or 400), "Regular") + " Italic" * bool(font["post"].italicAngle)
        # A variable font is named after its default weight, which is often the thinnest.
        spelt = {
            1: family,
            2: style,
            4: f"{family} {style}",
            6: f"{family}-{style}".replace(" ", ""),
            16: family,
            17: style,
        }
        for number, text in spelt.items():
            font["name"].removeNames(nameID=number)
            font["name"].setName(text, number, 3, 1, 0x409)
    font.save(saved := BytesIO())
    return saved.getvalue()
