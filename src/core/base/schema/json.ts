export type Json = null | boolean | number | string | Json[] | JsonRecord;
export type JsonRecord = { [key: string]: Json };

/** A value that is not as its shape says. Each shape that it lies within adds a step to `path`. */
export class BadValue extends Error {
  readonly path: string[] = [];

  override toString(): string {
    return `${this.path.join(".")} ${this.message}`.trim();
  }
}

export function under(step: string | number, error: unknown): unknown {
  if (error instanceof BadValue) error.path.unshift(String(step));
  return error;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** A key such as "constructor" must not find what every object inherits. */
export function own(record: JsonRecord, key: string): Json | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** An assignment, but for the key "__proto__", which would change what the record is. */
export function put<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key !== "__proto__") record[key] = value;
  else
    Object.defineProperty(record, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}
