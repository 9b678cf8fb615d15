import { existsSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { isKindOf } from "../core/declaration/definition";
import { Agent } from "../core/kernel/agent";
import { Project } from "../sandbox/format/project";
import { isScene } from "../sandbox/scene/resource_reader";
import { SceneReader } from "../sandbox/scene/scene_reader";
import { Scripts } from "../sandbox/scene/scripts";
import { ExitCode, Failure } from "./failure";

export function openProject(folder: string | undefined, scene: string | undefined): Project {
  if (folder !== undefined) return new Project(folder);
  return Project.around(
    scene !== undefined && /[\\/]/.test(scene) && !scene.includes("://") ? scene : ".",
  );
}

/** Takes a file, a `res://` or `uid://` path, or a scene's bare name. Returns a `res://` path. */
export function findScene(project: Project, name: string): string {
  const isFileInProject = existsSync(name) && resolve(name).startsWith(project.root + sep);
  const direct = isFileInProject
    ? project.resPathOf(name)
    : project.resolve(name, "res://project.godot");
  if (/\.t?scn$/i.test(direct) && project.has(direct)) return direct;
  const scenes = ownScenes(project);
  const matches = scenes.filter(
    (scene) => basename(scene, ".tscn") === name.replace(/\.tscn$/, ""),
  );
  if (matches.length === 1) return matches[0];
  const problem =
    matches.length === 0
      ? `There is no scene ${name} in ${project.root}. It has: ${scenes.map((scene) => basename(scene, ".tscn")).join(", ") || "none"}.`
      : `Several scenes are named ${name}; give one of: ${matches.join(", ")}.`;
  throw new Failure(problem, ExitCode.badInput);
}

/** The levels: scenes that hold mobs and have ground of their own for them. */
export function findScenesWithMobs(project: Project): string[] {
  const reader = new SceneReader(project, new Scripts(project));
  const levels = ownScenes(project).filter((scene) => {
    const root = reader.instantiate(scene);
    return (
      !isKindOf(root.type, Agent) && root.descendants().some((node) => isKindOf(node.type, Agent))
    );
  });
  if (levels.length > 0) return levels;
  throw new Failure(
    `No scene in ${project.root} has mobs in it. Name the scene to run.`,
    ExitCode.badInput,
  );
}

function ownScenes(project: Project): string[] {
  return project.files().filter((path) => isScene(path) && !path.startsWith("res://addons/"));
}
