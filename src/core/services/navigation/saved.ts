import * as save from "../../base/schema";
import type { Entries, Shape } from "../../base/schema/shape";
import type { PathJob } from "./path_queue";

/** Each run counts the navmesh's versions afresh, so all that is saved is whether it is the latest, of those for any body. */
export const savedMapVersion: Shape<number> = {
  write: (version, { sim: { navigation } }) =>
    version >= navigation.latestShapeVersion && navigation.isSettled,
  check: (json) => save.flag.check(json),
  read: (json, _, { sim: { navigation } }) =>
    json && navigation.isAsSaved ? navigation.latestVersion : -1,
};

/** Its triangle is only a hint, until it has been checked against the mesh. */
export const savedMeshPoint = save.fields(
  { x: save.real, y: save.real, z: save.real, triangle: save.countOrNone },
  { required: ["x", "y", "z", "triangle"] },
);

/** The entries that every search has. */
export const savedSearch: Entries<PathJob> = {
  status: save.oneOf(["none", "pending", "ready", "failed"]),
  placeInQueue: save.computed(
    save.countOrNone,
    (job: PathJob, { sim }) => sim.paths.placeOf(job),
    (job, place, { sim }) => sim.paths.restore(job, place),
  ),
};
