import { Control, Label, TextServer, Tree, TreeItem, VBoxContainer, type Node } from "godot";
import type { BehaviorRow } from "../../core/tooling/debug/snapshot";
import { add, on, type Palette } from "../../godot/debug/controls";
import { behaviorRow } from "../../godot/debug/snapshot_rows";
import { Table } from "../../godot/debug/table";

const SCORE_COLUMN = 2;
const SCORE_WIDTH = 58;
const PAUSE_COLUMN = 4;

/** One mob's deciders as a tree, with a box on each behaviour to pause at its start. */
export class BehaviorView {
  private readonly table: Table;
  private readonly details: Label;
  private shown: readonly BehaviorRow[] = [];
  private ticked: readonly string[] = [];

  constructor(
    parent: Node,
    private readonly scale: number,
    setPause: (id: string, pauses: boolean) => void,
  ) {
    const column = add(parent, "Deciders", new VBoxContainer(), {
      size_flags_horizontal: Control.SizeFlags.SIZE_EXPAND_FILL,
      size_flags_stretch_ratio: 3.4,
    });
    const tree = add(column, "Behaviors", new Tree(), {
      size_flags_vertical: Control.SizeFlags.SIZE_EXPAND_FILL,
      select_mode: Tree.SelectMode.SELECT_ROW,
      column_titles_visible: true,
    });
    this.table = new Table(tree, [
      { title: "Behaviour", width: 150 * scale, share: 1 },
      { title: "Status", width: 92 * scale },
      { title: "", width: 0 },
      { title: "Why", width: 80 * scale, share: 2 },
      { title: "Pause", width: 52 * scale },
    ]);
    tree.add_theme_constant_override("item_margin", Math.round(10 * scale));
    this.details = add(column, "Details", new Label(), {
      autowrap_mode: TextServer.AutowrapMode.AUTOWRAP_WORD_SMART,
      max_lines_visible: 4,
    });
    on(tree, "item_selected", () => this.showDetails());
    on(tree, "item_edited", () => {
      this.table.items.forEach((item, i) => {
        const pauses = item.is_checked(PAUSE_COLUMN);
        if (pauses !== this.ticked.includes(this.shown[i].id)) setPause(this.shown[i].id, pauses);
      });
    });
  }

  show(behaviors: readonly BehaviorRow[], pauseOn: readonly string[], palette: Palette): void {
    const isNew = this.table.show(behaviors.map((behavior) => behaviorRow(behavior, palette)));
    if (isNew) this.showScores(behaviors.some(({ score }) => score !== ""));
    this.table.items.forEach((item, i) => {
      if (isNew) {
        item.set_cell_mode(PAUSE_COLUMN, TreeItem.TreeCellMode.CELL_MODE_CHECK);
        item.set_editable(PAUSE_COLUMN, true);
        item.set_tooltip_text(PAUSE_COLUMN, "Pause the game when this starts.");
      }
      if (isNew || pauseOn !== this.ticked)
        item.set_checked(PAUSE_COLUMN, pauseOn.includes(behaviors[i].id));
    });
    this.shown = behaviors;
    this.ticked = pauseOn;
    this.showDetails();
  }

  /** Only a utility decider has any, and the reasons need the room. */
  private showScores(hasScores: boolean): void {
    const { tree } = this.table;
    tree.set_column_title(SCORE_COLUMN, hasScores ? "Score" : "");
    tree.set_column_custom_minimum_width(
      SCORE_COLUMN,
      hasScores ? Math.round(SCORE_WIDTH * this.scale) : 0,
    );
  }

  private showDetails(): void {
    const row = this.shown.find((_, i) => this.table.items[i].is_selected(0));
    this.details.visible = row !== undefined;
    if (row === undefined) return;
    this.details.text = [`${row.name}: ${row.reason || row.status}`, ...row.details].join("\n");
  }
}
