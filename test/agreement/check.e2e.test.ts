import fc from "fast-check";
import { expect, test } from "vitest";
import { cameraAt, frameOf } from "./frame.js";
import { assemble, conditions, open, runs, sceneries, VIEWPOINTS } from "./programs.js";

/** A run reports a limit wherever it happens to pass it, and `check` these others once for each file. */
const ANYWHERE_IN_FILE = ["endless-loop", "endless-recursion", "unsupported-opcode", "missing-library-object"];

const nameOf = ({ code, file, offset }) =>
  `${code} in ${file}${ANYWHERE_IN_FILE.includes(code) ? "" : ` at ${offset}`}`;

test("check reports every fault that a run meets, and none twice", async () => {
  const met = new Set();
  const agrees = async (tree, views) => {
    const { bytes, source } = assemble(tree);
    const findings = await (await open(bytes)).check();
    const places = findings.map(({ code, file, offset }) => `${code} in ${file} at ${offset}`);
    expect(places, source).toEqual([...new Set(places)]);
    for (const [viewpoint, conditions] of views) {
      const { faults } = await frameOf(bytes, cameraAt(viewpoint), conditions);
      // An object that loops for ever in eight of its cases is not searched further, and `check` says so.
      if (findings.some(({ code }) => code === "too-many-tests")) continue;
      for (const fault of faults) {
        expect(
          findings.flatMap(({ code, places, ...own }) => (places ?? [own]).map((place) => nameOf({ code, ...place }))),
          source,
        ).toContain(nameOf(fault));
        met.add(fault.code);
      }
    }
  };
  const views = fc.array(fc.tuple(fc.constantFrom(...VIEWPOINTS), conditions), { minLength: 2, maxLength: 2 });
  await fc.assert(fc.asyncProperty(sceneries({ faults: true }), views, agrees), runs(100));
  expect(met.size).toBeGreaterThanOrEqual(9);
});
