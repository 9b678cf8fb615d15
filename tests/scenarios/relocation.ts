// Teleports, knock-back, cutscenes and reparenting.
import { distance, flatDistance } from "../../src/core/base/math/vec3";
import { Level, nodeScript, raw } from "../support/level";
import { inEngine, ONLY_TIER, withBudget } from "../support/life";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const ENGINE = { engineOnly: true };
const WAYS = {
  "teleport()": (stage, name, place) => stage.call(name, "teleport", place),
  global_position: (stage, name, place) => stage.place(name, place),
};
const optionsFor = (way) => ({ engineOnly: way === "global_position" });

/** Two platforms with a link between them, over a floor that is on no route. */
function* inMidJump(stage) {
  const level = new Level().box([0, -1.5, 0], [4, 3, 4]).box([12, -1.5, 0], [14, 3, 14]);
  yield* stage.load(level.link("Link", [1.1, 0, 0], [5.9, 0, 0]).mob("Mob", "blank", [0, 0, 0]));
  stage.call("Mob", "move_to", at(16, 0, -4));
  yield* stage.until("it jumps", 3, () => stage.signals("Mob", "jumped").length > 0);
  yield* stage.wait(0.2);
}

function* checkWalksOnFrom(stage, place) {
  const goal = at(16, 0, -4);
  yield* stage.until("an outcome", 6, () => {
    const gap = flatDistance(stage.position("Mob"), goal);
    check(gap <= flatDistance(place, goal) + 0.1, "it went back toward where it had been");
    return stage.outcomes("Mob").length > 0;
  });
  const signals = stage.events.map(({ signal }) => signal);
  checkEqual(signals, ["link_reached", "jumped", "landed", "move_finished"], "signals");
  checkBetween(distance(stage.position("Mob"), goal), 0, 0.15, "miss");
}

function addViewport(stage) {
  const viewport = new stage.godot.SubViewport();
  viewport.own_world_3d = true;
  stage.level.add_child(viewport);
  return viewport;
}

/** The level has A and Player. The viewport that this returns has B and Other, and a wider floor. */
function* twoWorlds(stage) {
  const second = new Level()
    .floor(40)
    .player([12, 0, 0], "Other")
    .mob("B", "zombie", [0, 0, 0], { field_of_view: 360 });
  const level = new Level()
    .floor(14)
    .player([-5, 0, 0])
    .mob("A", "zombie", [0, 0, 0], { field_of_view: 360 });
  const path = level.attach(
    second.node("Saver", "Node", ".", { script: nodeScript("WorldSaver") }),
  );
  yield* stage.load(level);
  const inner = stage.godot.ResourceLoader.load(path).instantiate();
  addViewport(stage).add_child(inner);
  inner.get_node("Region").bake_navigation_mesh(false);
  stage.changedAt = stage.time + 0.3;
  return inner;
}

export const relocation = [
  ...Object.entries(WAYS).flatMap(([way, move]) => [
    ...ONLY_TIER.map((settings, tier) =>
      withBudget(
        `a mob of tier ${tier} that is moved in mid-path by ${way} finds a new way`,
        settings,
        function* (stage, load) {
          const level = new Level().floor(40).wall([0, -20], [0, 6]).player([-18, 0, 18]);
          yield* load(level.mob("Mob", "blank", [4, 0, -12]));
          stage.call("Mob", "move_to", at(12, 0, 2));
          yield* stage.wait(1.5);
          checkEqual(stage.call("Mob", "get_detail"), tier, "its tier");
          move(stage, "Mob", at(-3, 0.6, -2));
          let before = stage.position("Mob");
          yield* stage.until("an outcome", 9, () => {
            const now = stage.position("Mob");
            check(flatDistance(now, before) < 1.2, "it jumped");
            check(now.x * before.x > 0 || now.z > 5.5, "it went through the wall");
            before = now;
            return stage.outcomes("Mob").length > 0;
          });
          checkEqual(stage.outcomes("Mob"), ["arrived"], "outcome");
          checkBetween(before.y, -0.1, 0.1, "its height");
        },
        optionsFor(way),
      ),
    ),
    scenario(
      `a mob that is moved in mid-jump by ${way} lands there and walks on`,
      function* (stage) {
        yield* inMidJump(stage);
        move(stage, "Mob", at(14, 0, 5));
        yield* checkWalksOnFrom(stage, at(14, 0, 5));
      },
      optionsFor(way),
    ),
    scenario(
      `a grabber that is moved by ${way} lets go`,
      function* (stage) {
        yield* stage.load(
          new Level().floor(60).player([0, 0, -4]).mob("Mob", "grabber", [0, 0, 0]),
        );
        yield* stage.until("a grab", 8, () => stage.entity("Player").heldBy !== null);
        move(stage, "Mob", at(20, 0, 20));
        yield;
        checkEqual(stage.signals("Mob", "restraint_ended").length, 1, "releases");
      },
      optionsFor(way),
    ),
  ]),

  scenario(
    "teleport() turns away what is no position",
    function* (stage) {
      yield* stage.load(new Level().floor().mob("Mob", "blank", [2, 0, 0]));
      stage.call("Mob", "teleport", at(NaN, 0, 0));
      checkEqual(stage.position("Mob").x, 2, "its place");
    },
    { problems: [/Mob: teleport\(\) was ignored: pass a finite Vector3/] },
  ),

  scenario("a mob that is suspended in mid-jump walks on from where it is put", function* (stage) {
    yield* inMidJump(stage);
    stage.call("Mob", "suspend");
    stage.place("Mob", at(14, 0, 5));
    yield* stage.wait(1);
    stage.call("Mob", "resume");
    yield* checkWalksOnFrom(stage, at(14, 0, 5));
  }),

  ...ONLY_TIER.map((settings, tier) =>
    withBudget(
      `the game knocks back a suspended mob of tier ${tier}, which then goes after its target again`,
      settings,
      function* (stage, load) {
        yield* load(new Level().floor(50).player([0, 0, -12]).mob("Mob", "zombie", [0, 0, 0]));
        yield* stage.wait(2);
        const mob = stage.node("Mob");
        const from = stage.position("Mob");
        mob.velocity = stage.toEngine(at(0, 0, 6));
        mob.call("suspend");
        mob.rotate_y(Math.PI);
        yield* stage.wait(0.5, () => mob.move_and_slide());
        checkBetween(stage.position("Mob").z - from.z, 2.9, 3.1, "metres knocked back");
        checkEqual(
          [stage.call("Mob", "get_target"), mob.agent.activity()],
          ["Player", []],
          "meanwhile",
        );
        mob.call("resume");
        yield* stage.until("a hit", 8, () => stage.signals("Mob", "attacked").length > 0);
        checkEqual(stage.signals("Mob", "target_changed").length, 1, "changes of target");
      },
      ENGINE,
    ),
  ),

  inEngine("a suspended mob stops walking on the spot, and can still die", function* (stage) {
    yield* stage.load(new Level().floor(50).player([0, 0, -12]).mob("Mob", "zombie", [0, 0, 0]));
    yield* stage.wait(1);
    stage.call("Mob", "suspend");
    checkEqual(stage.fromEngine(stage.node("Mob").velocity), at(0, 0, 0), "its velocity");
    stage.call("Mob", "hurt", 100, null);
    checkEqual(stage.signals("Mob", "died").length, 1, "deaths");
  }),

  ...["zombie", "soldier", "wolf"].map((preset) =>
    inEngine(`a reparented ${preset} keeps its health, target and mind`, function* (stage) {
      const level = new Level().floor(60).player([0, 0, -10]).mob("Mob", preset, [0, 0, 0]);
      yield* stage.load(level);
      stage.call("Mob", "hurt", 2, node("Player"));
      if (preset === "wolf") stage.call("Mob", "set_anger", 80);
      stage.call("Mob", "set_variable", "note", 7);
      yield* stage.until("a target", 5, () => stage.call("Mob", "get_target") === "Player");
      const read = () => [
        ...["get_health", "get_target", "get_anger", "get_morale", "get_ammo"].map((method) =>
          stage.call("Mob", method),
        ),
        stage.call("Mob", "get_variable", "note"),
      ];
      const before = read();
      stage.node("Mob").reparent(stage.node("Region"));
      checkEqual(read(), before, "afterwards");
      yield* stage.until("a hit", 15, () => stage.signals("Mob", "attacked").length > 0);
      checkEqual(stage.signals("Mob", "target_changed").length, 1, "changes of target");
    }),
  ),

  inEngine("a target that was carried over lapses when the mob forgets it", function* (stage) {
    const level = new Level().floor(60).player([0, 0, -10]);
    level.mob("Mob", "blank", [0, 0, 0], { memory_duration: 2 });
    yield* stage.load(
      level.goals("Mob", [["Hunt", "NearestAttackableTargetGoal"]], "TargetSelector"),
    );
    yield* stage.until("a target", 2, () => stage.call("Mob", "get_target") === "Player");
    stage.place("Player", at(0, 0, 28));
    stage.node("Mob").reparent(stage.node("Region"));
    const took = yield* stage.until("it lapses", 3, () => stage.call("Mob", "get_target") === null);
    checkBetween(took, 1.8, 2.2, "seconds");
  }),

  inEngine("a reparented horde keeps its agents, its mobs and its target", function* (stage) {
    yield* stage.load(new Level().floor(60).player([0, 0, -20]).mob("Horde", "horde", [0, 0, 0]));
    for (const z of [-15, 10, 12, 14]) stage.call("Horde", "spawn", at(0, 0, z));
    stage.call("Horde", "set_target", node("Player"));
    yield* stage.until("a promotion", 2, () => stage.simulation.agents.length === 1);
    stage.node("Horde").reparent(stage.node("Region"));
    yield* stage.until("all are promoted", 15, () => stage.simulation.agents.length === 4);
    checkEqual(stage.call("Horde", "get_count"), 4, "its count");
  }),

  inEngine("a level can move into a viewport with a world of its own", function* (stage) {
    const level = new Level().floor(50).player([0, 0, -12]);
    yield* stage.load(level.mob("A", "zombie", [2, 0, 0]).mob("B", "zombie", [-2, 0, 0]));
    yield* stage.wait(0.5);
    const viewport = addViewport(stage);
    for (const name of ["A", "Region", "Player", "B"]) stage.node(name).reparent(viewport);
    stage.changedAt = stage.time + 0.3;
    yield* stage.until("both hit", 10, () =>
      ["A", "B"].every((name) => stage.signals(name, "attacked").length > 0),
    );
  }),

  inEngine("two worlds run at once, each with its own navmesh and players", function* (stage) {
    const inner = yield* twoWorlds(stage);
    const target = () => inner.get_node("B").call("get_target");
    yield* stage.until(
      "each finds its player",
      8,
      () => stage.signals("A", "attacked").length > 0 && target(),
    );
    check(target() === inner.get_node("Other"), "B is after the other world's player");
    checkEqual(stage.call("A", "get_target"), "Player", "A's target");
    yield* stage.until("B gets there", 8, () => inner.get_node("B").global_position.x > 9);
  }),

  inEngine(
    "a mob moves to another world with its state, and leaves its target behind",
    function* (stage) {
      const inner = yield* twoWorlds(stage);
      const mob = stage.node("A");
      stage.call("A", "hurt", 2);
      stage.call("A", "set_variable", "note", 7);
      stage.call("A", "set_target", node("Player"));
      yield* stage.wait(0.5);
      mob.reparent(inner);
      checkEqual([mob.call("get_health"), mob.call("get_variable", "note")], [18, 7], "its state");
      yield* stage.until("it goes for the player there", 10, () => {
        check(
          mob.call("get_target") !== stage.node("Player"),
          "it is after a player in another world",
        );
        return mob.global_position.x > 9;
      });
      mob.reparent(stage.level);
      stage.call("A", "teleport", at(3, 0, 0));
      yield* stage.until("it hits the first again", 15, () =>
        stage.signals("A", "attacked").some(({ args }) => args[0] === "Player"),
      );
    },
  ),

  inEngine(
    "a saver whose world has no mobs leaves the other world alone, and fetches its own back",
    function* (stage) {
      const inner = yield* twoWorlds(stage);
      const saver = inner.get_node("Saver");
      yield* stage.wait(0.2);
      const save = saver.call("save_world");
      inner.get_node("B").reparent(stage.level);
      stage.call("A", "hurt", 3);
      check(saver.call("load_world", save), "the save was refused");
      checkEqual([stage.call("A", "get_health"), inner.has_node("B")], [17, true], "afterwards");
    },
  ),

  inEngine("a head and a model keep the turn that they were authored with", function* (stage) {
    const level = new Level().floor(30).mob("Mob", "bat", [0, 1, 0], {
      model: raw('NodePath("Turned")'),
      head: raw('NodePath("Turned/Skull")'),
    });
    const turned = { transform: raw("Transform3D(-1, 0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0)") };
    level.node("Turned", "Node3D", "Mob", turned).node("Skull", "Node3D", "Mob/Turned", {});
    yield* stage.load(level);
    // Such a model has its nose along its own +Z.
    const nose = (name) => stage.node(name).global_transform.basis.z;
    stage.call("Mob", "move_to", at(0, 9, -9));
    stage.call("Mob", "watch", at(-30, 40, -30));
    yield* stage.wait(1);
    check(nose("Turned").z < -0.5 && nose("Turned").y > 0.2, "the model does not climb nose first");
    check(
      nose("Skull").x < -0.2 && nose("Skull").y > nose("Turned").y,
      "the head does not look up and left",
    );
    const [mob, model] = [stage.node("Mob"), stage.node("Turned")];
    mob.reparent(stage.node("Region"));
    checkBetween(model.transform.basis.z.z, -1.001, -0.999, "its rest");
  }),

  ...[{}, { fullCount: 1 }, ...ONLY_TIER.slice(1)].map((settings, index) =>
    withBudget(
      `a mob takes in a nudge, a turn, a mask and a push, ${["alone", "while it coasts", "at reduced detail", "at minimal detail"][index]}`,
      settings,
      function* (stage, load) {
        const level = new Level().floor().player([0, 0, 3]).mob("Mob", "blank", [0, 0, 0]);
        yield* load(level.mob("Other", "blank", [9, 0, 9]));
        yield* stage.wait(1.5);
        const [mob, agent] = [stage.node("Mob"), stage.agent("Mob")];
        stage.place("Mob", at(0.3, stage.position("Mob").y, 0));
        yield* stage.until("it knows its place", 0.4, () => agent.position.x > 0.29);
        mob.rotation = stage.toEngine(at(0, 1, 0));
        yield* stage.until("it knows its yaw", 0.4, () => Math.abs(agent.yaw - 1) < 1e-3);
        mob.collision_mask = 0x80000001;
        yield* stage.until("it knows its mask", 0.4, () => agent.body.collisionMask === 0x80000001);
        mob.velocity = stage.toEngine(at(5, 0, 0));
        yield* stage.until("it is pushed", 1, () => stage.position("Mob").x > 0.8);
      },
      ENGINE,
    ),
  ),
];
