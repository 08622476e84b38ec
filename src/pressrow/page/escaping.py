"""Text that stays text: in Markdown, and in a spreadsheet."""

import re

# Markdown, Pandoc and Quarto between them give a meaning to all of these.
ACTIVE = re.compile(
    r"[\\`*_{}\[\]<>#$@~^|&:!'\"]|(?<=-)-|(?<=\.)\.|^ ?[-+=%(](?!\d)|^ ?(\w+)([.)])(?= |$)|^[-+](?=\d+ )"
)
# No XML parser takes most of these, and the private ones mark places in a page while it is being filled.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ue000-\ue00f\ufffe\uffff]"
)
FORMULA = r"^('*[=+\-@])"


def printable(text: str) -> str:
    """With a space for each control character, such as the soft break that Word pastes."""
    return UNPRINTABLE.sub(" ", text)


def one_line(text: object) -> str:
    return re.sub(r"[ \t\n\r]+", " ", printable(str(text)))


def escape(text: object) -> str:
    """Numeric entities are the one spelling that every step down to the PDF leaves alone."""
    return ACTIVE.sub(lambda match: f"{match[0][:-1]}&#{ord(match[0][-1])};", one_line(text))


def backslashed(text: object) -> str:
    """For Markdown that people will read and paste, where entities would show."""
    return re.sub(r"[\\`*_\[\]|~$]|<(?![\d ])|&(?=#?\w+;)|^[#>](?!\d)", r"\\\g<0>", one_line(text))


def inert(cell: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return re.sub(FORMULA, r"'\1", cell)
