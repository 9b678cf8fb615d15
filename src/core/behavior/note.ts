import { channelNames } from "./channel";

export type NoteValue = string | number;

/**
 * A reason, kept as a constant template and its values so that recording one formats no text.
 * `{0}` to `{2}` stand for the values, and `{0:channels}` names the channels of a mask.
 */
export class Note {
  /** The game time of the mob that is thinking. A reason that is no longer checked shows its age by it. */
  static now = 0;

  time = 0;
  private template = "";
  private readonly values: NoteValue[] = [0, 0, 0];

  /** The consideration that failed, if the note is about one. */
  private culprit = "";

  get isEmpty(): boolean {
    return this.template === "" && this.culprit === "";
  }

  set(template: string, a: NoteValue = 0, b: NoteValue = 0, c: NoteValue = 0): void {
    this.time = Note.now;
    this.template = template;
    this.culprit = "";
    this.values[0] = a;
    this.values[1] = b;
    this.values[2] = c;
  }

  copy(other: Note): void {
    this.set(other.template, other.values[0], other.values[1], other.values[2]);
    this.culprit = other.culprit;
  }

  blame(culprit: string, finding: Note): void {
    this.copy(finding);
    this.culprit = culprit;
  }

  toString(): string {
    const detail = this.format();
    return this.culprit === ""
      ? detail
      : `${this.culprit} failed${detail === "" ? "" : `, ${detail}`}`;
  }

  /** Without the culprit, unless there is nothing else to say. */
  toBrief(): string {
    return this.format() || this.toString();
  }

  private format(): string {
    return this.template.replace(/\{([0-2])(:channels)?\}/g, (_, index: string, mask?: string) => {
      const value = this.values[Number(index)];
      if (typeof value === "string") return value;
      return mask === undefined ? formatNumber(value) : channelNames(value);
    });
  }
}

export function formatNumber(value: number): string {
  return String(Math.round(value * 100) / 100);
}
