"""Writes the listings of public names that the tests hold every later release to.

Run it at a release, once tools/test has passed, which shows that the new listings only add to the old:

    .venv/bin/python tools/released
"""

import json
import os
import subprocess
from pathlib import Path

import listings
import rust
from spelling import Json

PROJECT = Path(__file__).resolve().parents[2]
TARGET = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target")


def rustdoc(package: str, *features: str) -> Json:
    command = [
        "cargo",
        "rustdoc",
        "--locked",
        "--lib",
        "--package",
        package,
        *features,
        "--target-dir",
        str(TARGET / "api"),
    ]
    unstable = ["--", "-Zunstable-options", "--output-format", "json"]
    subprocess.run(command + unstable, cwd=PROJECT, env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)
    return json.loads((TARGET / "api/doc" / f"{package.replace('-', '_')}.json").read_text())


library, reader = rust.Crate(rustdoc("puzzlebase")), rust.Crate(rustdoc("puzzlebase", "--no-default-features"))
for path, text in {
    "tests/released/api.rs": rust.listing(library, reader=reader),
    "tools/export/tests/released.rs": rust.listing(rust.Crate(rustdoc("puzzlebase-export"), library)),
    "tools/capi/tests/released.txt": listings.c((PROJECT / "tools/capi/include/puzzlebase.h").read_text()),
    "tools/cli/tests/command/released.txt": listings.commands([str(TARGET / "debug/puzzlebase")]),
    "tools/python/tests/released.txt": listings.python(),
    "tools/web/tests/released.txt": subprocess.check_output(
        ["node", PROJECT / "tools/web/tests/listing.js"], text=True
    ),
}.items():
    (PROJECT / path).write_text(text)
