import { Callable, EditorDebuggerPlugin, EditorPlugin, type GArray } from "godot";
import { CAPTURE, HELLO, REPORT, type Report } from "../../core/tooling/debug/protocol";
import { native } from "../../godot/binding/script";
import { decode } from "../../godot/debug/messages";
import { GameLink } from "./game_link";
import { DebuggerTab } from "./tab";

/** Gives each debugger session a tab, and passes it what its game reports. */
export class DebuggerPlugin extends native(EditorDebuggerPlugin) {
  declare private links?: GameLink[];

  _setup_session(id: number): void {
    const link = new GameLink(this.get_session(id));
    (this.links ??= [])[id] = link;
    link.show(new DebuggerTab(link).root);
  }

  _has_capture(prefix: string): boolean {
    return prefix === CAPTURE;
  }

  _capture(message: string, data: GArray<string>, id: number): boolean {
    const link = this.links?.[id];
    if (message === `${CAPTURE}:${HELLO}`) link?.greet();
    else if (message === `${CAPTURE}:${REPORT}`) link?.receive(decode<Report>(data));
    else return false;
    return true;
  }

  /** The tabs go at once. It stays until the games are silent, or the editor would warn of their last reports. */
  retire(): void {
    const links = this.links ?? [];
    let talking = links.length + 1;
    let isImmediate = true;
    const leave = (): void => {
      // The addon's own plugin may have been freed by now, and any will do.
      const remover = new EditorPlugin();
      remover.remove_debugger_plugin(this);
      remover.free();
      this.links = [];
    };
    const noteSilence = (): void => {
      if (--talking > 0) return;
      // The editor may be in the middle of its list of plugins.
      if (isImmediate) leave();
      else Callable.create(leave).call_deferred();
    };
    for (const link of links) link.close(noteSilence);
    noteSilence();
    isImmediate = false;
  }
}
