import { signal } from "../declaration/signals";

export const mobSignals = {
  move_finished: signal(
    'An order from the game has ended as "arrived", "unreachable", "stuck" or "cancelled".',
    { outcome: "text" },
  ),
  target_changed: signal("It has another target, or null.", { target: "entity" }),
  behavior_started: signal("A goal, action or state has started.", { name: "text" }),
  behavior_stopped: signal("A goal, action or state has stopped.", {
    name: "text",
    reason: "text",
  }),
  attack_phase_changed: signal("An attack has moved to its next phase.", { phase: "text" }),
  attacked: signal("One of its attacks has hurt something.", { target: "entity", damage: "float" }),
  damaged: signal("It has lost health. The attacker may be null.", {
    amount: "float",
    attacker: "entity",
  }),
  died: signal("Its health has reached 0. The node stays until you free it."),
  part_broken: signal("One of its body parts has broken.", { part: "text" }),
  weapon_changed: signal("It has drawn another weapon. The name is empty for bare hands.", {
    name: "text",
  }),
  reloaded: signal("A reload has ended."),
  fired: signal("It has fired a shot.", { from: "vector", to: "vector" }),
  projectile_launched: signal("It has thrown or lobbed something.", {
    origin: "vector",
    velocity: "vector",
  }),
  projectile_landed: signal("One of its projectiles has landed.", { point: "vector" }),
  exploded: signal("An explosion, stomp or splash of its has gone off.", {
    point: "vector",
    radius: "float",
  }),
  demolished: signal("It has struck at an obstacle, or blown itself up.", {
    point: "vector",
    radius: "float",
  }),
  restraint_started: signal("It has grabbed someone.", { victim: "entity" }),
  restraint_ended: signal("It has let its victim go.", { victim: "entity" }),
  ability_changed: signal("One of its abilities has been turned on or off.", {
    ability: "text",
    active: "bool",
  }),
  escaped: signal("An EscapeAction has reached its safe distance."),
  sound_heard: signal("It has heard a sound, at the place where it thinks that was.", {
    place: "vector",
    volume: "float",
  }),
  scent_found: signal("It has picked up a scent."),
  scent_lost: signal("It has lost the scent."),
  mood_triggered: signal("One of its mood triggers has fired.", {
    trigger: "text",
    effect: "text",
    points: "float",
  }),
  mood_changed: signal("Its anger or its morale has moved.", { anger: "float", morale: "float" }),
  attitude_changed: signal("Its attitude to someone has changed.", {
    person: "entity",
    attitude: "text",
  }),
  temperament_changed: signal("It has been given another temperament.", { temperament: "text" }),
  detail_changed: signal("It has moved to another detail tier.", { tier: "int" }),
  jumped: signal("A leap has begun, as over a link or out of the water."),
  landed: signal("A leap has ended."),
};

export type MobSignal = keyof typeof mobSignals;
