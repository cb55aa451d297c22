"""Finding, opening and building tables."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from . import _cluster
from ._errors import DamagedError, InvalidInputError, NotBuiltError
from ._native import Entry, Table
from ._results import Estimate
from ._spelling import recipe_as_json

if TYPE_CHECKING:
    from distributed import Client

Path = str | os.PathLike[str]
TableName = Path | Mapping[str, object]
Progress = Callable[[str, int, int], object]


def open(table: TableName, *, dir: Path | None = None, verify: bool = False, unchecked: bool = False) -> Table:
    """Open a table that has been built: a preset's name, a recipe as a file or a dict, a definition or a table file.

    `dir` is where tables live; else PUZZLEBASE_DIR, else the platform's cache folder.
    A lookup checks each block of the file when it first reads it. `verify` checks every byte now;
    `unchecked` skips the checks of lookups, so that a damaged table gives wrong answers.
    """
    return _entry(table, dir).open(verify, unchecked)


def build(
    table: TableName,
    *,
    dir: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Progress | None = None,
    client: "Client | None" = None,
) -> Table:
    """Build a table, unless a sound one is there and `force` is false, and open it.

    `memory` caps the builder's own memory, in bytes or as text such as "512M".
    `progress` is called now and then with the stage, the work done and all the work.
    With a Dask `client` any table but Klotski's is built by its cluster, whose workers must all see `dir`;
    `threads` and `memory` are then those of one task.
    """
    entry = _entry(table, dir)
    if threads is not None and threads < 1:
        raise InvalidInputError(f"threads must be at least 1, not {threads}")
    if client is None or not entry.is_twisty:
        return entry.build(threads or 0, force, _bytes(memory), progress)
    if not force:
        with suppress(NotBuiltError, DamagedError):
            return entry.open(verify=True, unchecked=False)
    _cluster.build(entry, client, threads or 1, _bytes(memory), progress)
    return entry.open(verify=False, unchecked=False)


def estimate(table: TableName, *, memory: int | str | None = None) -> Estimate:
    """Say what building a table would take, without building it."""
    return _entry(table, os.curdir).estimate(_bytes(memory))


def _entry(table: TableName, dir: Path | None) -> Entry:
    folder = None if dir is None else os.path.expanduser(dir)
    if isinstance(table, Mapping):
        return Entry.from_toml("recipe", recipe_as_json(table), folder)
    return Entry.resolve(os.path.expanduser(table), folder)


def _bytes(size: int | str | None) -> int | None:
    if size is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([KMGT]?)(I?B?)", str(size).strip().upper())
    if not found:
        raise InvalidInputError(f'{size!r} is not a size; write a number of bytes, "512M" or "2G"')
    base = 1000 if found[3] == "B" else 1024
    return int(float(found[1]) * base ** " KMGT".index(found[2] or " "))
