import { attacks } from "./attacks";
import { awarenessScenarios } from "./awareness";
import { guards } from "./guards";
import { blocked } from "./blocked";
import { bodies } from "./bodies";
import { breaching } from "./breaching";
import { considerations } from "./considerations";
import { controllers } from "./controller";
import { raider } from "./raider";
import { contract } from "./contract";
import { courses } from "./courses";
import { creatures } from "./creatures";
import { ownScripts } from "./own_scripts";
import { soldiers } from "./soldiers";
import { spots } from "./spots";
import { squads } from "./squads";
import { formations } from "./formations";
import { states } from "./states";
import { trees } from "./trees";
import { blackboards } from "./blackboards";
import { leaves } from "./leaves";
import { detail } from "./detail";
import { hordes } from "./hordes";
import { realGames } from "./real_games";
import { senses } from "./senses";
import { crowds } from "./crowds";
import { doors } from "./doors";
import { earshot } from "./earshot";
import { fairness } from "./fairness";
import { faults } from "./faults";
import { goals } from "./goals";
import { hazards } from "./hazards";
import { chaos } from "./chaos";
import { memory } from "./memory";
import { ownMovers } from "./own_movers";
import { patrols } from "./patrols";
import { pausing } from "./pausing";
import { pooling } from "./pooling";
import { relocation } from "./relocation";
import { nodeApi } from "./node_api";
import { routes } from "./routes";
import { sameOutcomes } from "./same_outcome";
import { strides } from "./strides";
import { saving } from "./saving";
import { waterAndAir } from "./water_and_air";
import { zombie } from "./zombie";

/** Long runs that physics has no bearing on, so one engine is enough. */
export const soaks = { chaos, memory };

export const suites = {
  contract,
  routes,
  crowds,
  hazards,
  doors,
  goals,
  patrols,
  blocked,
  zombie,
  waterAndAir,
  controllers,
  considerations,
  attacks,
  breaching,
  raider,
  senses,
  awareness: awarenessScenarios,
  guards,
  fairness,
  earshot,
  creatures,
  trees,
  states,
  leaves,
  blackboards,
  soldiers,
  spots,
  squads,
  formations,
  ownScripts,
  detail,
  sameOutcomes,
  strides,
  courses,
  hordes,
  realGames,
  pooling,
  relocation,
  pausing,
  ownMovers,
  saving,
  faults,
  nodeApi,
  bodies,
};
