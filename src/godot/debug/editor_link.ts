import { Callable, EngineDebugger, type GArray } from "godot";
import { CAPTURE, REPORT, REQUEST, type Request } from "../../core/debug/protocol";
import { Recorder } from "../../core/debug/recorder";
import type { Simulation } from "../../core/runtime/simulation";
import { decode, encode } from "./messages";

/** Joins a recorder to Godot's debugger channel. The editor speaks first, as it may have no tab. */
export class EditorLink {
  readonly recorder: Recorder;
  private isOpen = false;

  constructor(simulation: Simulation) {
    this.recorder = new Recorder(simulation, (report) =>
      EngineDebugger.send_message(`${CAPTURE}:${REPORT}`, encode(report)),
    );
  }

  open(): void {
    if (this.isOpen || !EngineDebugger.is_active()) return;
    this.isOpen = true;
    const receive = (message: string, data: GArray<string>): boolean => {
      if (message === REQUEST) this.recorder.obey(decode<Request>(data));
      return message === REQUEST;
    };
    EngineDebugger.register_message_capture(CAPTURE, Callable.create(receive));
  }

  close(): void {
    if (this.isOpen) EngineDebugger.unregister_message_capture(CAPTURE);
    this.isOpen = false;
  }

  step(seconds: number): void {
    // A break, unlike SceneTree.paused, is one that the game cannot tell from running on.
    if (this.isOpen && this.recorder.step(seconds)) EngineDebugger.debug(true, false);
  }
}
