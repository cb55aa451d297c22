"""A crate's public items, as Rust that compiles only while each of them can be used as before."""

from collections.abc import Iterator
from dataclasses import replace

from spelling import Json, Speller, angled, variant

HEAD = """//! Every public item of the last release, used as its signature allows. If this does not compile, a
//! program written against that release does not either. Written by `tools/released`; do not edit.
#![allow(warnings, unsafe_code, clippy::all, clippy::undocumented_unsafe_blocks)]
"""
ALL_FEATURES = '#[cfg(all(feature = "build", feature = "compress", feature = "input"))] '
SELF = "'it"
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
PRELUDE = "AsRef Clone Copy Default Eq Fn FnMut From FromIterator Into IntoIterator Iterator Option Ord PartialEq \
PartialOrd Send String Sync TryFrom Unpin Vec DoubleEndedIterator ExactSizeIterator"


class Crate:
    def __init__(self, json: Json, below: "Crate | None" = None) -> None:
        self.json, self.spell = json, Speller(self.name_of)
        root = self.item(json["root"])
        self.name: str = root["name"]
        self.public = dict(sorted(self.exports(root, "")))
        self.paths = {item["id"]: path for path, item in reversed(self.public.items())}
        # Rustdoc names another crate's item by where it is defined, which may be private.
        self.foreign = {below.definition(id): f"{below.name}::{to}" for id, to in below.paths.items()} if below else {}

    def item(self, id: int) -> Json:
        return self.json["index"][str(id)]

    def definition(self, id: int) -> tuple[str, ...]:
        return tuple(self.json["paths"][str(id)]["path"])

    def exports(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name, use = item["name"], item["inner"].get("use")
            if use:
                name, item = use["name"], self.item(use["id"])
            if "module" in item["inner"]:
                yield from self.exports(item, prefix if use and use["is_glob"] else f"{prefix}{name}::")
            else:
                yield prefix + name, item

    def name_of(self, id: int) -> str:
        definition = self.definition(id)
        crate, module, name = *definition[:2], definition[-1]
        if crate not in ("core", "alloc", "std"):
            return self.paths.get(id) or self.foreign.get(definition) or f"{crate}::{module}::{name}"
        return name if name in PRELUDE.split() else f"std::{module}::{'atomic::' * ('atomic' in definition)}{name}"

    def function(self, item: Json, spell: Speller, callee: str, outer: dict[str, str]) -> str:
        function = item["inner"]["function"]
        own, inputs, output = spell.generics(function["generics"]), function["sig"]["inputs"], function["sig"]["output"]
        names = ["it" if name == "self" else name for name, _ in inputs]
        types, generics = [spell.type(type_) for _, type_ in inputs], outer | own
        result = f" -> {spell.type(output)}" if output else ""
        if output and names[:1] == ["it"] and types[0].startswith("&") and len(names) > 1:
            # Without `self`, nothing says which argument the result borrows from.
            borrowing = f" -> {replace(spell, elided=SELF).type(output)}"
            if borrowing != result:
                types[0], result, generics = f"&{SELF} {types[0][1:]}", borrowing, {SELF: SELF} | generics
        named = angled([name for name in own if not name.startswith("'")])
        call = f"{callee}{'::' * bool(named)}{named}({', '.join(names)})"
        call = f"unsafe {{ {call} }}" if function["header"]["is_unsafe"] else call
        declared = angled(sorted(generics.values(), key=lambda it: not it.startswith("'")))
        arguments = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
        return (
            f"{'const ' * function['header']['is_const']}fn {item['name']}{declared}({arguments}){result} {{ {call} }}"
        )

    def shape(self, item: Json, kind: str, about: Json) -> Iterator[str]:
        """Its fields or variants. A type that may not grow is also built, or matched, whole."""
        is_closed = "non_exhaustive" not in item["attrs"]
        if kind == "struct":
            layout, fields = variant(about["kind"])
            ids = fields["fields"] if layout == "plain" else [id for id in fields or [] if id is not None]
            types = {it["name"]: self.spell.type(it["inner"]["struct_field"]) for it in map(self.item, ids)}
            generics = angled([*self.spell.generics(about["generics"])])
            for name, type_ in types.items():
                yield f"fn field_{name}{generics}(it: This{generics}) -> {type_} {{ it.{name} }}"
            if is_closed and layout == "plain" and not fields["has_stripped_fields"]:
                yield f"fn literal(it: This) -> This {{ This {{ {', '.join(f'{name}: it.{name}' for name in types)} }} }}"
            return
        variants = {it["name"]: variant(it["inner"]["variant"]["kind"])[1] for it in map(self.item, about["variants"])}
        for name, ids in variants.items():
            if isinstance(ids, dict):
                for it in map(self.item, ids["fields"]):
                    field, type_ = it["name"], self.spell.type(it["inner"]["struct_field"])
                    body = f"let This::{name} {{ {field}, .. }} = it else {{ panic!() }}; {field}"
                    yield f"fn {name}_{field}(it: This) -> {type_} {{ {body} }}"
            elif ids:
                types_ = ", ".join(self.spell.type(self.item(id)["inner"]["struct_field"]) for id in ids)
                yield f"const _: fn({types_}) -> This = This::{name};"
        if plain := ", ".join(f"This::{name}" for name, ids in variants.items() if not ids):
            yield f"const _: &[This] = &[{plain}];"
        if is_closed:
            yield f"fn whole(it: This) {{ let ({' | '.join(f'This::{name} {{ .. }}' for name in variants)}) = it; }}"

    def members(self, path: str, item: Json) -> Iterator[str]:
        kind, about = variant(item["inner"])
        yield from self.shape(item, kind, about)
        traits: dict[tuple[str, str], list[str]] = {}
        for block in (self.item(id)["inner"]["impl"] for id in about["impls"]):
            if block["blanket_impl"] or block["is_negative"]:
                continue
            subject = self.spell.type(block["for"])
            spell = replace(
                self.spell, this="This" + subject[len(path) :] if subject.partition("<")[0] == path else subject
            )
            generics, items = spell.generics(block["generics"]), list(map(self.item, block["items"]))
            if block["trait"] is None:
                for it in items:
                    if constant := it["inner"].get("assoc_const"):
                        yield f"const _: {spell.type(constant['type'])} = This::{it['name']};"
                    else:
                        yield self.function(it, spell, f"This::{it['name']}", generics)
            elif self.definition(block["trait"]["id"])[-1] not in UNSTABLE_TRAITS:
                types = [(it["name"], it["inner"].get("assoc_type")) for it in items]
                equalities = [f"{name} = {spell.type(it['type'])}" for name, it in types if it]
                bound = replace(spell, elided=SELF).path(block["trait"], *equalities)
                generics = {SELF: SELF} | generics if SELF in bound else generics
                traits.setdefault((angled([*generics.values()]), spell.this), []).append(bound)
        for (declared, subject), bounds in traits.items():
            # A trait with arguments gets a line of its own, so that a failure names it.
            for group in ([bound for bound in bounds if "<" not in bound], *([it] for it in bounds if "<" in it)):
                if group:
                    yield f"{{ fn is{declared}(it: {subject}) -> impl {' + '.join(sorted(group))} {{ it }} }}"

    def uses(self, path: str) -> list[str]:
        item = self.public[path]
        match variant(item["inner"]):
            case "function", _:
                return [self.function(item, self.spell, path, {})]
            case "constant", constant:
                return [f"const _: {self.spell.type(constant['type'])} = {path};"]
            case "type_alias", alias:
                generics = angled([*self.spell.generics(alias["generics"])])
                return [f"fn same{generics}(it: {path}{generics}) -> {self.spell.type(alias['type'])} {{ it }}"]
            case "struct" | "enum", _:
                return [f"use {path} as This;", *self.members(path, item)]
            case "trait", trait if not trait["items"]:
                blocks = (self.item(id)["inner"]["impl"] for id in trait["implementations"])
                return [f"{{ fn is(it: {self.spell.type(it['for'])}) -> impl {path} {{ it }} }}" for it in blocks]
        raise NotImplementedError(path)


def listing(crate: Crate, reader: Crate | None = None) -> str:
    """`reader` is the same crate without its features."""
    text = f"{HEAD}\nuse {crate.name}::*;\n"
    for path in crate.public:
        lines = crate.uses(path)
        bare = lines if reader is None else reader.uses(path) if path in reader.public else None
        gated = [line if bare is None or line in bare else ALL_FEATURES + line for line in lines]
        text += f"\n{ALL_FEATURES.strip()}" * (bare is None)
        text += "\n#[rustfmt::skip]\nconst _: () = {\n" + "".join(f"    {line}\n" for line in gated) + "};\n"
    return text
