"""The names of the C library, the command and the Python package, one a line."""

import dataclasses
import inspect
import re
import subprocess
from collections.abc import Iterator
from typing import Any


def c(header: str) -> str:
    """Each constant, enumerator, type and function, with single spaces."""
    code = re.sub(r"//.*", "", header)
    constants = re.findall(r"#define PZB_.*\S", code) + re.findall(r"PZB_\w+ = \d+,", code)
    enums = re.findall(r"typedef enum \w+ \{|\} PzbStatus;", code)
    structs = re.findall(r"typedef struct \w+ (?:\{[^}]*\} )?\w+;", code)
    functions = re.findall(r"^\w.*\bpzb_\w+\([^;]*;", code, re.MULTILINE)
    return "".join(" ".join(line.split()) + "\n" for line in constants + enums + structs + functions)


def commands(command: list[str]) -> str:
    """Each command with its flags. One that takes a value ends in `=`."""
    text = subprocess.run([*command, "-h"], capture_output=True, text=True, check=True).stdout
    options = re.findall(r"^  (?:(-\w), |    )?(--[\w-]+)( <)?", text, re.MULTILINE)
    flags = [flag + "=" * bool(value) for short, long, value in options for flag in (short, long) if flag]
    below = re.findall(r"^  (\w\S*)", text.partition("Commands:\n")[2].partition("\n\n")[0], re.MULTILINE)
    own = f"{' '.join(['puzzlebase', *command[1:]])}: {' '.join(flags)}\n"
    return own + "".join(commands([*command, name]) for name in below if name != "help")


def python() -> str:
    """Each name, with its parameters if it has any, and each exception with what it is."""
    import puzzlebase

    return "".join(f"{line}\n" for name in puzzlebase.__all__ for line in _described(name, getattr(puzzlebase, name)))


def _described(name: str, value: Any) -> Iterator[str]:
    if not isinstance(value, type):
        yield name + _parameters(value)
    elif issubclass(value, Exception):
        yield f"{name}: {' '.join(base.__name__ for base in value.__bases__)}"
    elif dataclasses.is_dataclass(value):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
    else:
        yield name + _parameters(value) * bool(value.__text_signature__ or "__init__" in vars(value))
        for member, attribute in sorted(vars(value).items()):
            if not member.startswith("_"):
                yield f"{name}.{member}{_parameters(attribute)}"
            elif member.endswith("__") and callable(attribute):
                yield f"{name}.{member}"


def _parameters(value: Any) -> str:
    if not callable(value):
        return ""
    parameters = inspect.signature(value).parameters.values()
    return str(inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters]))
