import type { BehaviorRow, Snapshot } from "../../core/tooling/debug/snapshot";
import type { Palette } from "./controls";
import type { Row } from "./table";

/** Its cells are the name, status, score and reason. */
export function behaviorRow(behavior: BehaviorRow, palette: Palette): Row {
  const { id, depth, name, status, score, reason } = behavior;
  const ink = status === "running" ? palette.running : palette.text;
  return {
    key: id,
    depth,
    cells: [
      [name, ink],
      [status, palette[status]],
      [score, ink],
      [reason, ink],
    ],
  };
}

/** Its cells are a name and a value. */
export function factRows(sections: Snapshot["sections"], palette: Palette): Row[] {
  return sections.flatMap(([title, facts]): Row[] => [
    { key: title, depth: 0, cells: [[title, palette.heading]] },
    ...facts.map(([name, value]): Row => ({
      key: `${title}/${name}`,
      depth: 1,
      cells: [
        [name, palette.idle],
        [value, palette.text],
      ],
    })),
  ]);
}
