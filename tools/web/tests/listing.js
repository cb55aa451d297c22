// The package's public names with their types, one a line. As a script, it prints them for tools/released.

import { join } from "node:path";

import ts from "typescript";

const index = join(import.meta.dirname, "../dist/index.d.ts");
const program = ts.createProgram([index], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();
const spelled = (type) => checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);

function* described(prefix, module) {
  for (const exported of checker.getExportsOfModule(module)) {
    const name = prefix + exported.name;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Module) yield* described(`${name}.`, symbol);
    else if (symbol.flags & ts.SymbolFlags.Function) yield `${name}: ${spelled(checker.getTypeOfSymbol(symbol))}`;
    else yield* members(name, checker.getDeclaredTypeOfSymbol(symbol));
  }
}

/** A union's cases and an object's properties get a line each, so that either may grow. */
function members(name, type) {
  if (type.isUnion()) return type.types.map((each) => `${name} = ${spelled(each)}`);
  const isOwn = (property) => !property.name.startsWith("#") && !property.declarations.some(isBuiltIn);
  return type
    .getProperties()
    .filter(isOwn)
    .map((property) => `${name}.${property.name}: ${spelled(checker.getTypeOfSymbol(property))}`);
}

const isBuiltIn = (declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile());

export const listing = [...described("", checker.getSymbolAtLocation(program.getSourceFile(index)))].sort();

if (process.argv[1] === import.meta.filename) console.log(listing.join("\n"));
