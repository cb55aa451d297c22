"""The types and bounds of rustdoc's JSON, as source. Written for the format of Rust 1.94."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = Any


def variant(value: Json) -> tuple[str, Json]:
    """The name and content of an enum's value."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(items: list[str]) -> str:
    return f"<{', '.join(items)}>" if items else ""


@dataclass(frozen=True)
class Speller:
    name_of: Callable[[int], str]
    """The path of an item."""
    this: str = "Self"
    elided: str = "'_"
    """What stands for a lifetime that was left out."""

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def type(self, type_: Json) -> str:
        match variant(type_):
            case "resolved_path", path:
                return self.path(path)
            case "generic", "Self":
                return self.this
            case "generic" | "primitive", name:
                return str(name)
            case "tuple", items:
                return f"({', '.join(map(self.type, items))}{',' * (len(items) == 1)})"
            case "slice", item:
                return f"[{self.type(item)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", to:
                lifetime = f"{self.lifetime(to['lifetime'])} ".replace("'_ ", "")
                return f"&{lifetime}{'mut ' * to['is_mutable']}{self.type(to['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", it:
                lifetimes = [self.lifetime(it["lifetime"])] if it["lifetime"] else []
                return f"dyn {' + '.join([self.path(bound['trait']) for bound in it['traits']] + lifetimes)}"
        raise NotImplementedError(type_)

    def path(self, path: Json, *extra: str) -> str:
        name = self.name_of(path["id"])
        match variant(path["args"] or "none"):
            case "parenthesized", call:
                output = f" -> {self.type(call['output'])}" if call["output"] else ""
                return f"{name}({', '.join(map(self.type, call['inputs']))}){output}"
            case "angle_bracketed", listed:
                items = [
                    self.lifetime(it) if kind == "lifetime" else self.type(it)
                    for kind, it in map(variant, listed["args"])
                ]
                items += [
                    f"{it['name']} = {self.type(it['binding']['equality']['type'])}" for it in listed["constraints"]
                ]
                return name + angled([*items, *extra])
        return name + angled([*extra])

    def bounds(self, bounds: Json) -> str:
        def spelled(kind: str, bound: Json) -> str:
            if kind == "use":
                return f"use<{', '.join(variant(captured)[1] for captured in bound)}>"
            if kind == "outlives":
                return self.lifetime(bound)
            return ("?" if bound["modifier"] == "maybe" else "") + self.path(bound["trait"])

        return " + ".join(spelled(*variant(bound)) for bound in bounds)

    def generics(self, generics: Json) -> dict[str, str]:
        """Each named parameter, and its declaration with its bounds."""
        declared = {}
        for parameter in generics["params"]:
            name, (kind, about) = parameter["name"], variant(parameter["kind"])
            if kind == "const":
                declared[name] = f"const {name}: {self.type(about['type'])}"
            elif not about.get("is_synthetic"):
                clauses = [clause["bound_predicate"] for clause in generics["where_predicates"]]
                later = [bound for it in clauses if it["type"] == {"generic": name} for bound in it["bounds"]]
                declared[name] = f"{name}: {self.bounds(about.get('bounds', []) + later)}".removesuffix(": ")
        return declared
