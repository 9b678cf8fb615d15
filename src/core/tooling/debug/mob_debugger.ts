import { distance, type ReadonlyVec3 } from "../../base/math/vec3";
import { bool, flags, nodePath } from "../../declaration/params";
import type { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";
import { LAYERS } from "./sketch";

/** Another mob must be this many metres nearer to take over, or the view would flicker in a melee. */
const TAKEOVER_MARGIN = 2;

/** The declaration of the MobDebugger node. */
export class MobDebugger {
  static readonly specs = {
    mob: nodePath({
      help: "The mob to show. If empty, the one chosen in the editor, or the nearest to the player.",
    }),
    overlay: bool(true, { help: "Whether it lists the mob's behaviours, mood and senses." }),
    drawing: flags(LAYERS, { help: "What it draws in the world." }),
    drawsEveryMob: bool(false, { help: "Draws for the mobs around the shown one too." }),
  };
  static readonly help = "Shows what mobs think and sense, over the running game.";
}

/** The living mob nearest to the first player, or with no player to the camera. */
export function nearestMob(
  { agents, persons }: Simulation,
  camera: ReadonlyVec3,
  shown: Agent | null,
): Agent | null {
  const player = persons.all.find((person) => persons.groupOf(person) === "players");
  const place = player?.position ?? camera;
  let nearest: Agent | null = null;
  let shortest = Infinity;
  for (const mob of agents) {
    const gap = distance(mob.position, place) - (mob === shown ? TAKEOVER_MARGIN : 0);
    if (gap >= shortest || !mob.alive || (mob === player && agents.length > 1)) continue;
    nearest = mob;
    shortest = gap;
  }
  return nearest;
}
