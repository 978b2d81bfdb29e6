// Reads [{system, command}] and writes what BCDice makes of each: its text, verdict and dice.
const { DynamicLoader } = require("bcdice");

async function main() {
  const loader = new DynamicLoader();
  const results = [];
  for (const { system, command } of JSON.parse(require("node:fs").readFileSync(0, "utf8"))) {
    const result = (await loader.dynamicLoad(system)).eval(command);
    results.push(
      result && {
        text: result.text,
        success: result.success,
        critical: result.critical,
        fumble: result.fumble,
        faces: result.rands.map(([face]) => face),
      },
    );
  }
  process.stdout.write(JSON.stringify(results));
}

main();
