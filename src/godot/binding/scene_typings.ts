import { GArray, GDictionary } from "godot";

/** From GodotJS's `DescriptorType`. */
const ENGINE_CLASS = 0;
const OBJECT_LITERAL = 3;

/**
 * Has GodotJS type one of our nodes as its engine class, in the TypeScript that it writes for a saved
 * scene. It would use the global name, and `0Mob` is a syntax error that stops the project's build.
 * @internal
 */
export function typeOfNode(request: GDictionary, engineClass: string): GDictionary {
  const typeArguments = new GArray<GDictionary>();
  typeArguments.push_back(
    dictionaryOf({ type: OBJECT_LITERAL, properties: request.get("children") }),
  );
  return dictionaryOf({ type: ENGINE_CLASS, name: engineClass, arguments: typeArguments });
}

function dictionaryOf(entries: Readonly<Record<string, unknown>>): GDictionary {
  const dictionary = new GDictionary();
  for (const [key, value] of Object.entries(entries)) dictionary.set(key, value);
  return dictionary;
}
