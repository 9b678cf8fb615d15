import { readFileSync } from "node:fs";
import ts from "typescript";

/** Each run-time name in a file of ambient modules, as a path such as godot, Node, prototype, owner. */
export function declaredNames(file) {
  const source = ts.createSourceFile(
    file,
    readFileSync(file, "utf8"),
    ts.ScriptTarget.Latest,
    true,
  );
  return source.statements.flatMap((module) => namesIn(module, []));
}

function namesIn(node, parent) {
  if (ts.isVariableStatement(node)) return namesIn(node.declarationList.declarations[0], parent);
  if (node.name === undefined || ts.isTypeAliasDeclaration(node)) return [];
  // In "godot" an interface adds members to a class that another file declares.
  if (ts.isInterfaceDeclaration(node) && parent[0] !== "godot") return [];
  const onInstances =
    (ts.isClassDeclaration(node.parent) || ts.isInterfaceDeclaration(node.parent)) &&
    !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static);
  const path = [...parent, ...(onInstances ? ["prototype"] : []), node.name.text];
  const members = node.body?.statements ?? node.members ?? node.type?.members ?? [];
  return [
    ...(parent.length > 0 ? [path] : []),
    ...members.flatMap((member) => namesIn(member, path)),
  ];
}
