import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { engineTest, problemsIn, runEngine } from "../support/engine";
import { file, Level } from "../support/level";
import { makeProject } from "../support/projects";

function makeGame() {
  const arena = new Level()
    .floor(40)
    .player([0, 0, -6])
    .mob("Zombie", "zombie", [0, 0, 0])
    .mob("Loner", "blank", [8, 0, 4])
    .mob("Bystander", "blank", [15, 0, 13], { max_health: 100 })
    .mob("Horde", "horde", [0, 0, 0], { max_mobs: 0, speed: 1 })
    .box([15, 0.5, 15], [1, 1, 1], { name: "Barrel", script: "Explosive", baked: false });
  const main = new Level({ navmesh: null }).node("Peer", "Node", ".", {
    script: file("res://peer.gd"),
  });
  const project = makeProject({
    "arena.tscn": String(arena),
    "main.tscn": String(main),
    "peer.gd": readFileSync("tests/fixtures/multiplayer/peer.gd", "utf8"),
    "port.txt": "",
  });
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  return project;
}

async function play(project, role) {
  const args = ["--max-fps", "60", "--quit-after", "7200", "res://main.tscn", "--", role];
  const { code, output } = await runEngine(project, args);
  expect([code, problemsIn(output)], output).toEqual([0, []]);
  expect(output).toContain("@@seen");
  return JSON.parse(/^@@seen (.*)$/m.exec(output)[1]);
}

engineTest("over ENet, only the peer with authority thinks and moves", async () => {
  const project = makeGame();
  const [server, client] = await Promise.all([play(project, "server"), play(project, "client")]);

  // At first the server has it all. The client's zombie follows, and what is not synchronized stands.
  expect(server.led.zombie_z).toBeLessThan(-4);
  expect(server.led.loner_z).toBeLessThan(1);
  expect(server.led.horde_z).toBeLessThan(7.5);
  expect(client.followed).toMatchObject({ loner_z: 4, horde_z: 8, started: 0, activity: [] });
  expect(client.followed.zombie_z).toBeLessThan(-4);
  expect(client.followed.explanation).toContain("another peer has authority");

  // Both see the barrel go, but only the server's does damage.
  expect([server.exploded, client.exploded]).toEqual([1, 1]);
  expect(server.followed.bystander_health).toBeLessThan(100);
  expect(client.led.bystander_health).toBe(100);

  // Then the client takes over the zombie, with its state, and the horde.
  expect(client.led).toMatchObject({ health: 16, loner_z: 4 });
  expect(client.led.horde_z).toBeLessThan(7.5);
  expect(server.followed.zombie_z).toBeLessThan(-7.5);
  expect(server.followed).toMatchObject({ activity: [], horde_z: server.handed_over.horde_z });
  expect(server.stops.at(-1)).toBe("suspended");

  // A client that loses its server takes over only once the game drops the peer.
  expect(client.cut_off.loner_z).toBe(4);
  expect(client.alone.loner_z).toBeLessThanOrEqual(1);
});
