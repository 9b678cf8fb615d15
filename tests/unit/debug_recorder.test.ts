import { afterEach, describe, expect, test, vi } from "vitest";
import { Status } from "../../src/core";
import { Note } from "../../src/core/kernel/behavior/note";
import { frameAt, History, MOST_CHARACTERS, spansOf } from "../../src/core/tooling/debug/history";
import { DETACH } from "../../src/core/tooling/debug/protocol";
import { OTHERS_PER_REPORT, Recorder } from "../../src/core/tooling/debug/recorder";
import { takeSnapshot } from "../../src/core/tooling/debug/snapshot";
import { TICK } from "../../src/core/base/clock";
import { Rig } from "../support/rig";

const RECORD = { ...DETACH, recording: true, chosen: 1 };

class Session extends Rig {
  reports = [];
  history = new History();
  recorder = new Recorder(this.sim, (report) => {
    this.reports.push(report);
    this.history.add(report);
  });

  /** Returns how often the game would have paused. */
  run(seconds) {
    let pauses = 0;
    for (let left = Math.round(seconds / TICK); left > 0; left--) {
      this.tick();
      pauses += Number(this.recorder.step(TICK));
    }
    return pauses;
  }
}

afterEach(() => vi.restoreAllMocks());

test("detached, it formats no text and sends nothing", () => {
  const session = new Session();
  session.goal(1, "Blink", { status: Status.Success });
  const spies = [
    vi.spyOn(Note.prototype, "toString"),
    vi.spyOn(Number.prototype, "toFixed"),
    vi.spyOn(JSON, "stringify"),
  ];
  const workIn = (seconds) => {
    for (const spy of spies) spy.mockClear();
    session.reports.length = 0;
    session.run(seconds);
    return [session.reports.length, ...spies.map((spy) => spy.mock.calls.length)];
  };
  expect(workIn(3)).toEqual([0, 0, 0, 0]);
  session.recorder.obey(RECORD);
  expect(workIn(3)).not.toContain(0);
  session.recorder.obey(DETACH);
  expect(workIn(3)).toEqual([0, 0, 0, 0]);
  expect(session.sim.listeners).toEqual([]);
});

test("in a crowd a report holds only a few mobs, and each gets its turn", () => {
  const session = new Session();
  for (let i = 0; i < 200; i++) session.addMob(`Mob${i}`);
  session.recorder.obey(RECORD);
  session.run(10);
  const sizes = session.reports.map(({ frames }) => frames.length);
  expect(Math.max(...sizes)).toBe(OTHERS_PER_REPORT + 1);
  expect([...session.history.mobs.values()].filter(({ frames }) => !frames.length)).toEqual([]);
});

describe("pausing", () => {
  const pauseOn = ["GoalSelector/Graze"];

  test("happens once for each start, and not for a run already under way", () => {
    const session = new Session();
    const graze = session.goal(1, "Graze");
    session.run(1);
    session.recorder.obey({ ...RECORD, pauseOn });
    expect(session.run(1)).toBe(0);
    graze.usable = false;
    expect(session.run(1)).toBe(0);
    graze.usable = true;
    expect(session.run(1)).toBe(1);
    expect(session.reports.flatMap(({ pause }) => pause ?? [])).toEqual([
      { mob: 1, behavior: "Graze" },
    ]);
  });

  test("catches a behaviour that starts and ends within a tick", () => {
    const session = new Session();
    session.goal(1, "Graze", { status: Status.Success });
    session.recorder.obey({ ...RECORD, pauseOn });
    expect(session.run(0.1)).toBe(1);
  });

  test.each([
    [false, 0],
    [true, 1],
  ])("with anyMob %s, another mob's start pauses %i times", (anyMob, pauses) => {
    const session = new Session();
    session.addMob("Other");
    session.goal(1, "Graze");
    session.recorder.obey({ ...RECORD, chosen: 2, pauseOn, anyMob });
    expect(session.run(1)).toBe(pauses);
  });
});

describe("history", () => {
  test("holds the last minute and no more", () => {
    const session = new Session();
    session.recorder.obey(RECORD);
    session.run(300);
    const { frames } = session.history.mobs.get(1);
    expect(frames[0].time).toBeCloseTo(240, 0);
    expect(frames.length).toBeLessThan(610);
  });

  test("keeps a mob that has gone until its frames run out", () => {
    const session = new Session();
    const other = session.addMob("Other");
    session.recorder.obey(RECORD);
    session.run(5);
    session.sim.remove(other);
    session.run(30);
    expect(session.history.mobs.get(2)).toMatchObject({ name: "Other", present: false });
    session.run(31);
    expect([...session.history.mobs.keys()]).toEqual([1]);
  });

  test("is bounded in size too", () => {
    const history = new History();
    const frame = { mob: 1, time: 1, activity: "", snapshot: "x".repeat(MOST_CHARACTERS / 10) };
    history.add({ time: 1, roster: [[1, "Cow"]], frames: Array(50).fill(frame) });
    expect(history.mobs.get(1).frames).toHaveLength(10);
  });

  test("tells what a mob did when, even one that was not chosen", () => {
    const session = new Session();
    const graze = session.goal(1, "Graze", { usable: false });
    session.recorder.obey({ ...RECORD, chosen: null });
    for (const usable of [false, true, false]) {
      graze.usable = usable;
      session.run(2.5);
    }
    const cow = session.history.mobs.get(1);
    const spans = spansOf(cow, session.history.now);
    expect(spans.map(({ activity }) => activity)).toEqual(["", "Graze", ""]);
    expect(spans[1].from).toBeCloseTo(2.6, 1);
    expect(JSON.parse(frameAt(cow, 4).snapshot).behaviors[1].status).toBe("running");
  });
});

test("a huge or circular blackboard value is cut short", () => {
  const { mob } = new Rig();
  const loop = { name: "x".repeat(10_000), items: Array(10_000).fill(1) };
  mob.blackboard.set("loop", Object.assign(loop, { self: loop }));
  expect(JSON.stringify(takeSnapshot(mob)).length).toBeLessThan(2000);
});
