import type { Feature } from "../feature";

export const debuggerTab: Feature = { scripts: {}, install: () => () => {} };
