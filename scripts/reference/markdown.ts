export function code(text: string): string {
  return `\`${text}\``;
}

/** A link to the heading of that name on the same page. */
export function link(heading: string): string {
  return `[${heading}](#${heading.toLowerCase()})`;
}

/** Plain text that Markdown must not read as markup. */
export function plain(text: string): string {
  return text.replace(/[\\*<[\]]/g, "\\$&");
}

/** Leaves out the columns that no row fills. With no rows, there is no table. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const line = (cells: readonly string[]): string => {
    const kept = cells.filter((_, column) => rows.some((row) => row[column] !== ""));
    return `| ${kept.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  };
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}
