import { readFileSync } from "node:fs";
import { filesUnder } from "../../src/cli/files";

const FENCED = /^( *)```(\w*)\n([\s\S]*?)^\1```$/gm;

export const pages = [
  "README.md",
  ...filesUnder("docs")
    .filter((path) => path.endsWith(".md"))
    .map((path) => `docs/${path}`),
];

/** Every fenced block in a language, with the page and line where it opens. */
export function examples(language) {
  return pages.flatMap((page) => {
    const text = readFileSync(page, "utf8");
    return [...text.matchAll(FENCED)]
      .filter((match) => match[2] === language)
      .map(({ 1: indent, 3: code, index }) => ({
        page,
        line: text.slice(0, index).split("\n").length,
        code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
      }));
  });
}

export function proseOf(page) {
  return readFileSync(page, "utf8").replace(FENCED, "");
}
