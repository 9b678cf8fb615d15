// Input past these is refused. docs/testing.md states them to users.

export const LONGEST_FILE = 64 * 1024 * 1024;
/** Arrays and dictionaries within one another. */
export const DEEPEST_VALUE = 64;
/** Scenes and resources that instance, inherit or load one another. */
export const DEEPEST_FILES = 64;
export const DEEPEST_TREE = 200;
/** In one scene, with its instances expanded. */
export const MOST_NODES = 100_000;
/** Headings, properties and groups, counted again for each instance. In one file, lists within values too. */
export const MOST_ENTRIES = 2_000_000;
/** In the colliders of a level, counted again for each instance. */
export const MOST_TRIANGLES = 4_000_000;
/** In one CSG tree. */
export const MOST_CSG_PIECES = 20_000;
/** An extruded polygon with more is left out. */
export const MOST_OUTLINE_POINTS = 500;
