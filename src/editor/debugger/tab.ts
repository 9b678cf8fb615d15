import {
  Button,
  CheckBox,
  Control,
  EditorInterface,
  HBoxContainer,
  HSplitContainer,
  Label,
  Node,
  TextServer,
  Timer,
  Tree,
  VBoxContainer,
} from "godot";
import { frameAt, spansOf, type History, type MobHistory } from "../../core/tooling/debug/history";
import type { Pause } from "../../core/tooling/debug/protocol";
import type { Snapshot } from "../../core/tooling/debug/snapshot";
import { add, on, type Palette } from "../../godot/debug/controls";
import { factRows } from "../../godot/debug/snapshot_rows";
import { Table } from "../../godot/debug/table";
import { BehaviorView } from "./behavior_view";
import type { GameLink } from "./game_link";
import { MobList } from "./mob_list";
import { Timeline } from "./timeline";

/** In seconds. */
const REFRESH_INTERVAL = 0.1;

/** The Mobmind tab of one debugger session. */
export class DebuggerTab {
  readonly root = new HSplitContainer();

  private readonly mobs: MobList;
  private readonly status: Label;
  private readonly clearPauses: Button;
  private readonly resume: Button;
  private readonly behaviors: BehaviorView;
  private readonly facts: Table;
  private readonly timeline: Timeline;
  private palette: Palette | null = null;
  private revisionShown = -1;
  private historyShown: History | null = null;
  private pauseShown: Pause | null = null;

  constructor(private readonly link: GameLink) {
    const { root } = this;
    const scale = EditorInterface.get_editor_scale();
    const fill = Control.SizeFlags.SIZE_EXPAND_FILL;
    const outdate = (): void => void (this.revisionShown = -1);
    root.set_name("Mobmind");
    // A mob called "Camera" would otherwise be put into the editor's language.
    root.auto_translate_mode = Node.AutoTranslateMode.AUTO_TRANSLATE_MODE_DISABLED;

    const left = add(root, "Left", new VBoxContainer(), { size_flags_horizontal: fill });
    this.mobs = new MobList(left, scale, (id) => link.choose(id), outdate);
    const right = add(root, "Right", new VBoxContainer(), {
      size_flags_horizontal: fill,
      size_flags_stretch_ratio: 5.5,
    });
    const bar = add(right, "Bar", new HBoxContainer());
    this.status = add(bar, "Status", new Label(), { size_flags_horizontal: fill, clip_text: true });
    this.addSwitches(bar);
    this.clearPauses = add(bar, "ClearPauses", new Button());
    this.resume = add(bar, "Resume", new Button(), { text: "Resume" });

    const views = add(right, "Views", new HSplitContainer(), { size_flags_vertical: fill });
    this.behaviors = new BehaviorView(views, scale, (id, pauses) => {
      const others = link.request.pauseOn.filter((other) => other !== id);
      link.ask({ pauseOn: pauses ? [...others, id] : others });
    });
    const facts = add(views, "Facts", new Tree(), {
      size_flags_horizontal: fill,
      hide_folding: true,
    });
    facts.add_theme_constant_override("item_margin", Math.round(6 * scale));
    this.facts = new Table(facts, [
      { title: "Name", width: 100 * scale, share: 1 },
      { title: "Value", width: 100 * scale, share: 4 },
    ]);
    this.timeline = new Timeline(right, scale, () => this.refresh());

    on(this.clearPauses, "pressed", () => link.ask({ pauseOn: [] }));
    on(this.resume, "pressed", () => link.resume());
    on(root, "theme_changed", () => {
      this.palette = null;
      outdate();
    });
    const timer = add(root, "Timer", new Timer(), { wait_time: REFRESH_INTERVAL, autostart: true });
    on(timer, "timeout", () => this.poll());
  }

  private addSwitches(bar: Node): void {
    const record = add(bar, "Record", new CheckBox(), {
      text: "Record",
      button_pressed: this.link.request.recording,
      tooltip_text: "Turn off, and the game does no work for this tab.",
    });
    const anyMob = add(bar, "AnyMob", new CheckBox(), {
      text: "Pause for any mob",
      tooltip_text: "Pause when a ticked behaviour starts in any mob, not only in the chosen one.",
    });
    on(record, "toggled", (recording: boolean) => this.link.ask({ recording }));
    on(anyMob, "toggled", (isOn: boolean) => this.link.ask({ anyMob: isOn }));
  }

  private poll(): void {
    const { link, root } = this;
    link.knock();
    const hasJustPaused = link.pause !== null && link.pause !== this.pauseShown;
    if (hasJustPaused || link.history !== this.historyShown) this.timeline.cursor = null;
    // Showing a tab brings it to the front of its container.
    if (hasJustPaused) root.visible = true;
    this.pauseShown = link.pause;
    this.historyShown = link.history;
    if (link.revision !== this.revisionShown && root.is_visible_in_tree()) this.refresh();
  }

  private refresh(): void {
    const { history, request, revision, isPaused } = this.link;
    const palette = (this.palette ??= paletteOf(this.root));
    const mob = request.chosen === null ? undefined : history.mobs.get(request.chosen);
    const frame = mob && frameAt(mob, this.timeline.cursor ?? Infinity);
    const snapshot = frame && (JSON.parse(frame.snapshot) as Snapshot);
    this.revisionShown = revision;
    this.mobs.show(history, request.chosen, palette);
    this.behaviors.show(snapshot?.behaviors ?? [], request.pauseOn, palette);
    if (this.facts.show(factRows(snapshot?.sections ?? [], palette))) {
      for (const item of this.facts.items)
        item.set_autowrap_mode(1, TextServer.AutowrapMode.AUTOWRAP_WORD_SMART);
    }
    this.timeline.show(
      mob ? spansOf(mob, history.now) : [],
      history.start,
      history.now,
      frame?.time,
    );
    this.status.text = this.describe(mob);
    this.resume.disabled = !isPaused;
    this.clearPauses.text = `Clear pauses (${request.pauseOn.length})`;
    this.clearPauses.disabled = request.pauseOn.length === 0;
  }

  private describe(mob: MobHistory | undefined): string {
    const { history, pause, request, isRunning } = this.link;
    if (pause !== null)
      return `Paused: ${history.mobs.get(pause.mob)?.name} started ${pause.behavior}`;
    if (mob !== undefined) return isRunning ? mob.name : `${mob.name} (the game has stopped)`;
    if (history.mobs.size > 0) return "Choose a mob.";
    if (!request.recording) return "Turn on Record to see the game's mobs.";
    return isRunning ? "The game has no mobs yet." : "Run a scene that has mobs.";
  }
}

function paletteOf(control: Control): Palette {
  const colour = (name: string): Palette["text"] => control.get_theme_color(name, "Editor");
  return {
    running: colour("success_color"),
    succeeded: colour("accent_color"),
    failed: colour("error_color"),
    idle: Object.assign(colour("font_color"), { a: 0.55 }),
    text: colour("font_color"),
    heading: colour("warning_color"),
  };
}
