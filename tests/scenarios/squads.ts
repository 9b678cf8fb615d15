import { angleBetween, DEGREES, yawToward } from "../../src/core/base/math/angles";
import { flatDistance, flatLength, vec3 } from "../../src/core/base/math/vec3";
import { action, condition, controller, weapon } from "../support/enemies";
import { nodeScript, resource, Tree } from "../support/level";
import { inEngine, MODE, ONLY_TIER, withBudget } from "../support/life";
import {
  bearingOf,
  gapTo,
  inRole,
  mostAtOnce,
  namesOf,
  roleOf,
  SquadLevel,
  swinging,
  swingsOf,
  widestGap,
} from "../support/squads";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";
import { load as loadWorld, save as saveWorld } from "./world_saving";

const SIX = namesOf(6);
const FOUR = namesOf(4);
const TICK = 0.05 + 1e-6;

const yard = () => new SquadLevel().floor(40).player([0, 0, 0]);
const sixBrawlers = () => yard().pack(6, [0, 0, 10]);
const setOnPlayer = (stage, names) =>
  names.forEach((name) => stage.call(name, "set_target", node("Player")));
const idle = (stage, names) => names.filter((name) => swingsOf(stage, name) === 0);

function* surround(stage, seconds) {
  yield* stage.until("they surround", 8, () => widestGap(stage, SIX) < 90);
  let widest = 0;
  const most = yield* mostAtOnce(stage, SIX, seconds, () => {
    widest = Math.max(widest, widestGap(stage, SIX));
  });
  checkBetween(widest, 60, 130, "the widest gap at any moment");
  checkEqual([most, idle(stage, SIX)], [2, []], "the most at once, and who never swung");
}

/** With a budget of one, removes whoever is winding up. */
function* loseHolder(stage, remove) {
  yield* stage.load(yard().squad({ attack_budget: 1 }).pack(4, [0, 0, 5]));
  yield* stage.wait(4);
  const windingUp = () => FOUR.find((name) => stage.agent(name).swing.state.phase === "wind_up");
  yield* stage.until("a wind-up", 3, windingUp);
  const holder = windingUp();
  checkEqual(inRole(stage, FOUR, "attacking"), [holder], "who has the token");
  const others = FOUR.filter((name) => name !== holder);
  remove(holder);
  yield* stage.wait(TICK - 2e-6);
  checkEqual(inRole(stage, others, "attacking").length, 1, "holders a tick later");
}

const fight = (properties = {}) => action("Fight", "ZombieAttack", properties);
const approach = () => action("Approach", "MoveToTarget");
const within = (distance) => [condition("TargetInRange", { distance })];
const armed = (actions, properties = {}) => [
  "blank",
  () => ({ brain: controller(...actions), ...properties }),
];

/** Each is a preset and what makes its properties. */
const FIGHTERS = {
  ZombieAi: ["zombie", () => ({})],
  CreatureBrain: ["wolf", () => ({})],
  "a utility decider": ["duelist", () => ({})],
  "a state machine": ["boss", () => ({})],
  "a tree that walks up and then strikes": [
    "blank",
    (level) => ({
      brain: level.brain(
        new Tree([
          "Root",
          "Sequence",
          {},
          ["Walk", "GoTo", {}],
          [
            "Strike",
            "RunAction",
            { action: action("Strike", "Attack", { approaches: false, once: true }) },
          ],
        ]),
      ),
    }),
  ],
  "a list of an attack in range and an approach": armed([
    fight({ considerations: within(1.6) }),
    approach(),
  ]),
  "a blade": armed([action("Slash", "Attack")], { weapons: [weapon("machete")] }),
  "a rifle": armed([action("Shoot", "Attack")], { weapons: [weapon("rifle")] }),
  "a built-in gun": armed([fight({ attack_type: "gun" })]),
  "a stomp": armed([fight({ attack_type: "foot_stomp" })]),
  "a grab": armed([fight({ attack_type: "restraint", max_hold_time: 1 })]),
  "a lob": armed([action("Spit", "ProjectileAttack")]),
  "a dash": armed([action("Dash", "DashAttack", { roar_time: 0.5 })]),
  "a flier": armed([fight()], { move_control: resource("FlyingMoveControl") }),
};

/** A room with the Player in it, a door to the south and, with `second`, another to the east. */
function hall(second) {
  const level = new SquadLevel()
    .floor(36)
    .player([0, 0, 0])
    .wall([-6, -6], [6, -6])
    .wall([-6, -6], [-6, 6])
    .wall([-6, 6], [-1.5, 6])
    .wall([1.5, 6], [6, 6]);
  return second
    ? level.wall([6, -6], [6, -3]).wall([6, -0.5], [6, 6])
    : level.wall([6, -6], [6, 6]);
}

const everHad = (stage, names, role) =>
  names.filter((name) =>
    stage.signals(name, "squad_role_changed").some(({ args }) => args[0] === role),
  );

/** B0 sees the Player. B1 is behind a wall. */
const lookout = (squad = {}, [preset, properties] = ["brawler", {}]) =>
  yard()
    .wall([4, 4], [14, 4])
    .squad({ flanks: false, ...squad })
    .mob("B0", "brawler", [0, 0, 12], { speed: 0.01 })
    .mob("B1", preset, [9, 0, 6], { yaw: 180, ...properties });

export const squads = [
  scenario("six brawlers from one side surround the player, and take turns", function* (stage) {
    yield* stage.load(sixBrawlers());
    yield* surround(stage, 32);
    const swings = SIX.map((name) => swingsOf(stage, name));
    checkBetween(Math.max(...swings) - Math.min(...swings), 0, 1, `the spread of ${swings}`);
    const hits = SIX.map((name) => stage.signals(name, "attacked").length);
    checkEqual(hits, swings, "blows that landed");
  }),

  ...[1, 2].map((tier) =>
    withBudget(`they do the same at detail tier ${tier}`, ONLY_TIER[tier], function* (stage, load) {
      const blows = () => SIX.reduce((sum, name) => sum + swingsOf(stage, name), 0);
      yield* load(sixBrawlers());
      yield* surround(stage, 14);
      checkEqual(stage.call("B0", "get_detail"), tier, "the tier");
      const [far, seconds] = [blows(), stage.time];
      yield* stage.load(yard().pack(6, [0, 0, 10], "brawler", { always_full_detail: true }));
      yield* stage.wait(seconds);
      checkBetween(far / blows(), 0.88, 1.12, `${far} blows beside ${blows()} at full detail`);
    }),
  ),

  scenario("those who wait keep their distance, circle and face the player", function* (stage) {
    yield* stage.load(sixBrawlers());
    yield* stage.wait(6);
    const speeds = [];
    yield* stage.wait(8, () => {
      for (const name of inRole(stage, SIX, "waiting")) {
        if (stage.time - stage.signals(name, "squad_role_changed").at(-1).time < 1.2) continue;
        const { position, velocity, yaw } = stage.agent(name);
        const off = angleBetween(yaw, yawToward(position, stage.position("Player")));
        checkBetween(off / DEGREES, -15, 15, `how far ${name} faces away`);
        checkBetween(gapTo(stage, name), 2.3, 3.2, `${name}'s distance`);
        speeds.push(flatLength(velocity));
      }
    });
    const moving = speeds.filter((speed) => speed > 0.3).length / speeds.length;
    checkBetween(moving, 0.5, 1, "the share of the time that they move");
  }),

  scenario("the ring goes with a player who walks off", function* (stage) {
    yield* stage.load(sixBrawlers());
    yield* stage.wait(6);
    yield* stage.walk("Player", [at(-10, 0, -6)], 2.5);
    yield* surround(stage, 8);
  }),

  ...Object.entries({
    killed: (stage, name) => stage.call(name, "hurt", 1000, null),
    stunned: (stage, name) => stage.call(name, "stun", 2),
    freed: (stage, name) => stage.free(name),
    suspended: (stage, name) => stage.call(name, "suspend"),
  }).map(([how, remove]) =>
    scenario(`a token comes back within a tick when its holder is ${how}`, function* (stage) {
      yield* loseHolder(stage, (name) => remove(stage, name));
    }),
  ),

  ...Object.entries({
    "reset and moved away": (stage, name) => {
      stage.call(name, "reset");
      stage.place(name, at(18, 0, 18));
    },
    "taken out of the tree and kept": (stage, name) => {
      const mob = stage.node(name);
      mob.get_parent().remove_child(mob);
      stage.level.connect(
        "tree_exited",
        stage.godot.Callable.create(() => mob.queue_free()),
      );
    },
    disabled: (stage, name) => stage.set(name, "process_mode", MODE.disabled),
  }).map(([how, remove]) =>
    inEngine(`a token comes back within a tick when a pooled holder is ${how}`, function* (stage) {
      yield* loseHolder(stage, (name) => remove(stage, name));
    }),
  ),

  ...Object.entries({
    "a wall": (level) => level.wall([-12, -0.7], [12, -0.7]),
    "a corner": (level) => level.wall([-0.7, -0.7], [12, -0.7]).wall([-0.7, -0.7], [-0.7, 12]),
    "a pillar": (level) => level.box([-2, 1.5, -1.5], [1, 3, 1]),
  }).map(([what, build]) =>
    scenario(`against ${what}, every place is reachable and everyone swings`, function* (stage) {
      yield* stage.load(build(yard()).pack(6, [3, 0, 9]).mob("Probe", "blank", [15, 0, 15]));
      yield* stage.wait(5);
      const places = [];
      for (let round = 0; round < 3; round++) {
        checkEqual(yield* mostAtOnce(stage, SIX, 5), 2, "the most at once");
        for (const { squadMember } of SIX.map((name) => stage.agent(name))) {
          check(squadMember.approach.hasPlace, `${squadMember.agent.name} has no place`);
          places.push(squadMember.approach.placeAround(squadMember.target, vec3()));
        }
      }
      checkEqual(idle(stage, SIX), [], "who never swung");
      SIX.forEach((name) => stage.free(name));
      stage.place("Probe", at(2, 0, 2));
      for (const place of places) {
        const { outcome, took } = yield* stage.travel("Probe", place, 6);
        const missedBy = flatDistance(stage.position("Probe"), place);
        check(
          outcome === "arrived" && missedBy < 0.2 && took < 4,
          `${JSON.stringify(place)}: ${outcome}, ${missedBy} m off after ${took} s`,
        );
      }
    }),
  ),

  scenario("more than fit the ring wait behind it, and each has its turn", function* (stage) {
    const names = namesOf(10);
    const level = yard().wall([-12, -0.7], [12, -0.7]).squad({ attack_budget: 3 });
    yield* stage.load(level.pack(10, [0, 0, 6]));
    checkBetween(yield* mostAtOnce(stage, names, 12), 2, 3, "the most at once");
    checkEqual(idle(stage, names), [], "who never swung");
    checkBetween(
      names.filter((name) => gapTo(stage, name) > 3.6).length,
      2,
      6,
      "how many are further out",
    );
  }),

  scenario("in a passage with no room to pass, the one in front fights on", function* (stage) {
    yield* stage.load(yard().wall([-1, -6], [-1, 8]).wall([1, -6], [1, 8]).pack(3, [0, 0, 10]));
    yield* stage.wait(14);
    const blows = namesOf(3).reduce((sum, name) => sum + swingsOf(stage, name), 0);
    checkBetween(blows, 7, 20, "blows");
  }),

  ...[
    [3, 0, 1, 2],
    [3, 0.7, 1, 2],
    // Four have tokens and three fit abreast, so one may be unlucky with most of its turns.
    [3, 0, 2, 1],
    [2.2, 0, 1, 1],
  ].map(([width, x, scale, fewest]) =>
    scenario(
      `in an aisle of ${width} m, ${x} m off centre and at scale ${scale}, all have turns`,
      function* (stage) {
        const [left, right] = [-1, 1].map((side) => side * (width / 2 + 0.25) - x);
        const level = yard().wall([left, -4], [left, 4]).wall([right, -4], [right, 4]);
        yield* stage.load(level.pack(6, [0, 0, 8]));
        stage.set("Player", "metadata/attack_budget_scale", scale);
        setOnPlayer(stage, SIX);
        yield* stage.wait(8);
        const before = SIX.map((name) => swingsOf(stage, name));
        let most = 0;
        yield* stage.wait(20, () => {
          most = Math.max(most, inRole(stage, SIX, "attacking").length);
        });
        const swings = SIX.map((name, i) => swingsOf(stage, name) - before[i]);
        checkBetween(Math.min(...swings), fewest, 20, `the fewest of ${swings}`);
        checkBetween(most, scale + 1, 2 * scale, "the most with a token");
      },
    ),
  ),

  scenario("from a passage too narrow to pass in, nobody is sent beyond", function* (stage) {
    yield* stage.load(yard().wall([-1, 0], [-1, 8]).wall([1, 0], [1, 8]).pack(1, [1.2, 0, 5]));
    yield* stage.until("a blow", 4, () => swingsOf(stage, "B0") > 0);
    check(!stage.agent("B0").squadMember.approach.hasPlace, "it has no place");
  }),

  scenario("one brawler alone fights with no pause", function* (stage) {
    yield* stage.load(yard().pack(1, [0, 0, 4]));
    yield* stage.until("a blow", 3, () => swingsOf(stage, "B0") === 1);
    yield* stage.wait(5.01);
    checkEqual(swingsOf(stage, "B0"), 6, "blows");
  }),

  scenario("the budget follows the squad and the target's scale, live", function* (stage) {
    yield* stage.load(yard().squad({ attack_stagger: 0 }, "Brawlers").pack(6, [0, 0, 5]));
    for (const [budget, most] of [
      [4, 4],
      [1, 1],
      [0, 0],
    ]) {
      stage.set("Brawlers", "attack_budget", budget);
      yield* stage.wait(3);
      checkEqual(yield* mostAtOnce(stage, SIX, 3), most, `at once with a budget of ${budget}`);
    }
    stage.set("Brawlers", "attack_budget", 2);
    stage.set("Player", "metadata/attack_budget_scale", 1.5);
    checkEqual(yield* mostAtOnce(stage, SIX, 5), 3, "at once with a scale of 1.5");
  }),

  scenario(
    "a scale that is no number is reported, and ignored",
    function* (stage) {
      yield* stage.load(sixBrawlers());
      stage.set("Player", "metadata/attack_budget_scale", "hard");
      checkEqual(yield* mostAtOnce(stage, SIX, 6), 2, "the most at once");
    },
    { problems: [/Player: its attack_budget_scale was ignored; it must be a number/] },
  ),

  ...[2, 5].map((weight) =>
    scenario(`one of weight ${weight} attacks alone, and is not starved`, function* (stage) {
      const level = yard().pack(4, [0, 0, 5]);
      yield* stage.load(level.mob("Heavy", "brawler", [0, 0, -5], { attack_weight: weight }));
      const most = yield* mostAtOnce(stage, [...FOUR, "Heavy"], 16, () => {
        if (stage.agent("Heavy").swing.busy) checkEqual(swinging(stage, FOUR), [], "beside it");
      });
      checkEqual(most, 2, "the most at once");
      checkBetween(swingsOf(stage, "Heavy"), swingsOf(stage, "B0") - 1, 9, "its blows");
    }),
  ),

  scenario("two squads share the ring and the budget of one target", function* (stage) {
    const level = yard();
    SIX.forEach((name, i) => level.mob(name, "brawler", [i - 3, 0, 8], { squad: `Gang ${i % 2}` }));
    yield* stage.load(level);
    yield* surround(stage, 10);
  }),

  scenario("each of two players has a budget of its own", function* (stage) {
    yield* stage.load(yard().player([12, 0, 0], "Second").pack(6, [6, 0, 5]));
    SIX.forEach((name, i) => stage.call(name, "set_target", node(i < 3 ? "Player" : "Second")));
    checkEqual(yield* mostAtOnce(stage, SIX, 8), 4, "the most at once");
  }),

  scenario("a mob that leaves its squad stops taking turns", function* (stage) {
    yield* stage.load(sixBrawlers());
    yield* stage.wait(5);
    SIX.forEach((name) => stage.set(name, "squad", ""));
    checkBetween(yield* mostAtOnce(stage, SIX, 3), 5, 6, "the most at once");
    checkEqual(inRole(stage, SIX, "none"), SIX, "those with no role");
  }),

  ...Object.entries(FIGHTERS).map(([what, [preset, propertiesFor]]) =>
    scenario(`mobs beneath a MobSquad take turns with ${what}`, function* (stage) {
      const names = namesOf(3);
      const level = yard().squad({ attack_budget: 1 });
      const properties = { species: "kin", max_health: 1000, ...propertiesFor(level) };
      names.forEach((name, i) => level.mob(name, preset, [3 * i - 3, 0, 6], properties));
      yield* stage.load(level);
      setOnPlayer(stage, names);
      yield* stage.until("each has attacked", 20, () => {
        checkBetween(swinging(stage, names).length, 0, 1, "how many attack at once");
        return idle(stage, names).length === 0;
      });
    }),
  ),

  scenario("grenades are thrown in turn", function* (stage) {
    const throwing = action("Throw", "ThrowGrenade", { chance: 1, wind_up: 1.5, damage: 0 });
    const level = yard().squad({ attack_budget: 1, attack_stagger: 0 });
    yield* stage.load(
      level.pack(3, [0, 0, 12], "blank", { grenades: 1, brain: controller(throwing) }),
    );
    const names = namesOf(3);
    setOnPlayer(stage, names);
    yield* stage.until("all have thrown", 8, () => {
      checkBetween(names.filter((name) => stage.isDoing(name, "Throw")).length, 0, 1, "throwers");
      return names.every((name) => stage.signals(name, "projectile_launched").length === 1);
    });
  }),

  scenario("AttackTokenCondition has any action take turns, by its own weight", function* (stage) {
    const considerations = [condition("AttackToken", { weight: 1.5 })];
    const brain = controller(action("Spell", "Wait", { duration: 1.5, considerations }));
    yield* stage.load(yard().squad({ attack_budget: 3 }).pack(4, [0, 0, 8], "blank", { brain }));
    setOnPlayer(stage, FOUR);
    let most = 0;
    yield* stage.wait(5, () => {
      most = Math.max(most, FOUR.filter((name) => stage.isDoing(name, "Spell")).length);
    });
    const left = FOUR.filter((name) => !stage.started(name).includes("Spell"));
    checkEqual([most, left], [2, []], "the most at once, and who had no turn");
  }),

  scenario("SquadRoleCondition tells the leader, and a role", function* (stage) {
    const as = (role) =>
      action(role, "Wait", { duration: 9, considerations: [condition("SquadRole", { role })] });
    const brain = controller(as("leader"), as("attacking"));
    const level = yard().mob("Loner", "blank", [8, 0, 8], { brain }).squad();
    yield* stage.load(level.pack(3, [0, 0, 8], "blank", { brain }));
    const names = ["Loner", ...namesOf(3)];
    setOnPlayer(stage, names);
    yield* stage.wait(2, () => stage.call("B2", "request_attack_token"));
    checkEqual(
      names.map((name) => stage.started(name)),
      [[], ["leader"], [], ["attacking"]],
      "what each began",
    );
  }),

  scenario("request_attack_token() takes turns, and a release passes it on", function* (stage) {
    const level = yard().mob("Loner", "blank", [8, 0, 8]).squad({ attack_budget: 1 });
    yield* stage.load(level.pack(2, [0, 0, 8], "blank"));
    const asks = (name) => stage.call(name, "request_attack_token");
    checkEqual([asks("Loner"), asks("B0")], [true, false], "with no squad, and with no target");
    setOnPlayer(stage, namesOf(2));
    yield* stage.until("the first has it", 0.3, () => asks("B0"));
    yield* stage.wait(1, () => checkEqual([asks("B0"), asks("B1")], [true, false], "answers"));
    stage.call("B0", "release_attack_token");
    yield* stage.until("the second has it", 0.2, () => asks("B1"));
    const took = yield* stage.until("it times out", 4, () => [asks("B1"), asks("B0")][1]);
    checkBetween(took, 2.9, 3.3, "a turn with no attack");
    yield* stage.wait(1.5);
    checkEqual(inRole(stage, namesOf(2), "none"), namesOf(2), "whose requests have lapsed");
  }),

  ...Object.entries({
    goals: ["brawler", {}],
    "a ZombieAi": ["zombie", {}],
    "a CreatureBrain": ["shambler", {}],
    "a utility decider": [
      "blank",
      {
        brain: resource("UtilityDecider", {
          decisions: [resource("UtilityDecision", { action: fight(), targets: "foes" })],
        }),
      },
    ],
  }).map(([brain, listener]) =>
    scenario(`a member with ${brain} is told after the delay, and joins in`, function* (stage) {
      yield* stage.load(lookout({ share_delay: 1.5 }, listener));
      yield* stage.until("one sees", 1, () => stage.call("B0", "get_target") === "Player");
      const knows = () => stage.call("B1", "get_target") === "Player";
      checkBetween(yield* stage.until("it is told", 3, knows), 1.45, 1.8, "the delay");
      yield* stage.until("it strikes", 12, () => swingsOf(stage, "B1") > 0);
      checkEqual(stage.signals("B1", "target_changed").length, 1, "changes of target");
    }),
  ),

  scenario("the news is of where the player was, not where it has gone", function* (stage) {
    yield* stage.load(lookout());
    yield* stage.wait(0.4);
    stage.place("Player", at(19, 0, -19));
    yield* stage.until("it is told", 1, () => stage.call("B1", "get_target") === "Player");
    const { position } = stage.agent("B1").believed(stage.entity("Player"));
    checkBetween(flatDistance(position, at(0, 0, 0)), 0, 0.01, "how far off its belief is");
    yield* stage.until("it gives up", 8, () => stage.call("B1", "get_target") === null);
  }),

  ...Object.entries({
    "dies first": [{}, (stage) => stage.call("B0", "hurt", 1000, null)],
    "is out of range": [{ share_range: 8 }, () => {}],
  }).map(([why, [squad, act]]) =>
    scenario(`one that ${why} tells nobody`, function* (stage) {
      yield* stage.load(lookout(squad));
      yield* stage.wait(0.8);
      checkEqual(stage.call("B0", "get_target"), "Player", "whom it saw");
      act(stage);
      yield* stage.wait(3);
      checkEqual(stage.signals("B1", "target_changed"), [], "the other's targets");
    }),
  ),

  ...[0, 2].map((tier) =>
    withBudget(
      `with two routes exactly one flanks, while the others hold, at tier ${tier}`,
      ONLY_TIER[tier],
      function* (stage, load) {
        yield* load(hall(true).pack(4, [0, 0, 12]));
        yield* stage.until("one flanks", 3, () => inRole(stage, FOUR, "flanking").length > 0);
        const [flanker] = inRole(stage, FOUR, "flanking");
        const others = FOUR.filter((name) => name !== flanker);
        yield* stage.until("it is there", 10, () => {
          for (const name of others)
            checkBetween(gapTo(stage, name), 4.5, 15, `${name}'s distance`);
          return roleOf(stage, flanker) !== "flanking";
        });
        checkBetween(bearingOf(stage, flanker), 80, 130, "the side that it came from");
        checkBetween(gapTo(stage, flanker), 0, 4.5, "how near it got");
        yield* stage.until("all have swung", 10, () => idle(stage, FOUR).length === 0);
        checkEqual(everHad(stage, FOUR, "flanking"), [flanker], "flankers");
        checkEqual(everHad(stage, FOUR, "holding"), others, "holders");
      },
    ),
  ),

  ...Object.entries({
    "one route": () => hall(false),
    "open ground and a post": () => yard().box([1.5, 1.5, 6], [0.6, 3, 0.6]),
    "flanks off": () => hall(true).squad({ flanks: false }),
    "a detour that is too long": () => hall(true).squad({ flank_detour: 3 }),
  }).map(([what, build]) =>
    scenario(`with ${what}, nobody flanks or holds`, function* (stage) {
      yield* stage.load(build().pack(4, [0, 0, 12]));
      yield* stage.until("all have swung", 10, () => idle(stage, FOUR).length === 0);
      checkEqual(
        [everHad(stage, FOUR, "flanking"), everHad(stage, FOUR, "holding")],
        [[], []],
        "roles",
      );
    }),
  ),

  ...Object.entries({
    "the flanker dies": (stage, flanker) => stage.call(flanker, "hurt", 1000, null),
    "one of them is hit": (stage, _, holder) => stage.call(holder, "hurt", 1, node("Player")),
  }).map(([when, act]) =>
    scenario(`those who hold go in when ${when}`, function* (stage) {
      yield* stage.load(hall(true).pack(4, [0, 0, 12]));
      yield* stage.wait(2);
      const holders = inRole(stage, FOUR, "holding");
      checkEqual(holders.length, 3, "holders");
      act(stage, inRole(stage, FOUR, "flanking")[0], holders[0]);
      yield* stage.until("a blow", 3.5, () => idle(stage, holders).length < 3);
    }),
  ),

  scenario("with a FlankAction, one gunner goes round while the rest fire", function* (stage) {
    const brain = controller(
      action("Flank", "Flank"),
      fight({ attack_type: "gun", gun_range: 20 }),
    );
    const names = namesOf(3);
    yield* stage.load(hall(true).squad().pack(3, [0, 0, 11], "blank", { brain, species: "kin" }));
    setOnPlayer(stage, names);
    yield* stage.until("one flanks", 2, () => inRole(stage, names, "flanking").length > 0);
    const [flanker] = inRole(stage, names, "flanking");
    yield* stage.until("it is there", 12, () => roleOf(stage, flanker) !== "flanking");
    checkBetween(bearingOf(stage, flanker), 80, 130, "the side that it came from");
    checkEqual(
      idle(stage, names).filter((name) => name !== flanker),
      [],
      "who did not fire",
    );
  }),

  ...Object.entries({
    "a fight": () => sixBrawlers(),
    "a flank": () => hall(true).pack(6, [0, 0, 12]),
    "a march": () => new SquadLevel().floor(40).squad({ formation: "wedge" }).pack(6, [0, 0, 12]),
  }).map(([what, build]) =>
    scenario(`${what} goes on from a save as it would have`, function* (stage) {
      const level = () => build().node("Saver", "Node", ".", { script: nodeScript("WorldSaver") });
      const summary = () => SIX.map((name) => [roleOf(stage, name), stage.position(name)]);
      yield* stage.load(level());
      if (what === "a march") stage.call("B0", "move_to", at(8, 0, -15));
      yield* stage.wait(2.6);
      const saved = saveWorld(stage);
      yield* stage.wait(3);
      const expected = summary();
      yield* stage.load(level(), { seed: 2 });
      loadWorld(stage, saved);
      yield* stage.wait(3);
      summary().forEach(([role, position], i) => {
        checkEqual(role, expected[i][0], `B${i}'s role`);
        checkBetween(flatDistance(position, expected[i][1]), 0, 0.02, `how far off B${i} is`);
      });
    }),
  ),

  ...Object.entries({
    "a fresh level": function* (stage, level) {
      yield* stage.load(level());
    },
    "a level where they have changed squad": function* (stage) {
      SIX.forEach((name) => stage.set(name, "squad", "Others"));
      yield* stage.wait(0.2);
    },
  }).map(([where, prepare]) =>
    scenario(`a squad is whole straight after a load into ${where}`, function* (stage) {
      const level = () =>
        sixBrawlers().node("Saver", "Node", ".", { script: nodeScript("WorldSaver") });
      const lines = () => SIX.map((name) => /Squad: .*/.exec(stage.call(name, "explain"))?.[0]);
      yield* stage.load(level());
      yield* stage.wait(4);
      const [saved, expected] = [saveWorld(stage), lines()];
      check(/token held/.test(expected.join()), "one has a token");
      yield* prepare(stage, level);
      loadWorld(stage, saved);
      checkEqual(lines(), expected, "what they explain");
    }),
  ),

  inEngine("members that ignore a pause go on taking turns", function* (stage) {
    yield* stage.load(yard().pack(4, [0, 0, 5], "brawler", { process_mode: MODE.always }));
    stage.tree.paused = true;
    checkEqual([yield* mostAtOnce(stage, FOUR, 7), idle(stage, FOUR)], [2, []], "turns");
  }),

  scenario("explain() says why a member waits", function* (stage) {
    yield* stage.load(sixBrawlers());
    yield* stage.wait(6);
    const text = stage.call(inRole(stage, SIX, "waiting")[0], "explain");
    const line =
      /Squad: in Brawlers, led by \w+; role waiting; token awaited for [\d.]+ s, weight 1, 2 of 2 in use; place in ring 1/;
    check(line.test(text), text);
  }),
];
