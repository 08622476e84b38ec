"""Which report serves each of the library's own needs, as reports/_roles.yml says."""

from collections.abc import Iterable
from pathlib import Path

from pressrow.settings import layers_of, validated
from pressrow.settings.section import Section


class Roles(Section):
    order: list[str]
    forecasts: str
    officials: str

    def in_order(self, reports: Iterable[str]) -> list[str]:
        places = {name: place for place, name in enumerate(self.order)}
        return sorted(reports, key=lambda name: (places.get(name, len(places)), name))


def read_roles(folder: Path) -> Roles:
    return validated(Roles, layers_of(folder, "reports/_roles.yml"))
