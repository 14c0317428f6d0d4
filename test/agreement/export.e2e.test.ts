import fc from "fast-check";
import { expect, test } from "vitest";
import { readGlb } from "../export/gltf-reader.js";
import { cameraAt, frameOf } from "./frame.js";
import { assemble, conditions, open, runs, sceneries, VIEWPOINTS } from "./programs.js";

// An export takes one value for each variable. Where that depends on the viewer or on the order of a frame, it is
// enough that the report names the value which was taken.
test.each([
  ["steady flags", true],
  ["any flags", false],
])("export holds every face that some viewpoint shows, or reports it: %s", async (_, steadyFlags) => {
  let held = 0;
  const agrees = async (tree, conditions) => {
    const { bytes, source } = assemble(tree);
    const { files, report } = await (await open(bytes)).export("gltf", { conditions });
    const { nodes, elementsOf } = readGlb(files.get("scenery.glb"));
    const topOf = ({ corners }) => Math.round(Math.max(...corners.map(([, y]) => y)));
    const tops = new Set(nodes.flatMap(elementsOf).map(topOf));
    // To say that an object draws nothing is no account of a face that it does draw.
    const losses = report.lost.filter(({ code }) => code !== "draws-nothing");
    const namesFlag =
      !steadyFlags && report.assumed.some(({ code, message }) => code === "variable" && /0x31[246]/.test(message));
    for (const viewpoint of VIEWPOINTS) {
      for (const { file, offset, top } of (await frameOf(bytes, cameraAt(viewpoint), conditions)).faces) {
        const isReported = losses.some((note) => note.file === file && note.offset === offset);
        const face = `the face ${top} m high of ${file} at ${offset}, seen from ${viewpoint}, of\n${source}`;
        expect(tops.has(top) || isReported || namesFlag, face).toBe(true);
        if (tops.has(top)) held++;
      }
    }
  };
  await fc.assert(fc.asyncProperty(sceneries({ steadyFlags }), conditions, agrees), runs(100));
  expect(held).toBeGreaterThan(50);
});
