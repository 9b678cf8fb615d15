import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { examples, pages, proseOf } from "../support/docs";
import { makeProject } from "../support/projects";

/** Each page is a folder. A block that opens with `// a/b.ts` is that file in it. */
function typeErrors(blocks) {
  const pathOf = ({ page, line, code }) =>
    join(page, /^\/\/ (\S+\.ts)\n/.exec(code)?.[1] ?? `line_${line}.ts`);
  const files = Object.fromEntries(blocks.map((block) => [pathOf(block), block.code]));
  expect(Object.keys(files), "two blocks on a page have one name").toHaveLength(blocks.length);
  const folder = makeProject(files);
  const byFile = new Map(blocks.map((block) => [join(folder, pathOf(block)), block]));

  const { config } = ts.readConfigFile("demo_project/tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, "demo_project");
  const program = ts.createProgram(
    [...byFile.keys(), "addons/mobmind/typings/mobmind.d.ts", "src/godot/binding/godot.d.ts"],
    {
      ...options,
      types: [],
      noUnusedLocals: true,
      paths: { "mobmind/*": [resolve("dist/*.d.ts")], vitest: [resolve("node_modules/vitest")] },
    },
  );
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const block = file && byFile.get(resolve(file.fileName));
    const place = block
      ? `${block.page}:${block.line + 1 + file.getLineAndCharacterOfPosition(start).line}`
      : file?.fileName;
    return `${place}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
}

function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function brokenLinks(page, text) {
  const targets = [...text.replace(/`[^`]*`/g, "").matchAll(/\]\(([^)\s]+)\)/g)];
  return targets
    .map(([, target]) => target)
    .filter((target) => {
      if (/^\w+:/.test(target)) return false;
      const [path, anchor] = target.split("#");
      const file = path === "" ? page : join(dirname(page), path);
      return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
    });
}

test("every TypeScript example compiles against the built typings", () => {
  expect(examples("ts").length).toBeGreaterThan(0);
  expect(typeErrors(examples("ts"))).toEqual([]);
});

test("a wrong example is reported at its line on the page", () => {
  const code = 'import { Sandbox } from "mobmind/sandbox";\nnew Sandbox("a.tscn").fly();\n';
  expect(typeErrors([{ page: "page.md", line: 10, code }])).toEqual([
    expect.stringMatching(/^page\.md:12: Property 'fly' does not exist/),
  ]);
});

test.each(pages)("the links and images of %s resolve", (page) => {
  expect(brokenLinks(page, proseOf(page))).toEqual([]);
});

test("a missing file, image or heading is a broken link", () => {
  const text = "[a](gone.md) ![b](gone.png) [c](docs/mob.md#gone) [d](docs/saving.md#one-mob)";
  expect(brokenLinks("README.md", text)).toEqual(["gone.md", "gone.png", "docs/mob.md#gone"]);
});
