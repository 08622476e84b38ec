"""Jinja, as every template under reports/ gets it: the formats as filters, and errors that name a file and line."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
from jinja2.utils import missing
from markupsafe import Markup

from pressrow import files
from pressrow.errors import PressrowError, nearest
from pressrow.page import escaping, text
from pressrow.stored.renames import reworded


class _Unknown(jinja2.StrictUndefined):
    @property
    def _undefined_message(self) -> str:
        if self._undefined_hint or not isinstance(self._undefined_name, str):
            return super()._undefined_message
        beside = self._undefined_obj
        if beside is None:
            return f'"{self._undefined_name}" is asked of something that is empty in this edition'
        known = [
            name
            for name in (beside if isinstance(beside, dict) else dir(beside))
            if isinstance(name, str)
        ]
        match = None if beside is missing else nearest(self._undefined_name, known)
        return f'nothing is named "{self._undefined_name}"' + (
            f' (did you mean "{match}"?)' if match else ""
        )


class Templates(jinja2.Environment):
    """`escape` makes a value safe, and None leaves that to HTML's rules. `paths` holds the templates by name."""

    def __init__(
        self, paths: Mapping[str, Path], escape: Callable[[Any], str] | None = None, **options: Any
    ) -> None:
        (compiled := files.cache_folder() / "templates").mkdir(parents=True, exist_ok=True)
        super().__init__(
            loader=jinja2.FunctionLoader(self._source),
            bytecode_cache=jinja2.FileSystemBytecodeCache(
                str(compiled), f"{files.library_digest()}-%s"
            ),
            autoescape=True,
            undefined=_Unknown,
            # so that constants come through it too
            finalize=jinja2.pass_context(lambda _, value: self.printed(value)),
            extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
            **options,
        )
        self.paths = paths
        self.read: set[Path] = set()
        self.escape = escape or Markup.escape
        self.excerpts: dict[str, tuple[str, str]] = {}  # by name: a part of a file, and the file
        self.filters |= {function.__name__: function for function in text.FORMATS}
        self.globals["span"] = text.span
        self.filters["listed"] = self._listed
        self.filters["sentence"] = lambda words: (
            self.printed(words) + "." * (self.printed(words).unescape()[-1:] not in ".?!")
        )
        self.filters["line"] = lambda words: Markup(" ".join(self.printed(words).split()))

    def _source(self, name: str) -> tuple[str, str, None] | None:
        if name in self.excerpts:
            return *self.excerpts[name], None
        if name not in self.paths:
            return None
        self.read.add(self.paths[name])
        return reworded(files.read_text(self.paths[name])), str(self.paths[name]), None

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A fact named `items` or `values` is that fact, not a method of its dict."""
        return (
            obj[attribute]
            if isinstance(obj, dict) and attribute in obj
            else super().getattr(obj, attribute)
        )

    def printed(self, value: Any) -> Markup:
        if isinstance(value, Markup):
            return value
        if value is None:
            raise ValueError("this is empty in this edition; test it first with {% if %}")
        if isinstance(value, list | dict):
            raise ValueError(
                "this is a list or a group of facts; name one part, or use the filter `listed`"
            )
        if isinstance(value, date):
            value = text.long_date(value)
        if isinstance(value, float):
            value = text.local(f"{value:.6g}")
        return Markup(self.escape(escaping.printable(str(value))))

    def _listed(self, items: Any, last_word: str = "and") -> Markup:
        return Markup(text.listed([self.printed(item).strip() for item in items], last_word))

    def fill(self, name: str, /, **values: Any) -> str:
        with self.located():
            return self.get_template(name).render(values)

    @contextmanager
    def located(self) -> Iterator[None]:
        """Whatever goes wrong inside a template is the writer's to mend, so it is told by its file and line."""
        try:
            yield
        except jinja2.TemplateSyntaxError as error:
            raise PressrowError(
                f"{error.filename or error.name}, line {error.lineno}: {str(error.message).rstrip('.')}.\nCorrect the"
                " tag. To print braces as they are, put {% raw %} and {% endraw %} around them."
            ) from None
        except PressrowError:
            raise
        except Exception as error:
            names = {*map(str, self.paths.values()), *(file for _, file in self.excerpts.values())}
            frames = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename in names
            ]
            if not frames or (
                isinstance(error, OSError) and not isinstance(error, jinja2.TemplateNotFound)
            ):
                raise
            raise PressrowError(
                f"{frames[-1].filename}, line {frames[-1].lineno}: {self._told(error)}"
            ) from None

    def _told(self, error: Exception) -> str:
        if isinstance(error, jinja2.TemplateNotFound):
            return f'there is no file "{error.name}".\nAdd it under reports/, or correct the name.'
        message = str(error).rstrip(".")
        unknown = message.removeprefix('nothing is named "').removesuffix('"')
        if '"' not in unknown and unknown != message and (match := nearest(unknown, self.globals)):
            message += f' (did you mean "{match}"?)'
        return f"{message}{'' if message.endswith('?') else '.'}\nCorrect it; docs/writing.md says what prose can use."
