import { Label, NavigationRegion3D, Node, TextServer, type Object as GodotObject } from "godot";
import { native } from "../../godot/binding/script";
import { checkSlopes } from "./slope_check";
import { TrialBakeDriver } from "./trial_bake_driver";

/** A drag on a setting changes it every frame, so a check waits this many seconds for it to rest. */
const PAUSE = 0.25;
const MOST_REMEMBERED = 256;

/** By stamp. A check reads the whole level, which is too dear for each click on a region. */
const verdicts = new Map<string, string>();

/** The warning at the top of a region's inspector. It is hidden while there is nothing to say. */
export class SlopeNote extends native(Label) {
  private driver: TrialBakeDriver | null = null;
  private check: Generator<void, string> | null = null;
  private stamp = "";
  private waited = PAUSE;

  follow(region: GodotObject): void {
    this.set_meta("region", region);
    this.autowrap_mode = TextServer.AutowrapMode.AUTOWRAP_WORD_SMART;
    this.auto_translate_mode = Node.AutoTranslateMode.AUTO_TRANSLATE_MODE_DISABLED;
    this.visible = false;
  }

  _ready(): void {
    this.add_theme_color_override("font_color", this.get_theme_color("warning_color", "Editor"));
  }

  _exit_tree(): void {
    this.driver?.free();
    this.driver = this.check = null;
  }

  _process(seconds: number): void {
    this.waited += seconds;
    if (this.waited < PAUSE) return;
    this.waited = 0;
    // The inspector drops its rows a moment after their node is freed.
    const region = this.get_meta("region");
    if (!(region instanceof NavigationRegion3D) || !region.is_inside_tree()) return;
    const driver = (this.driver ??= new TrialBakeDriver());
    const stamp = driver.stampOf(region);
    if (stamp !== this.stamp) {
      this.stamp = stamp;
      this.check = null;
    } else if (stamp !== "" && !verdicts.has(stamp)) {
      this.advance((this.check ??= checkSlopes(driver, region)));
    }
    this.text = verdicts.get(stamp) ?? "";
    this.visible = this.text !== "";
    this.set_meta("is_checked", stamp === "" || verdicts.has(stamp));
  }

  private advance(check: Generator<void, string>): void {
    const step = check.next();
    if (step.done !== true) return;
    if (verdicts.size >= MOST_REMEMBERED) verdicts.clear();
    verdicts.set(this.stamp, step.value);
    this.check = null;
  }
}
