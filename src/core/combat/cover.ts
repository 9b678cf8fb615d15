import { FULL_TURN, pointAhead, yawToward } from "../math/angles";
import { copy, distance, raise, vec3, type ReadonlyVec3, type Vec3 } from "../math/vec3";
import { meshPoint } from "../navigation/triangle_grid";
import { CoverPoint } from "../props/cover_point";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

const SAMPLE_SPACING = 1.25;
/** Cover that is nearer to the threat than this is no cover for long. */
const THREAT_CLEARANCE = 3;

const eyes = vec3();
const probe = vec3();
const sample = vec3();
const onMesh = meshPoint();

/** Finds the nearest free place out of `threat`'s sight: a CoverPoint, or else behind anything. */
export function findCover(mob: Agent, threat: Entity, radius: number, out: Vec3): boolean {
  let nearest = Infinity;
  for (const { position } of mob.sim.props.all(CoverPoint)) {
    const gap = distance(mob.position, position);
    if (gap > radius || gap >= nearest || !isUsable(mob, threat, position)) continue;
    nearest = gap;
    copy(out, position);
  }
  return nearest < Infinity || searchLevel(mob, threat, radius, out);
}

/** Whether a mob standing at `spot` would be hidden, head and both shoulders. */
export function isHiddenAt(mob: Agent, threat: Entity, spot: ReadonlyVec3): boolean {
  const across = yawToward(threat.position, spot) + Math.PI / 2;
  threat.eyes(eyes);
  for (let side = -1; side <= 1; side++) {
    pointAhead(probe, raise(probe, spot, mob.height * 0.9), across, side * mob.radius);
    if (!mob.sim.rays.cast(eyes, probe, mob.params.sightMask)) return false;
  }
  return true;
}

function searchLevel(mob: Agent, threat: Entity, radius: number, out: Vec3): boolean {
  const { navigation, rays } = mob.sim;
  for (let ring = 0; ring <= radius; ring += SAMPLE_SPACING) {
    const count = Math.max(1, Math.round((FULL_TURN * ring) / SAMPLE_SPACING));
    for (let i = 0; i < count; i++) {
      pointAhead(sample, mob.position, (i / count) * FULL_TURN, ring);
      if (
        !isHiddenAt(mob, threat, sample) ||
        !navigation.mesh.closest(sample, 0.6, onMesh, undefined, 0.2)
      )
        continue;
      copy(out, onMesh).y = rays.floorAt(onMesh, 0.5, 1.5, mob.body.collisionMask);
      if (!Number.isNaN(out.y) && isUsable(mob, threat, out)) return true;
    }
  }
  return false;
}

function isUsable(mob: Agent, threat: Entity, spot: ReadonlyVec3): boolean {
  return (
    distance(threat.position, spot) > THREAT_CLEARANCE &&
    isHiddenAt(mob, threat, spot) &&
    !mob.claim.isSpotTaken(spot) &&
    mob.moveControl.canGetTo(spot)
  );
}
