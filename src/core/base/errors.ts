export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `${describeValue(error)}. Fix its script.`;
  const frame = error.stack?.split("\n").find((line) => /^\s+at /.test(line));
  return `"${error.message}"${frame === undefined ? "" : ` ${frame.trim()}`}. Fix its script.`;
}

function describeValue(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return "something that is no Error";
  }
}
