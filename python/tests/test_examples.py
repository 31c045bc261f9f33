"""The examples of the manual and of the docstrings."""

import doctest
import re
from pathlib import Path

import pytest

import sudoku_bench as sb

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/README.md"])
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    assert examples
    names = {}
    for example in examples:
        exec(compile(example, page, "exec"), names)


@pytest.mark.parametrize("documented", [sb, *(getattr(sb, name) for name in sb.__all__)], ids=lambda it: it.__name__)
def test_a_public_name_has_a_true_docstring(documented):
    assert documented.__doc__
    examples = doctest.DocTestParser().get_doctest(documented.__doc__, dict(vars(sb)), documented.__name__, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
