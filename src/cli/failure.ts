export const ExitCode = {
  /** The scene ran, and logged errors, or a check found some. */
  sceneErrors: 1,
  /** A bad argument, or a project, scene or file that is missing or unreadable. */
  badInput: 2,
  /** There is no engine, or it is not GodotJS, or it could not be downloaded. */
  noEngine: 3,
  /** The engine crashed or hung. */
  engineFailed: 4,
} as const;

/** Ends the command with a message for the user, and no stack trace. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number,
  ) {
    super(message);
  }
}
