import fc from "fast-check";
import { expect, test } from "vitest";
import { cameraAt, frameOf } from "./frame.js";
import { assemble, conditions, open, runs, sceneries, VIEWPOINTS } from "./programs.js";

const draws = ({ faces }, { file, offset }) => faces.some((face) => face.file === file && face.offset === offset);

test("why says shown exactly when the object draws, and it draws in the view that why offers", async () => {
  const seen = new Set();
  const agrees = async (tree, viewpoint, conditions) => {
    const { bytes, source } = assemble(tree);
    const camera = cameraAt(viewpoint);
    const frame = await frameOf(bytes, camera, conditions);
    for (const answer of await (await open(bytes)).why(camera, "f0.bgl", { conditions })) {
      const { offset, shown, reasons, showsFrom, showsWith } = answer;
      const place = `f0.bgl at ${offset} of\n${source}`;
      expect([shown, reasons.length === 0], place).toEqual(Array(2).fill(draws(frame, answer)));
      seen.add(shown ? "shown" : showsFrom ? "elsewhere" : "never");
      if (!showsFrom) continue;
      expect(draws(await frameOf(bytes, showsFrom, { ...conditions, ...showsWith }), answer), place).toBe(true);
    }
  };
  const trees = sceneries();
  await fc.assert(fc.asyncProperty(trees, fc.constantFrom(...VIEWPOINTS), conditions, agrees), runs(100));
  expect(seen).toEqual(new Set(["shown", "elsewhere", "never"]));
});
