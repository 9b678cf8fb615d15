import { Goal } from "res://addons/mobmind/lib/mobmind.js";
import { GrazeGoal } from "./graze_goal";

export default class Graze extends Goal.of(GrazeGoal) {}
