// What a class uses to declare how it is saved.
export * from "./plain_data";
export * from "./references";
export * from "./shape";
export * from "./values";
