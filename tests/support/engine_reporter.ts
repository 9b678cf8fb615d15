/** Closes the run with a line on whether the engine tests ran. */
export default class EngineReporter {
  onInit(vitest) {
    this.vitest = vitest;
  }

  onTestRunEnd(modules) {
    const states = (list) =>
      list.flatMap((module) => [...module.children.allTests()].map((test) => test.result().state));
    const count = (list, state) => states(list).filter((other) => other === state).length;
    const inEngine = modules.filter((module) => module.moduleId.includes("/tests/engine/"));
    const { engine } = this.vitest.getRootProject().getProvidedContext();
    console.log(
      `${count(modules, "passed")} passed, ${count(modules, "failed")} failed, ${count(modules, "skipped")} skipped`,
    );
    console.log(
      engine
        ? `Engine tests ran on Godot ${engine.version}: ${count(inEngine, "passed")} passed and ${count(inEngine, "failed")} failed.`
        : `Engine tests did not run: ${count(inEngine, "skipped")} skipped, as no GodotJS was found through GODOT, PATH or the cache.`,
    );
  }
}
