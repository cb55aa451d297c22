"""The manual's commands and Python do what it says, and so do the examples. docs/architecture.md has the rules."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md")), PROJECT / "tools/python/README.md"]
EXAMPLES = PROJECT / "tools/python/examples"


@pytest.fixture(autouse=True)
def _as_a_user(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLEBASE_DIR", str(tmp_path_factory.getbasetemp() / "manual"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def shell(script):
    ended = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8", check=False)
    assert ended.returncode == 0, f"{script}\n{ended.stderr}"
    return ended.stdout


def check_console(block, variables):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        if re.match(r"\w+=", command):
            variables.append(command)
            continue
        printed = shell("\n".join([*variables, command]))
        pattern = "(?:.*\n)*".join(map(re.escape, shown.split("…\n")))
        assert re.fullmatch(pattern, printed), f"{command}\n{printed}"


def check_python(block, names):
    for statement in ast.parse(block).body:
        code = ast.get_source_segment(block, statement)
        comment = block.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
        value = re.match(r"""(\d+|True|False|".*"|\[.*\])(;|$)""", comment)
        if value and isinstance(statement, ast.Expr):
            assert eval(code, names) == ast.literal_eval(value[1]), code
        else:
            exec(code, names)  # noqa: S102


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_a_page_does_what_it_says(page):
    variables, names = [], {}
    for language, note, block in re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```", page.read_text("utf-8"), re.MULTILINE):
        recipe = re.match(r"# (\S+\.toml)", block)
        if note == "not-run":
            continue
        if note:
            Path(note).write_text(block, "utf-8")
        elif recipe:
            Path(recipe[1]).write_text(block, "utf-8")
            shell(f"puzzlebase build {recipe[1]} --dry-run")
        elif language == "console":
            check_console(block, variables)
        elif language == "sh":
            shell(f"set -e\n{block}")
        elif language == "python":
            check_python(block, names)


def test_the_game_is_won_by_its_hints():
    printed = shell(f"printf 'Sure\\nhint\\nhint\\nhint\\n' | python '{EXAMPLES}/game.py' 3")
    assert re.findall(r"Steps left: (\d+)", printed) == ["3", "3", "2", "1"]
    assert "`Sure` is not" in printed
    assert printed.endswith("Solved.\n")


def test_the_training_loop_learns():
    assert int(re.search(r"(\d+)%", shell(f"python '{EXAMPLES}/training.py'"))[1]) > 50
