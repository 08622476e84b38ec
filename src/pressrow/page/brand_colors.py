"""A brand's colours, for light pages and for dark ones, with the tints that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tinycss2.color4 import parse_color

from pressrow.errors import PressrowError, suggestion

Mode = Literal["light", "dark"]
RGB = tuple[int, ...]
# `primary` and `danger` are from the Okabe-Ito palette, which colour-blind readers can tell apart.
USUAL = {
    "light": {
        "primary": "#0072B2",
        "danger": "#D55E00",
        "foreground": "#1D232A",
        "background": "#FFFFFF",
    },
    "dark": {
        "primary": "#56B4E9",
        "danger": "#E69F00",
        "foreground": "#E6E8EB",
        "background": "#14161A",
    },
}
OTHERS = [
    "secondary",
    "tertiary",
    "success",
    "info",
    "warning",
    "light",
    "dark",
    "link",
    "emphasis",
]
TINTS = {"pale": ("primary", 0.35), "soft": ("foreground", 0.74), "grey": ("foreground", 0.5)}
TINTS |= {"rule": ("foreground", 0.13), "wash": ("foreground", 0.04), "alert": ("danger", 0.09)}
LUMINANCE = (0.2126, 0.7152, 0.0722)
LONGEST_CHAIN = 9  # of colours given as the names of others


def in_mode(value: Any, mode: Mode) -> Any:
    """A value may be one for both modes, or have a `light` and a `dark`."""
    return value.get(mode) if isinstance(value, dict) and value.keys() <= USUAL.keys() else value


@dataclass(frozen=True)
class Palette:
    path: Path  # of the brand file
    given: Mapping[str, Any]  # its `color`
    mode: Mode
    derived: bool = False  # a dark mode for a brand that gives only light colours

    def scheme(self, link: Any = None) -> dict[str, str]:
        """By role, as "#rrggbb". `link` is the typography's colour for links."""
        known = [*USUAL["light"], *OTHERS, "palette"]
        for name in self.given.keys() - set(known):
            raise PressrowError(
                f'{self.path}: there is no color "{name}".\n{suggestion(name, known)}'
            )
        rgb = {role: self._rgb(role) for role in USUAL["light"]}
        rgb["link"] = self._rgb(in_mode(link, self.mode) or "link")
        if self.derived:
            rgb |= {role: _parts(USUAL["dark"][role]) for role in ("foreground", "background")}
            rgb |= {
                role: _parts(lightened(_hex(rgb[role]))) for role in ("primary", "danger", "link")
            }
        for name, (role, share) in TINTS.items():
            pairs = zip(rgb[role], rgb["background"], strict=True)
            rgb[name] = tuple(round(share * own + (1 - share) * behind) for own, behind in pairs)
        return {role: _hex(parts) for role, parts in rgb.items()}

    def color(self, value: Any) -> str | None:
        return _hex(self._rgb(name)) if (name := in_mode(value, self.mode)) else None

    def _rgb(self, name: str) -> RGB:
        """A role that is not set takes the palette's colour of its name, as in Quarto."""
        roles = {
            role: in_mode(value, self.mode)
            for role, value in self.given.items()
            if role != "palette"
        }
        palette = dict(self.given.get("palette") or {})
        value = name
        for _ in range(LONGEST_CHAIN):  # each name is followed once, so that `red: red` ends
            value = str(
                roles.pop(value, None) or palette.pop(value, None) or self._usual(value) or value
            )
        color = parse_color(value)
        if color is None or isinstance(color, str) or color.space not in ("srgb", "hsl", "hwb"):
            raise PressrowError(
                f'{self.path}: the color {name} is "{value}".\n'
                'Write it as "#0072B2" or "rgb(0 114 178)", in quotes, or name one in palette.'
            )
        if color.alpha == 0:
            return self._rgb(USUAL[self.mode]["background"])
        return tuple(
            round(255 * min(max(part or 0, 0), 1)) for part in color.to("srgb").coordinates
        )

    def _usual(self, role: str) -> str | None:
        if role == "background":
            return USUAL[self.mode][role]
        if role in USUAL["light"]:  # one that can be read on the writer's background
            on_dark = (
                self.given.get("background") != role and sum(self._rgb("background")) < 3 * 128
            )
            return USUAL["dark" if on_dark else "light"][role]
        return "primary" if role in OTHERS else None


def team_colors(league: Mapping[str, Any]) -> dict[str, str]:
    """From a league's file: by each team's key, nickname and full name."""
    return {
        name: team["color"].lower()
        for key, team in league.get("teams", {}).items()
        if team.get("color")
        for name in (key, team["nickname"], f"{team['city']} {team['nickname']}")
    }


def lightened(color: str, least: float = 0.3) -> str:
    """Mixed with white until its luminance is at least this, so that it reads on a dark page."""
    for share in range(21):
        parts = tuple(round(part + (255 - part) * share / 20) for part in _parts(color))
        if (
            sum(weight * (part / 255) ** 2.2 for weight, part in zip(LUMINANCE, parts, strict=True))
            >= least
        ):
            break
    return _hex(parts)


def _parts(color: str) -> RGB:
    return tuple(bytes.fromhex(color.removeprefix("#")))


def _hex(parts: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*parts)
