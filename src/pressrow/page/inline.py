"""The values of a prose cell's inline `{python}` expressions, on their way from the kernel."""

from IPython.display import display

from pressrow.page.blocks import INLINE_MIME


def show(*values: object) -> None:
    """Each is text, unless it is Markdown, as `IPython.display.Markdown` is."""
    marked = [getattr(value, "_repr_markdown_", lambda: None)() for value in values]
    found = [
        {"markdown": text} if text else {"text": str(value)}
        for value, text in zip(values, marked, strict=True)
    ]
    display({INLINE_MIME: {"values": found}}, raw=True)
