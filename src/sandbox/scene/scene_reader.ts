import { vec3 } from "../../core/math/vec3";
import { Construct, parseSections, SceneError, type Section, type Value } from "../format/parse";
import type { Project } from "../format/project";
import { SceneNode, SceneResource } from "./scene_objects";
import { Script, type Scripts } from "./scripts";

const MOST_NODES = 100_000;
const DEEPEST_TREE = 200;

/** One file, with the resources that it declares. */
interface Document {
  readonly path: string;
  readonly sections: readonly Section[];
  readonly external: Map<string, Section>;
  readonly internal: Map<string, SceneResource>;
}

/** Reads .tscn and .tres files into trees, as Godot would instantiate them. */
export class SceneReader {
  private readonly documents = new Map<string, Document>();
  private readonly resources = new Map<string, SceneResource>();
  private readonly reading: string[] = [];
  private nodeCount = 0;

  constructor(
    private readonly project: Project,
    private readonly scripts: Scripts,
  ) {}

  instantiate(path: string): SceneNode {
    if (this.reading.length === 0) this.nodeCount = 0;
    return this.within(path, () => {
      const document = this.document(path, "gd_scene");
      const [first, ...rest] = document.sections.filter(({ tag }) => tag === "node");
      if (first === undefined) throw new SceneError(`${path} has no nodes.`);
      const root = this.makeNode(first, document);
      root.sceneFile = path;

      this.configure(root, first, document);
      for (const section of rest)
        this.configure(this.placeNode(root, section, document), section, document);
      return root;
    });
  }

  /** Reads a .tres. */
  resource(path: string): SceneResource {
    return this.load(path) as SceneResource;
  }

  private placeNode(root: SceneNode, section: Section, document: Document): SceneNode {
    const { attributes } = section;
    const parentPath = text(attributes.get("parent"));
    const parent = root.find(parentPath);
    const name = text(attributes.get("name"));
    const problem = (what: string): SceneError =>
      new SceneError(`${document.path}:${section.line}: ${what}.`);
    if (parent === undefined)
      throw problem(`the parent of ${name}, "${parentPath}", does not exist`);
    if (parent.path.split("/").length > DEEPEST_TREE)
      throw problem(`nodes nest over ${DEEPEST_TREE} deep`);
    if (
      !attributes.has("type") &&
      !attributes.has("instance") &&
      !attributes.has("instance_placeholder")
    ) {
      const inherited = parent.find(name);
      if (inherited === undefined)
        throw problem(
          `${name} is gone from the scene that it came from; save this scene again from Godot`,
        );
      return inherited;
    }
    const node = this.makeNode(section, document);
    node.owner = root;
    parent.add(node, attributes.has("index") ? Number(attributes.get("index")) : undefined);
    return node;
  }

  private makeNode(section: Section, document: Document): SceneNode {
    if (++this.nodeCount > MOST_NODES)
      throw new SceneError(`${document.path} has over ${MOST_NODES} nodes.`);
    const { attributes } = section;
    const name = text(attributes.get("name"));
    const instance = attributes.get("instance");
    if (!(instance instanceof Construct)) {
      return new SceneNode(text(attributes.get("type")) || "InstancePlaceholder", name);
    }
    const path = this.externalPath(instance, document, section.line);
    const node = isScene(path) ? this.instantiate(path) : new SceneNode("ImportedScene", name);
    node.nodeName = name;
    return node;
  }

  private configure(node: SceneNode, section: Section, document: Document): void {
    const groups = section.attributes.get("groups");
    if (Array.isArray(groups)) for (const group of groups) node.groups.add(text(group));
    this.fill(node, section, document);
  }

  private fill(object: SceneResource, section: Section, document: Document): void {
    object.load = (given) => {
      const path = this.project.resolve(
        given,
        document.path,
        given.startsWith("uid://") ? given : undefined,
      );
      return isScene(path) && this.project.has(path) ? (this.load(path) as SceneResource) : null;
    };
    if (object.origin.file === "" || section.properties.has("script"))
      object.origin = { file: document.path, line: section.line };
    for (const [key, { value, line }] of section.properties) {
      if (key.startsWith("metadata/")) continue;
      object.origins.set(key, { file: document.path, line });
      const converted = this.convert(value, document, line);
      if (key === "script") object.script = converted instanceof Script ? converted : null;
      else object.properties.set(key, converted);
    }
  }

  private convert(value: Value, document: Document, line: number): unknown {
    if (Array.isArray(value)) return value.map((item) => this.convert(item, document, line));
    if (!(value instanceof Construct)) return value;
    const numbers = (count: number): number[] => {
      const fits = count === 0 ? value.args.length % 3 === 0 : value.args.length === count;
      if (fits && value.args.every((arg) => typeof arg === "number")) return value.args as number[];
      throw new SceneError(
        `${document.path}:${line}: ${value.name} needs ${count || "a multiple of 3"} numbers.`,
      );
    };
    switch (value.name) {
      case "Vector2":
        return vec3(...numbers(2));
      case "Vector3":
        return vec3(...numbers(3));
      case "PackedVector3Array": {
        const all = numbers(0);
        return Array.from({ length: all.length / 3 }, (_, i) =>
          vec3(...all.slice(i * 3, i * 3 + 3)),
        );
      }
      case "Transform3D": {
        const [a, b, c, d, e, f, g, h, i, x, y, z] = numbers(12);
        return Float64Array.of(a, d, g, 0, b, e, h, 0, c, f, i, 0, x, y, z, 1);
      }
      case "NodePath":
        return text(value.args[0]);
      case "PackedStringArray":
        return value.args;
      case "ExtResource":
        return this.load(this.externalPath(value, document, line));
      case "SubResource": {
        const resource = document.internal.get(text(value.args[0]));
        if (resource === undefined) throw undeclared(value, document, line);
        return resource.className === "GDScript"
          ? new Script(`${document.path}::${resource.id}`)
          : resource;
      }
      default:
        return value;
    }
  }

  private load(path: string): SceneResource | Script {
    if (/\.(ts|js|gd|cs)$/.test(path)) return this.scripts.load(path);
    let resource = this.resources.get(path);
    if (resource !== undefined) return resource;
    resource = new SceneResource(isScene(path) ? "PackedScene" : "ImportedResource", path);
    if (isScene(path)) resource.instantiate = () => this.instantiate(path);
    if (/\.tres$/i.test(path)) {
      const made = resource;
      this.within(path, () => {
        const document = this.document(path, "gd_resource");
        made.className = text(document.sections[1].attributes.get("type"));
        const body = document.sections.find(({ tag }) => tag === "resource");
        if (body !== undefined) this.fill(made, body, document);
      });
    }
    this.resources.set(path, resource);
    return resource;
  }

  private document(path: string, kind: string): Document {
    const known = this.documents.get(path);
    if (known !== undefined) return known;
    const sections = parseSections(this.project.read(path), path);
    if (sections[1]?.tag !== kind) throw new SceneError(`${path} does not begin with [${kind}].`);
    if (sections[1].attributes.get("format") === 2) {
      throw new SceneError(`${path} is from Godot 3. Open and save it in Godot 4.`);
    }
    const document: Document = { path, sections, external: new Map(), internal: new Map() };
    for (const section of sections) {
      const id = text(section.attributes.get("id"));
      if (section.tag === "ext_resource") document.external.set(id, section);
      if (section.tag !== "sub_resource") continue;
      const resource = new SceneResource(text(section.attributes.get("type")), id);
      document.internal.set(id, resource);
      this.fill(resource, section, document);
    }
    this.documents.set(path, document);
    return document;
  }

  private externalPath(reference: Construct, document: Document, line: number): string {
    const declaration = document.external.get(text(reference.args[0]));
    if (declaration === undefined) throw undeclared(reference, document, line);
    const uid = text(declaration.attributes.get("uid")) || undefined;
    const path = this.project.resolve(text(declaration.attributes.get("path")), document.path, uid);
    if (this.project.has(path) || this.scripts.knows(path)) return path;
    const advice = path.includes("addons/mobmind/")
      ? "Run mobmind install."
      : "Fix the reference in Godot.";
    throw new SceneError(`${document.path}:${declaration.line}: ${path} does not exist. ${advice}`);
  }

  private within<Result>(path: string, read: () => Result): Result {
    if (this.reading.includes(path)) {
      throw new SceneError(`${path} contains itself: ${[...this.reading, path].join(" > ")}.`);
    }
    this.reading.push(path);
    try {
      return read();
    } finally {
      this.reading.pop();
    }
  }
}

/** Godot ignores an extension's case. */
export function isScene(path: string): boolean {
  return /\.tscn$/i.test(path);
}

function text(value: Value | undefined): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function undeclared(reference: Construct, document: Document, line: number): SceneError {
  return new SceneError(
    `${document.path}:${line}: ${reference.name}("${text(reference.args[0])}") is not declared above.`,
  );
}
