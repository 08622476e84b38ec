import csv
import io
from datetime import date

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.page import blocks, facts
from pressrow.page.escaping import backslashed
from pressrow.page.markdown import Document
from pressrow.page.prose import Prose
from pressrow.running.notebooks import report_files

awkward = st.text("aB1č .,'\"\\`*_{}[]()<>#$@~^|&!-+=:;%/", min_size=1, max_size=20)
awkward = awkward.map(lambda name: " ".join(name.split())).filter(bool)


def filled(source, **named):
    prose = Prose(
        report_files(files.BUNDLED),
        facts.loads(facts.dumps(facts.plain(named))),
        {"bars": "bars.svg"},
    )
    return prose.excerpt(source, "mine.qmd", 10), prose.blocks


def shown(markdown):
    return BeautifulSoup(Document(markdown, trusted=True).html(), "html.parser")


def table(cell, rows, call='table("t", rows)'):
    return filled(f"{{% call(row) {call} %}}\ntitle: T\nA: {cell}\n{{% endcall %}}", rows=rows)[1][
        0
    ]


@given(awkward)
def test_any_name_comes_through_prose_a_table_and_plain_markdown_as_itself(name):
    prose = filled("{{ name }}\n\n{{ [name, name] | listed }}", name=name)[0]

    for markdown in (prose, Document(prose, trusted=True).markdown()):
        assert [paragraph.text for paragraph in shown(markdown).select("p")] == [
            name,
            f"{name} and {name}",
        ]
    assert "{{<" not in prose and len(shown(prose).find_all()) == 2
    assert table("{{ row }}", [name])["rows"][0][0]["text"] == name
    assert shown(f"| a |\n|--|\n| {backslashed(name)} |").td.text == name


@given(st.text(max_size=30))
def test_a_note_never_holds_a_tag_of_its_own_however_often_it_is_written_out(noise):
    note = Document(
        f"{noise}<script>x</script>{noise}[a](javascript:b){noise}<img src=x onerror=y>"
    ).markdown()

    for again in (Document(note), Document(Document(note).markdown())):
        page = BeautifulSoup(again.html(), "html.parser")
        assert not page.select("script, [onerror], a[href^=javascript]")


def test_only_the_writers_empty_lines_end_a_paragraph():
    text = filled(
        "One.\n{% if no %}Never.{% endif %}\n{% if not no %}\nTwo.\n{% endif %}\n<!-- aside -->\nThree.\n\nFour.",
        no=False,
    )[0]

    assert text == "One.\nTwo.\nThree.\n\nFour."


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "\n{{ week.risre }}",
            r'mine.qmd, line 11: nothing is named "risre" \(did you mean "riser"',
        ),
        ("{% if weak %}{% endif %}", r'line 10: nothing is named "weak" \(did you mean "week"'),
        ("{{ week.riser | numbr }}", "line 10: No filter named 'numbr'"),
        ("{{ week.faller }}", "line 10: this is empty in this edition"),
        ("{{ week }}", "line 10: this is a list or a group"),
        ("\n\n{% if week %}", "line 12: Unexpected end"),
        (
            '{% call chart("bar") %}title: T{% endcall %}',
            'line 10: no chart is named "bar". Did you mean "bars"',
        ),
        ('{% call chart("bars") %}title: T\nand more{% endcall %}', "line 10: .*Indent it"),
        ('{% include "lost.md" %}', 'line 10: there is no file "lost.md"'),
        ("{{ declare(led='x') }}", 'a manifest has no "led". Did you mean "lead"'),
    ],
)
def test_a_slip_in_prose_names_its_file_and_line(source, message):
    with pytest.raises(PressrowError, match=message):
        filled(source, week={"riser": 1.0, "faller": None})


@pytest.mark.parametrize(
    ("cell", "rows"),
    [
        ("{{ record(row[0], row[1]) }}", [(10, 30), (9, 9), (3, 1), (30, 2)]),
        ("{{ row | short_date }}", [date(2024, 12, 30), date(2025, 1, 2), date(2025, 4, 1)]),
        ("{{ row | by_surname }}", ["Zed Ames Jr.", "Cal Čruz", "Ann Van Dyke"]),
        ("{{ span(row[0], row[1]) }}", [(-1, 2), (-3, 9), (4, 5)]),
        ("{{ row | chance }}", [0.0001, 0.005, 0.5, 0.995, 0.9999]),
        (
            "{{ row[1] | sorted_by(row[0]) }}",
            [(9, "Q4 1:59.0"), (100, "Q4 0:20.0"), (130, "OT1 1:50.0")],
        ),
        ("{{ row | signed }}", [-10.0, -9.5, 0.01, 0.02, 1200]),
    ],
)
def test_a_column_sorts_on_values_not_on_printed_text(cell, rows):
    assert [row[0]["order"] for row in table(cell, rows[::-1])["rows"]] == list(range(len(rows)))[
        ::-1
    ]


def test_a_total_stays_apart_and_the_csv_is_the_table_as_shown():
    source = '{% call(row) table("t", rows, total=total) %}\n'
    source += "Name: {{ row.name }}\nChange: {{ row.x | signed | shaded }}\n{% endcall %}"
    rows = pd.DataFrame({"name": ["=1+1", "B", "C"], "x": [-1234.56, 617.28, None]})

    block = filled(source, rows=rows, total={"name": "All", "x": 2})[1][0]

    assert [row[1]["shade"] for row in block["rows"]] == [-1, 0.5, 0] and block["rows"][2][1][
        "order"
    ] is None
    assert list(csv.reader(io.StringIO(blocks.as_csv(block)))) == [
        ["\ufeffName", "Change"],
        ["'=1+1", "-1234.6"],
        ["B", "617.3"],
        ["C", "–"],
        ["All", "2.0"],
    ]
