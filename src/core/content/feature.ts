import type { Feature } from "../kernel/feature";
import { CreatureBrain } from "./creature/creature_brain";
import { SpecialAbility } from "./creature/special_ability";
import { ZombieAi } from "./zombie_ai";

export const content: Feature = { resources: { ZombieAi, CreatureBrain, SpecialAbility } };
