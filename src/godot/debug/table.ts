import type { Color, Tree, TreeItem } from "godot";
import { ALIGN_LEFT } from "./controls";

export interface Column {
  readonly title: string;
  /** In pixels. */
  readonly width: number;
  /** Its share of the room that is left over. */
  readonly share?: number;
}

export interface Row {
  /** The items are made anew only when the keys change, so that folds and scrolling last. */
  readonly key: string;
  readonly depth: number;
  readonly cells: readonly (readonly [text: string, colour: Color])[];
}

/** Keeps a Tree showing some rows, and sets only the cells that differ. A Tree reads no markup. */
export class Table {
  /** One for each row. */
  items: TreeItem[] = [];
  private shown: readonly Row[] = [];

  constructor(
    readonly tree: Tree,
    columns: readonly Column[],
  ) {
    tree.columns = columns.length;
    tree.hide_root = true;
    tree.scroll_horizontal_enabled = false;
    columns.forEach(({ title, width, share }, column) => {
      tree.set_column_title(column, title);
      tree.set_column_title_alignment(column, ALIGN_LEFT);
      tree.set_column_clip_content(column, true);
      tree.set_column_custom_minimum_width(column, Math.round(width));
      tree.set_column_expand(column, share !== undefined);
      tree.set_column_expand_ratio(column, share ?? 1);
    });
  }

  /** True if the items are new. */
  show(rows: readonly Row[]): boolean {
    const { shown } = this;
    const isNew = rows.length !== shown.length || rows.some(({ key }, i) => key !== shown[i].key);
    if (isNew) this.makeItems(rows);
    rows.forEach(({ cells }, i) =>
      cells.forEach(([text, colour], column) => {
        const before = isNew ? undefined : shown[i].cells[column];
        if (text !== before?.[0]) this.items[i].set_text(column, text);
        if (colour !== before?.[1]) this.items[i].set_custom_color(column, colour);
      }),
    );
    this.shown = rows;
    return isNew;
  }

  private makeItems(rows: readonly Row[]): void {
    this.tree.clear();
    const parents = [this.tree.create_item(null)];
    this.items = rows.map(
      ({ depth }) => (parents[depth + 1] = this.tree.create_item(parents[depth])),
    );
  }
}
