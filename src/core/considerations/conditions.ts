// Each consideration exported from here becomes a resource.
export * from "./body_conditions";
export * from "./mind_conditions";
export * from "./route_conditions";
export * from "./target_conditions";
export * from "./weapon_conditions";
export * from "./pickup_conditions";
export * from "./tactical_conditions";
export * from "./utility_considerations";
