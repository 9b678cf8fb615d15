import type { Entity } from "../../core/base/entity";
import { copy, type ReadonlyVec3, type Vec3 } from "../../core/base/math/vec3";
import * as save from "../../core/base/schema";
import { Prop } from "../../core/services/prop";
import type { SaveHost } from "../../core/tooling/saving/node_matching";
import { SceneError } from "../format/parse";
import type { SceneNode } from "../scene/scene_objects";
import type { SandboxWorld } from "./sandbox_world";

interface Outsider {
  readonly node: Entity | null;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly yaw: number;
  readonly lastSeen: Vec3;
}

const outsiderEntries = {
  node: save.bystander,
  position: save.point,
  velocity: save.velocity,
  yaw: save.real,
  lastSeen: save.point,
};
const outsiders = save.listOf(
  save.fields<Outsider>(outsiderEntries, { required: Object.keys(outsiderEntries) }),
);

/** Adds and removes nodes for a world's save. With no game to do so, it also keeps the time and the players. */
export class SandboxSaves implements SaveHost {
  readonly extras = save.fields<SaveHost>({
    time: save.computed(
      save.duration,
      () => this.clock.time,
      (_, time) => (this.clock.time = time),
    ),
    outsiders: save.computed(
      outsiders,
      () =>
        [...this.world.lastSeen].map(([node, lastSeen]) => {
          const { position, velocity, yaw } = node;
          return { node, position, velocity, yaw, lastSeen };
        }),
      (_, saved) => saved.forEach((outsider) => this.putBack(outsider)),
    ),
  });

  constructor(
    private readonly world: SandboxWorld,
    private readonly clock: { time: number },
  ) {}

  get level(): SaveHost["level"] {
    const { root } = this.world;
    return { scene: root.sceneFile, node: root.path };
  }

  originOf(entity: Entity): string {
    const node = this.world.nodeOf(entity);
    return node !== undefined && this.world.placed.has(node) ? node.path : "";
  }

  departed(): string[] {
    return this.departedNodes().map(({ path }) => path);
  }

  sceneOf(entity: Entity): string {
    return this.world.nodeOf(entity)?.sceneFile ?? "";
  }

  isDoomed(entity: Entity): boolean {
    return entity instanceof Prop && entity.dead;
  }

  spawn(scene: string, key: string, position: ReadonlyVec3, yaw: number): Entity | null {
    const { world } = this;
    const cut = key.lastIndexOf("/");
    const parent = world.nodeAt(key.slice(0, cut));
    if (parent === undefined || scene === "") return null;
    try {
      const entity = world.entityOf(world.spawn(scene, position, key.slice(cut + 1), parent));
      return Object.assign(entity, { yaw });
    } catch (error) {
      if (error instanceof SceneError) return null;
      throw error;
    }
  }

  revive(origin: string): Entity | null {
    const { world } = this;
    const node = this.departedNodes().find(({ path }) => path === origin);
    if (node?.parent === undefined || node.parent === null || !this.isInTree(node.parent))
      return null;
    node.parent.add(node);
    world.enter(node);
    const entity = world.entityOf(node);
    world.navigationIsChanging ||= entity.blocksRays;
    return entity;
  }

  discard(entity: Entity): void {
    this.world.remove(entity);
  }

  finishMatching(): void {
    if (this.world.navigationIsChanging) this.world.bake();
  }

  private departedNodes(): SceneNode[] {
    return [...this.world.placed].filter(
      (node) => !this.isInTree(node) && node.owner !== null && this.isInTree(node.owner),
    );
  }

  private isInTree(node: SceneNode): boolean {
    const { parent } = node;
    return parent === null
      ? node === this.world.root
      : parent.nodes.includes(node) && this.isInTree(parent);
  }

  private putBack({ node, position, velocity, yaw, lastSeen }: Outsider): void {
    if (node === null || !this.world.lastSeen.has(node)) return;
    copy(node.position, position);
    copy(node.velocity, velocity);
    node.yaw = yaw;
    this.world.lastSeen.set(node, lastSeen);
    this.world.placeBody(node);
  }
}
