// Runs a scene in the built sandbox, and prints how often each expression of the core that allocates was run.
// V8's heap figures would not do: it boxes numbers that QuickJS does not, and removes objects that QuickJS keeps.
import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import process from "node:process";
import ts from "typescript";

const ALLOCATING_METHODS =
  /^(map|filter|flatMap|slice|splice|concat|from|entries|keys|values|bind)$/;

function allocates(node) {
  // Coverage does not see that the right side of this runs only once.
  if (node.parent?.operatorToken?.kind === ts.SyntaxKind.QuestionQuestionEqualsToken) return false;
  return (
    ts.isObjectLiteralExpression(node) ||
    ts.isArrayLiteralExpression(node) ||
    ts.isArrowFunction(node) ||
    ts.isNewExpression(node) ||
    ts.isTemplateExpression(node) ||
    ts.isForOfStatement(node) ||
    ts.isArrayBindingPattern(node) ||
    (ts.isCallExpression(node) && ALLOCATING_METHODS.test(node.expression.name?.text ?? ""))
  );
}

const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const { Sandbox } = await import("../../dist/sandbox.js");
const [scene, seconds] = process.argv.slice(2);
const sandbox = await Sandbox.open(scene);
const player = sandbox.entity("Player");
for (const mob of sandbox.mobs) mob.setTarget(player);
for (let index = 0; index < 200; index++)
  sandbox.entity("Horde").spawn({ x: 60, y: 0, z: index / 4 - 25 });
sandbox.entity("Horde").setTarget(player);
sandbox.run(3);
await session.post("Profiler.takePreciseCoverage");
sandbox.run(Number(seconds));
const { result } = await session.post("Profiler.takePreciseCoverage");

const ranges = result
  .find(({ url }) => url.endsWith("dist/core.js"))
  .functions.flatMap((entry) => entry.ranges);
const source = ts.createSourceFile(
  "core.js",
  readFileSync("dist/core.js", "utf8"),
  ts.ScriptTarget.ES2022,
  true,
);
const counts = {};
(function visit(node) {
  // Here it stands in for the NavigationServer.
  if (ts.isClassLike(node) && node.name?.text === "RouteSearch") return;
  // An arrow function is made by the code round it, so look just before it.
  const at = node.getStart() - Number(ts.isArrowFunction(node));
  const around = allocates(node)
    ? ranges.filter(({ startOffset, endOffset }) => startOffset <= at && at < endOffset)
    : [];
  const [innermost] = around.sort(
    (a, b) => b.startOffset - a.startOffset || a.endOffset - b.endOffset,
  );
  const holder = ts.findAncestor(node.parent, ts.isFunctionLike);
  // A function that was never called has no range of its own.
  if (innermost?.count > 0 && innermost.startOffset >= (holder?.pos ?? 0)) {
    counts[`${source.getLineAndCharacterOfPosition(at).line + 1}: ${node.getText().slice(0, 60)}`] =
      innermost.count;
  }
  ts.forEachChild(node, visit);
})(source);
process.stdout.write(JSON.stringify({ counts, problems: sandbox.problems }));
