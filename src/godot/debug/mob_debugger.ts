import { Node3D } from "godot";
import { native } from "../binding/script";

export class MobDebuggerNode extends native(Node3D) {}
