import type { Feature } from "../feature";

export const inspectorAids: Feature = { scripts: {}, install: () => () => {} };
