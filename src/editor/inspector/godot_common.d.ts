// Everyday classes of Godot's that godot.d.ts lacks. godot_inspector.d.ts gives them their members.
declare module "godot" {
  export class Color {
    constructor(r: number, g: number, b: number, a: number);
  }
  export class Rect2 {
    constructor(x: number, y: number, width: number, height: number);
  }
  export class StandardMaterial3D extends Resource {}
  export class Control extends Node {}
  export class Label extends Control {}
  export class Button extends Control {}
}
