"""Parquet and NumPy's files, against the libraries that people read and write them with."""

import datetime
import decimal
import io
import json
import random
import struct

import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from boards import cells
from test_command import run

import sudoku_bench as sb

TEXTS = sb.read("starter")[:60]
BOARDS = sb.read("starter", form="array")[:60]
SOLVED = sb.solve(BOARDS)
INTEGERS = ["u1", "i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">i8", "<u8"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def succeed(line):
    ended = run(*line.split())
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def typed_table(puzzles):
    def column(values, kind=None):
        return pa.array((values * 60)[:60], kind)

    moment = datetime.datetime(2024, 2, 29, 1, 2, 3, 456789)
    return pa.table(
        {
            "id": pa.array(range(60), pa.int16()),
            "quiz": puzzles,
            "code": column(["007", "12", "", None, 'é"\n']),
            "large": column([2**64 - 1, 0, None], pa.uint64()),
            "small": column([-128, 127], pa.int8()),
            "score": column([0.1, 1.0, None, float("inf")], pa.float32()),
            "weight": column([1 / 3, 2.0, -1e300]),
            "is_new": column([True, False, None]),
            "source": column(["forum", "book"]).dictionary_encode(),
            "seen": column([moment, None, datetime.datetime(1950, 1, 1)], pa.timestamp("ns", "Asia/Tokyo")),
            "day": column([moment.date(), datetime.date(1900, 1, 1)]),
            "took": column([datetime.timedelta(seconds=1.5)]),
            "price": column([decimal.Decimal("-0.05"), decimal.Decimal("12.30")], pa.decimal128(20, 2)),
            "blob": column([b"\xff\x00", b""]),
            "tags": column([["a", None], [], None]),
            "about": column([{"by": "x", "path": [[1], [], [2, 3]]}, None, {"by": None, "path": None}]),
        }
    )


@pytest.mark.parametrize("puzzles", [TEXTS, [cells(it) for it in TEXTS], BOARDS.tolist()], ids=["text", "flat", "rows"])
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_parquet_is_read_as_each_library_writes_it(library, puzzles):
    columns = {"id": range(60), "question": puzzles, "answer": sb.solve(TEXTS)}
    if library == "pandas":
        pd.DataFrame(columns).to_parquet("in.parquet")
    elif library == "polars":
        pl.DataFrame(columns).write_parquet("in.parquet")
    else:
        pq.write_table(pa.table(columns), "in.parquet", row_group_size=7, data_page_version="2.0", compression="gzip")
    assert sb.read("in.parquet") == TEXTS
    assert sb.read("in.parquet", solutions=True) == columns["answer"]


@pytest.mark.parametrize(
    "puzzles", [pa.array(TEXTS), pa.array(BOARDS.reshape(-1, 81).tolist(), pa.list_(pa.uint8(), 81))]
)
def test_columns_keep_their_types_and_values(puzzles):
    table = typed_table(puzzles)
    pq.write_table(pa.concat_tables([table, table]), "twice.parquet", row_group_size=50)
    succeed("dedupe twice.parquet --out once.parquet")
    pq.write_table(table, "in.parquet")
    table = pq.read_table("in.parquet")
    assert pq.read_table("once.parquet").equals(table)

    succeed("split once.parquet --parts a=50%,b=50% --out parts")
    parts = pa.concat_tables([pq.read_table(f"parts/{name}.parquet") for name in "ab"])
    assert parts.schema.equals(table.schema)
    assert sorted(parts.to_pylist(), key=lambda row: row["id"]) == table.to_pylist()

    succeed("convert once.parquet --copies 1 --add clues,rating,technique,steps --out more.parquet")
    more = pq.read_table("more.parquet")
    assert more.select(table.column_names).schema.equals(table.schema)
    assert more.select(table.column_names).drop("quiz").equals(table.drop("quiz"))
    assert more["clues"].to_pylist() == [81 - it.count(".") for it in TEXTS]
    assert (more["rating"].type, more["steps"][0][0]["technique"].type) == (pa.float64(), pa.string())
    assert sb.canonical(sb.read("more.parquet")) == sb.canonical(TEXTS)
    old, new = pl.read_parquet("in.parquet").drop("quiz"), pl.read_parquet("more.parquet")
    polars.testing.assert_frame_equal(new.select(old.columns), old)
    assert new.columns[-4:] == ["clues", "rating", "technique", "steps"]


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("use_dictionary", [True, False])
def test_columns_of_many_pages(version, use_dictionary):
    table = pa.concat_tables([typed_table(pa.array([cells(it) for it in TEXTS]))] * 20)
    options = {"data_page_version": version, "use_dictionary": use_dictionary}
    pq.write_table(table, "in.parquet", data_page_size=100, write_batch_size=50, write_page_index=True, **options)
    succeed("convert in.parquet --out out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == table.to_pylist()


def test_pandas_and_polars_get_their_own_types_back():
    frame = pd.DataFrame(
        {"quiz": TEXTS, "n": pd.array([1, None] * 30, "Int32"), "kind": pd.Categorical(["a", "b"] * 30)}
    )
    frame.to_parquet("pandas.parquet")
    succeed("convert pandas.parquet --add clues --out a.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("a.parquet").drop(columns="clues"), frame)
    table = pl.DataFrame(
        {"quiz": TEXTS, "kind": pl.Series(["a", "b"] * 30, dtype=pl.Enum(["b", "a"])), "x": float("nan")}
    )
    table.write_parquet("polars.parquet")
    succeed("convert polars.parquet --add clues --out b.parquet")
    polars.testing.assert_frame_equal(pl.read_parquet("b.parquet").drop("clues"), table)


def test_text_gets_the_types_that_its_values_show():
    frame = pd.DataFrame(
        {"puzzle": [it.replace(".", "0") for it in TEXTS[:2]], "n": [1, 2], "x": [1, 2.5], "id": ["007", "8"]}
    )
    frame.to_csv("in.csv", index=False)
    succeed("convert in.csv --out out.parquet")
    assert pq.read_table("out.parquet").to_pydict() == {
        "puzzle": TEXTS[:2],
        "n": [1, 2],
        "x": [1, 2.5],
        "id": ["007", "8"],
    }


def test_dates_and_decimals_are_readable_as_text():
    pq.write_table(typed_table(pa.array(TEXTS)), "in.parquet")
    row = json.loads(succeed("convert in.parquet --format jsonl").splitlines()[0])
    assert (row["day"], row["seen"], row["price"]) == ("2024-02-29", "2024-02-29T01:02:03.456789000Z", -0.05)


@pytest.mark.parametrize("dtype", [*INTEGERS, "<f4"])
@pytest.mark.parametrize("shape", [(60, 81), (60, 9, 9)])
@pytest.mark.parametrize("order", "CF")
def test_an_array_keeps_its_type_and_shape(dtype, shape, order):
    array = BOARDS.reshape(shape).astype(dtype, order)
    np.save("in.npy", array)
    assert succeed("dedupe in.npy").split() == TEXTS
    succeed("dedupe in.npy --out out.npy")
    assert np.load("out.npy").dtype == dtype and np.array_equal(np.load("out.npy"), array)


@pytest.mark.parametrize(("size", "count"), [(4, 16), (4, 4), (6, 6), (6, 36), (9, 9), (12, 3), (16, 2)])
def test_arrays_of_other_sizes(size, count):
    boards = sb.generate(count, seed=1, size=size, form="array")
    for array in boards, boards.reshape(count, -1), boards[0]:
        np.save("in.npy", array)
        assert np.array_equal(sb.read("in.npy", form="array").ravel(), array.ravel())
    sb.write(boards, "out.npz")
    assert np.array_equal(np.load("out.npz")["solutions"], sb.solve(boards))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_npz_is_a_table(save):
    ratings, names = np.linspace(0, 1, 60, dtype=np.float32), np.array([f"é{it}" for it in range(60)])
    save("in.npz", y=SOLVED.astype(np.int32), x=BOARDS.astype(np.int32), rating=ratings, name=names, version=3)
    succeed("split in.npz --parts all=100% --out parts")
    out = np.load("parts/all.npz")
    assert out.files == ["puzzles", "solutions", "rating", "name"]
    for name, array in zip(out.files, [BOARDS.astype(np.int32), SOLVED.astype(np.int32), ratings, names], strict=True):
        assert out[name].dtype == array.dtype and np.array_equal(out[name], array)


def test_every_command_that_writes_grids_writes_arrays():
    sb.write(TEXTS, "in.txt")
    succeed("convert in.txt --out out.npz")
    assert np.load("out.npz").files == ["puzzles", "solutions"]
    assert np.array_equal(np.load("out.npz")["solutions"], SOLVED)
    assert np.array_equal(np.load(io.BytesIO(run("convert", "in.txt", "--format", "npy", text=False).stdout)), BOARDS)
    succeed("solve in.txt --out solved.npy")
    assert np.array_equal(np.load("solved.npy"), SOLVED)
    succeed("score out.npz --answers solved.npy --out marks.parquet")
    assert set(pd.read_parquet("marks.parquet")["status"]) == {"solved"}
    succeed("generate --count 3 --seed 1 --out made.npy")
    assert np.array_equal(np.load("made.npy"), sb.generate(3, seed=1, form="array"))


def test_a_row_that_is_no_puzzle_is_malformed():
    array = BOARDS.astype(np.int64)
    array[1, 0, 0], array[2, 0, 0] = 256, 10
    np.save("in.npy", array)
    assert sb.read("in.npy", status=True)[1] == ["ok", "malformed", "malformed"] + ["ok"] * 57


def npy(header, data=b""):
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode() + data


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (saved(np.save, np.array(TEXTS, object)), "pickled"),
        (saved(np.savez, puzzles=np.array(TEXTS, object)), "pickled"),
        (saved(np.save, BOARDS)[:-1], "cut off"),
        (saved(np.save, np.zeros((5, 80), int)), "shape \\(5, 80\\)"),
        (saved(np.savez, train=BOARDS, test=BOARDS[:5]), "train.npy"),
        (npy("{'descr': '|u1', 'fortran_order': False, 'shape': (99999999999999, 81), }\n"), "damaged"),
        (npy("{'descr': '<i8', 'fortran_order': False, 'shape': (9223372036854775807, 9, 9), }\n"), "damaged"),
        (npy("{'descr': " + "[" * 5000), "structured"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", "damaged"),
        (pd.DataFrame({"quiz": TEXTS}).to_parquet()[:-20], "cut off"),
    ],
    ids=range(10),
)
def test_what_is_refused(contents, cause):
    with pytest.raises(ValueError, match=cause):
        sb.read(contents)


def test_no_damage_ends_in_a_panic(capfd):
    file = io.BytesIO()
    pq.write_table(typed_table(pa.array(TEXTS)), file, row_group_size=25)
    rng, refused = random.Random(1), 0
    for whole in [file.getvalue()] * 1500 + [saved(np.save, BOARDS[:2]), saved(np.savez, x=BOARDS[:2])] * 200:
        contents = bytearray(whole)
        for _ in range(3):
            contents[rng.randrange(len(contents))] = rng.choice([0, 127, 255, rng.randrange(256)])
        try:
            sb.read(bytes(contents))
        except (ValueError, OSError):
            refused += 1
    assert refused > 500 and "panicked" not in capfd.readouterr().err
