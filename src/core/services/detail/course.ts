import type { Entity } from "../../base/entity";
import { ZERO } from "../../base/math/scalar";
import { vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { savedMapVersion } from "../navigation/saved";
import { COURSE_LEFT, type Row } from "./row";

const savedTime = save.number(-1, 5);

/** A walk straight on, stride after stride, for which a mob need not steer unless something comes up. */
export class Course {
  /** @internal */
  static readonly saved = save.fields<Course>(
    {
      left: save.computed(
        savedTime,
        (course: Course) => course.left,
        (course, left) => (course.left = left),
      ),
      span: savedTime,
      strides: save.count,
      isMapCurrent: save.at("mapVersion", savedMapVersion),
      quarry: save.bystander,
      quarryAt: save.point,
      slack: save.size,
      takesSteps: save.flag,
    },
    { unsaved: ["row"] },
  );

  /** The seconds that one of its strides takes. */
  span = ZERO;
  /** How many of them the mob has taken since it last steered. */
  strides = 0;
  mapVersion = 0;
  /** Whom the mob follows or has as its target, where that one was, and how many metres it may move from there. */
  quarry: Entity | null = null;
  readonly quarryAt = vec3();
  slack = ZERO;
  /** Whether any of the mob's components needs its `step` at each stride. */
  takesSteps = false;

  constructor(private readonly row: Row) {}

  /** The seconds for which it holds after the present stride. */
  get left(): number {
    return this.row.cells[this.row.at + COURSE_LEFT];
  }

  set left(seconds: number) {
    this.row.cells[this.row.at + COURSE_LEFT] = seconds;
  }

  /** The seconds that it has spared the mob since that last steered. */
  get secondsKept(): number {
    return this.strides * this.span;
  }

  /** Has the mob steer at the end of its stride. Call when anything that it steers by has changed. */
  end(): void {
    this.left = 0;
    this.quarry = null;
  }

  /** As the mob steers. */
  clear(): void {
    this.end();
    this.strides = 0;
  }
}
