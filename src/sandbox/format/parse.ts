// Godot's text format, as used by .tscn, .tres and project.godot.
import { DEEPEST_VALUE, MOST_ENTRIES, MOST_NODES } from "./limits";

/** `Vector3(1, 2, 3)`, `ExtResource("1")` and the like. */
export class Construct {
  constructor(
    readonly name: string,
    readonly args: readonly Value[],
  ) {}
}

export type Value = null | boolean | number | string | Construct | Value[] | Map<Value, Value>;

export interface Property {
  readonly value: Value;
  readonly line: number;
  /** Where the value stands in the text. */
  readonly start: number;
  readonly end: number;
}

export interface Section {
  /** Empty for what comes before the first heading. */
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, Value>;
  readonly properties: Map<string, Property>;
  readonly line: number;
  /** Where its heading ends in the text. */
  readonly headingEnd: number;
}

/** A fault in a user's file. The message names the place. */
export class SceneError extends Error {}

const SPACE = /\s+|[;#][^\r\n]*/y;
const CONFLICT = /^(<{7}|={7}|>{7}|\|{7})/;
const TAG = /[^\s\]]+/y;
const SETTINGS_TAG = /[^\r\n]*?(?<!\\)(?=\])/y;
const ATTRIBUTE = /\w+/y;
const KEY = /[^=\n[\]]+/y;
/** The line ends, and a heading or another property comes next. */
const NO_VALUE = /[ \t]*[\r\n]\s*(?:\[\w+[\] ]|[\w/]+ ?=)/y;
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy;
const WORD = /-?[A-Za-z_]\w*/y;
const WORDS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["nil", null],
  ["nan", NaN],
  ["-nan", NaN],
  ["inf", Infinity],
  ["-inf", -Infinity],
  ["inf_neg", -Infinity],
]);
const ESCAPES: Record<string, string | undefined> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };

export function parseSections(text: string, file: string): Section[] {
  return new Parser(text, file, TAG).sections();
}

/** In project.godot a heading has no attributes, and its name may hold spaces. */
export function parseSettings(text: string, file: string): Section[] {
  return new Parser(text, file, SETTINGS_TAG).sections();
}

class Parser {
  private at = 0;
  private line = 1;
  private countedTo = 0;
  private entries = 0;
  private nodes = 0;

  constructor(
    private readonly text: string,
    private readonly file: string,
    private readonly tagPattern: RegExp,
  ) {}

  sections(): Section[] {
    let section: Section = {
      tag: "",
      attributes: new Map(),
      properties: new Map(),
      line: 1,
      headingEnd: 0,
    };
    const sections = [section];
    while (this.peek() !== "") {
      const line = this.currentLine();
      this.refuseConflict();
      this.countEntry();
      if (this.take("[")) {
        sections.push((section = this.heading(line)));
        continue;
      }
      const key = this.peek() === '"' ? this.string() : this.need(KEY, "a property's name").trim();
      this.expect("=");
      NO_VALUE.lastIndex = this.at;
      if (NO_VALUE.test(this.text))
        throw this.error(`${key} has no value; give it one, or remove it`);
      this.peek();
      const start = this.at;
      section.properties.set(key, { value: this.value(0), line, start, end: this.at });
    }
    return sections;
  }

  private heading(line: number): Section {
    const tag = this.need(this.tagPattern, `a section's name and "]"`).trim();
    if (tag === "node" && ++this.nodes > MOST_NODES)
      throw this.error(`the file has over ${MOST_NODES} nodes; split it up`);
    const attributes = new Map<string, Value>();
    while (!this.take("]")) {
      const name = this.need(ATTRIBUTE, '"]"');
      this.expect("=");
      attributes.set(name, this.value(0));
    }
    return { tag, attributes, properties: new Map(), line, headingEnd: this.at };
  }

  private value(depth: number): Value {
    if (depth > DEEPEST_VALUE) throw this.error(`values nest more than ${DEEPEST_VALUE} deep`);
    if (this.take("&") || this.take("^") || this.peek() === '"') return this.string();
    if (this.take("[")) return this.list("]", depth);
    if (this.take("{")) {
      const items = this.list("}", depth);
      if (items.length % 2 === 1) throw this.error("a dictionary's key has no value");
      const pairs = items.flatMap((key, i): [Value, Value][] =>
        i % 2 ? [] : [[key, items[i + 1]]],
      );
      return new Map(pairs);
    }
    const number = this.match(NUMBER);
    if (number !== null) return Number(number);
    const word = this.need(WORD, "a value");
    if (WORDS.has(word)) return WORDS.get(word) ?? null;
    if ((word === "Array" || word === "Dictionary") && this.take("[")) {
      this.list("]", depth, true);
      this.expect("(");
      return this.list(")", depth)[0] ?? null;
    }
    this.expect("(");
    return new Construct(word, this.list(")", depth, word === "Object"));
  }

  /** With `typeNames`, a bare word such as `Node` is a value too. */
  private list(closer: string, depth: number, typeNames = false): Value[] {
    if (depth > 0) this.countEntry();
    const items: Value[] = [];
    while (!this.take(closer)) {
      items.push(
        (typeNames && this.match(/[A-Z]\w*(?=\s*[,\]])|[a-z]\w*(?=\s*\])|(?:int|float|bool)\b/y)) ||
          this.value(depth + 1),
      );
      if (!this.take(",") && !this.take(":") && this.peek() !== closer) this.expect(closer);
    }
    return items;
  }

  private string(): string {
    this.expect('"');
    const start = this.at;
    let end = start;
    while (end < this.text.length && this.text[end] !== '"') end += this.text[end] === "\\" ? 2 : 1;
    if (end >= this.text.length)
      throw this.error("this string is never closed; the file may be cut short");
    this.at = end + 1;
    return this.text
      .slice(start, end)
      .replaceAll("\r\n", "\n")
      .replace(
        /\\(?:u([\da-fA-F]{4})|U((?:0[\da-fA-F]|10)[\da-fA-F]{4})|([^]))/g,
        (_, short?: string, long?: string, letter?: string) =>
          letter === undefined
            ? String.fromCodePoint(parseInt(short ?? long ?? "", 16))
            : (ESCAPES[letter] ?? letter),
      );
  }

  private peek(): string {
    // One pattern that repeated would overflow the stack on a long enough run.
    for (SPACE.lastIndex = this.at; SPACE.test(this.text);) this.at = SPACE.lastIndex;
    return this.text.charAt(this.at);
  }

  private take(symbol: string): boolean {
    if (this.peek() !== symbol) return false;
    this.at++;
    return true;
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) throw this.expected(`"${symbol}"`);
  }

  private match(pattern: RegExp): string | null {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? null;
    this.at += found?.length ?? 0;
    return found;
  }

  private need(pattern: RegExp, what: string): string {
    const found = this.match(pattern);
    if (found === null) throw this.expected(what);
    return found;
  }

  /** A few bytes can stand for a list or a heading, which takes hundreds in memory. */
  private countEntry(): void {
    if (++this.entries > MOST_ENTRIES)
      throw this.error(`the file has over ${MOST_ENTRIES} entries; split it up`);
  }

  private refuseConflict(): void {
    if (CONFLICT.test(this.text.slice(this.at, this.at + 7))) {
      throw this.error("there is a merge conflict here; resolve it");
    }
  }

  private expected(what: string): SceneError {
    this.refuseConflict();
    const found = this.peek() === "" ? "the end of the file" : JSON.stringify(this.peek());
    return this.error(
      `expected ${what} but found ${found}; repair it, or save it again from Godot`,
    );
  }

  private currentLine(): number {
    for (; this.countedTo < this.at; this.countedTo++) {
      const letter = this.text[this.countedTo];
      if (letter === "\n" || (letter === "\r" && this.text[this.countedTo + 1] !== "\n"))
        this.line++;
    }
    return this.line;
  }

  private error(problem: string): SceneError {
    return new SceneError(`${this.file}:${this.currentLine()}: ${problem}.`);
  }
}
