import { readFileSync } from "node:fs";
import type { Recording } from "./record";

/** One HTML file that needs nothing else. */
export function replayPage(recordings: readonly Recording[]): string {
  const asset = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
  // With "<" escaped, no name can close the script element.
  const data = JSON.stringify(recordings).replaceAll("<", "\\u003c");
  const scripts =
    `<script id="recordings" type="application/json">${data}</script>\n` +
    `<script type="module">\n${asset("replay_viewer.js")}</script>`;
  return asset("replay_page.html").replace("<!-- scripts -->", () => scripts);
}
