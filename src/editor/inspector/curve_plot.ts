import {
  Control,
  EditorInterface,
  Object as GodotObject,
  PackedVector2Array,
  Rect2,
  type Color,
  type Vector2,
} from "godot";
import { Compiler } from "../../core/declaration/compile";
import { clamp } from "../../core/base/math/scalar";
import { respond, ResponseCurve } from "../../core/deciders/utility/response_curve";
import { native } from "../../godot/binding/script";
import { ALIGN_LEFT, vector2 } from "../../godot/debug/controls";
import { EngineSource } from "../../godot/engine_source";
import { connectOnce } from "./editor_access";

const SAMPLES = 128;
const GRID = [0, 0.25, 0.5, 0.75, 1];
/** In pixels at an editor scale of 1. */
const HEIGHT = 140;
const MARGIN = { left: 26, right: 10, top: 10, bottom: 20 };
const FONT_SIZE = 11;

/** A ResponseCurve as mobs will score it, with the value under the mouse. */
export class CurvePlot extends native(Control) {
  private isHovered = false;

  plot(curve: GodotObject): void {
    this.set_meta("curve", curve);
    this.custom_minimum_size = vector2(0, HEIGHT * EditorInterface.get_editor_scale());
    connectOnce(this, "mouse_exited", this, "leave");
  }

  _gui_input(): void {
    this.isHovered = true;
    this.queue_redraw();
  }

  leave(): void {
    this.isHovered = false;
    this.queue_redraw();
  }

  _draw(): void {
    const curve = this.get_meta("curve") as GodotObject;
    const drawn = curve.get("curve");
    if (drawn instanceof GodotObject) connectOnce(drawn, "changed", this, "queue_redraw");
    const { params } = new Compiler().compile(new EngineSource(curve), ResponseCurve, () => {});
    const scale = EditorInterface.get_editor_scale();
    const accent = this.get_theme_color("accent_color", "Editor");

    this.drawAxes();
    const line = new PackedVector2Array();
    for (let i = 0; i <= SAMPLES; i++)
      line.push_back(this.pointAt(i / SAMPLES, respond(params, i / SAMPLES)));
    this.draw_polyline(line, accent, 1.5 * scale, true);
    // What was drawn cannot be read back in any other way.
    this.set_meta("line", line);
    if (!this.isHovered) return;

    const [left, right] = [this.pointAt(0, 0).x, this.pointAt(1, 0).x];
    const x = clamp((this.get_local_mouse_position().x - left) / (right - left), 0, 1);
    const y = respond(params, x);
    this.draw_circle(this.pointAt(x, y), 4 * scale, accent);
    const reading = `${x.toFixed(2)} scores ${y.toFixed(2)}`;
    this.write(reading, this.pointAt(0.5, y > 0.5 ? 0.08 : 0.85), -44, 0, 1);
  }

  private drawAxes(): void {
    const [top, bottom] = [this.pointAt(0, 1), this.pointAt(1, 0)];
    const area = new Rect2(top.x, top.y, bottom.x - top.x, bottom.y - top.y);
    this.draw_rect(area, this.get_theme_color("dark_color_2", "Editor"));
    for (const step of GRID) {
      this.draw_line(this.pointAt(step, 0), this.pointAt(step, 1), this.ink(0.12));
      this.draw_line(this.pointAt(0, step), this.pointAt(1, step), this.ink(0.12));
    }
    for (const step of [0, 0.5, 1]) {
      const width = 6 * String(step).length;
      this.write(String(step), this.pointAt(step, 0), -width / 2, 14, 0.6);
      this.write(String(step), this.pointAt(0, step), -width - 4, 4, 0.6);
    }
  }

  private write(text: string, near: Vector2, right: number, down: number, alpha: number): void {
    const scale = EditorInterface.get_editor_scale();
    const at = vector2(near.x + right * scale, near.y + down * scale);
    const size = Math.round(FONT_SIZE * scale);
    this.draw_string(
      this.get_theme_default_font(),
      at,
      text,
      ALIGN_LEFT,
      -1,
      size,
      this.ink(alpha),
    );
  }

  private ink(alpha: number): Color {
    return Object.assign(this.get_theme_color("font_color", "Editor"), { a: alpha });
  }

  private pointAt(x: number, y: number): Vector2 {
    const scale = EditorInterface.get_editor_scale();
    const { size } = this;
    const width = size.x - (MARGIN.left + MARGIN.right) * scale;
    const height = size.y - (MARGIN.top + MARGIN.bottom) * scale;
    return vector2(MARGIN.left * scale + x * width, MARGIN.top * scale + (1 - y) * height);
  }
}
