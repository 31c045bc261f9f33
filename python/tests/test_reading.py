"""Files and their contents."""

import gzip
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from boards import EMPTY, ESCARGOT, PUZZLE, SMALL, SOLUTION, array

import sudoku_bench as sb

BOTH = [PUZZLE, ESCARGOT]
LINES = "\n".join(BOTH)
CONTENTS = {
    "lines": LINES,
    "csv": "id,quiz\n" + "".join(f"7,{text.replace('.', '0')}\n" for text in BOTH),
    "grids": "\n\n".join("\n".join(text[row : row + 9] for row in range(0, 81, 9)) for text in BOTH),
    "arrays": json.dumps(array(*BOTH).reshape(2, 9, 9).tolist()),
    "jsonl": "\n".join(json.dumps({"puzzle": text}) for text in BOTH),
    "xml": "<opensudoku>" + "".join(f'<game data="{text}"/>' for text in BOTH) + "</opensudoku>",
    "sql": "".join(f"INSERT INTO puzzles VALUES (1, '{text}');\n" for text in BOTH),
}


@pytest.mark.parametrize("format", CONTENTS)
def test_every_form(format, tmp_path):
    path = tmp_path / "puzzles"
    path.write_text(CONTENTS[format])
    assert sb.read(path) == sb.read(str(path), format=format) == BOTH
    np.testing.assert_array_equal(sb.read(path, form="array"), array(*BOTH).reshape(2, 9, 9), strict=True)


def test_every_source(tmp_path):
    archive = tmp_path / "all.zip"
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("a.txt", PUZZLE)
        members.writestr("b.txt", ESCARGOT)
    for source in (archive, LINES, gzip.compress(LINES.encode()), io.StringIO(LINES), io.BytesIO(LINES.encode())):
        assert sb.read(source) == BOTH
    assert sb.read(archive / "b.txt") == sb.read("escargot") == [ESCARGOT]


def test_columns_and_symbols():
    table = f"a,b,c\n{ESCARGOT},{PUZZLE},{SOLUTION}\n"
    with pytest.raises(ValueError, match="choose one; pass column="):
        sb.read(table)
    assert sb.read(table, column="b") == sb.read(table, column=2) == [PUZZLE]
    assert sb.read(table, column="b", solution_column="c", solutions=True) == [SOLUTION]
    assert sb.read(b".a..b..d...b....", symbols="abcd") == [SMALL]


def test_a_malformed_record():
    text = f"{PUZZLE}\n{PUZZLE[1:]}\n{ESCARGOT}\n"
    with pytest.raises(ValueError, match="puzzle 1: malformed: data:2: "):
        sb.read(text)
    assert sb.read(text, status=True) == ([PUZZLE, None, ESCARGOT], ["ok", "malformed", "ok"])
    boards, statuses = sb.read(text, status=True, form="array")
    np.testing.assert_array_equal(boards.reshape(3, 81), array(PUZZLE, EMPTY, ESCARGOT))
    assert statuses.tolist() == ["ok", "malformed", "ok"]


@pytest.mark.parametrize("compression", [None, "snappy", "zstd"])
@pytest.mark.parametrize("rows", [2, 300])
def test_parquet_is_read_from_bytes(compression, rows):
    puzzles = sb.read("starter")[:rows]
    assert sb.read(pd.DataFrame({"quiz": puzzles}).to_parquet(compression=compression)) == puzzles


def test_text_that_starts_like_parquet_is_read():
    assert sb.read(f"PAR1,{PUZZLE}\nPAR2,{ESCARGOT}\n") == BOTH


def test_what_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.txt"):
        sb.read(tmp_path / "absent.txt")
    with pytest.raises(ValueError, match="cannot hold"):
        sb.read(b"123456789" * 81, form="array")


def test_a_format_has_the_name_that_the_command_gives_it():
    [puzzle] = sb.read("escargot")
    assert sb.read(f'["{puzzle}"]'.encode(), format="json") == [puzzle]


def test_the_encoding_can_be_given():
    text = BOTH[0].encode("utf-16-le")
    with pytest.raises(ValueError, match="encoding"):
        sb.read(text)
    assert len(sb.read(text, encoding="utf-16le")) == 1
