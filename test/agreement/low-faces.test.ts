// What is level and near the ground is painted with it. A kerb or a wheel is as low, and must keep its shape.
import { describe, expect, test } from "vitest";
import { cross, subtract } from "../../src/math/vector.js";
import { objectsIn } from "../asm/scasm/support.js";
import { readGlb } from "../export/gltf-reader.js";
import { area, file, GREEN, RED } from "../machine/scenery.js";
import { open } from "./programs.js";

const PLACE = "RefPoint( rel : 0.01 N47 E8 )";
/** The corners of each face run counter-clockwise, as seen from outside. */
const WALLS = [
  [0, 1, 5, 4],
  [1, 2, 6, 5],
  [2, 3, 7, 6],
  [3, 0, 4, 7],
];
const TOP = [4, 5, 6, 7];

/** Those of a box 2 m square, in centimetres. */
const cornersOf = (height) =>
  [0, height].flatMap((y) => [`-100 ${y} -100`, `100 ${y} -100`, `100 ${y} 100`, `-100 ${y} 100`]);

const polygons = (height, faces = [...WALLS, TOP]) => `Points( 0 ${cornersOf(height).join(" ")} )
  SurfaceColor( ${RED} )\n${faces.map((face) => `Poly( a ${face.join(" ")} )`).join("\n")}`;

const triangles = (height) => `VertexList( 0 ${cornersOf(height).join(" 0 1 0 0 0 ")} 0 1 0 0 0 )
  DrawTriList( 0 ${[...WALLS, TOP].map(([a, b, c, d]) => `${a} ${b} ${c} ${a} ${c} ${d}`).join(" ")} )`;

function modelOf(code) {
  const bytes = file(area(`SetScale( : 0 0 0.01 )\n${code}`));
  const [{ codeOffset, end }] = objectsIn(bytes);
  const chunk = (tag, content) =>
    Buffer.concat([Buffer.from(tag), Buffer.from(Uint32Array.of(content.length).buffer), content]);
  return chunk("RIFF", Buffer.concat([Buffer.from("MDL8"), chunk("BGL ", bytes.subarray(codeOffset, end))]));
}

const queued = (call, code) => file(area(`${call}\nJump( : )\n:it\n${PLACE}\n${code}\nReturn`));
const HOLDERS = {
  "the list": (code) => ({ "a.bgl": file(area(`${PLACE}\n${code}`)) }),
  "a category": (code) => ({ "a.bgl": queued("LayerCall( :it 8 )", code) }),
  radsort: (code) => ({ "a.bgl": queued("PerspectiveCall( :it )", code) }),
  "a library": (code) => ({
    "a.bgl": file(`ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\nSetScale( : 0 0 0.01 )\n${code}\nReturn\nEndObj`),
  }),
  "a model": (code) => ({ "a.mdl": modelOf(code) }),
};

/** The square metres of the upright faces, and the top of each other triangle. */
async function exported(files) {
  const { nodes, elementsOf } = readGlb((await (await open(files)).export("gltf")).files.get("scenery.glb"));
  const shape = { uprightArea: 0, levels: [] };
  for (const { corners } of nodes.flatMap(elementsOf)) {
    const [x, y, z] = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    if (Math.abs(y) > Math.hypot(x, z)) shape.levels.push(Math.max(...corners.map((corner) => corner[1])));
    else shape.uprightArea += Math.hypot(x, z) / 2;
  }
  return shape;
}

describe.each(Object.keys(HOLDERS))("a low box in %s", (holder) => {
  test.each([
    [4, polygons],
    [25, polygons],
    [4, triangles],
    [25, triangles],
  ])("keeps its walls and its top at %d cm, case %#", async (height, draw) => {
    const { uprightArea, levels } = await exported(HOLDERS[holder](draw(height)));
    expect(uprightArea).toBeCloseTo(8 * (height / 100), 3);
    expect(levels).toEqual([expect.closeTo(height / 100, 3), expect.closeTo(height / 100, 3)]);
  });
});

test("a marking on a kerb's top lies just over it", async () => {
  const marking = `SurfaceColor( ${GREEN} )\nPoly( a 4 7 6 )`;
  const { levels } = await exported(HOLDERS["the list"](`${polygons(25)}\n${marking}`));
  expect(levels.map((metres) => Math.round(100 * metres)).sort()).toEqual([25, 25, 27]);
});

test("a layer that its author raised a little, with no walls, is still ground", async () => {
  const levelsAt = async (height) => (await exported(HOLDERS["the list"](polygons(height, [TOP])))).levels;
  expect(await levelsAt(25)).toEqual(await levelsAt(1));
});

test("it is ground beside a floor of the same height too", async () => {
  const floor = `PerspectiveCall( :it )\nJump( :layer )\n:it\n${PLACE}\n${polygons(25, [TOP])}\nReturn`;
  const { levels } = await exported({ "a.bgl": file(area(`${floor}\n:layer\n${PLACE}\n${polygons(25, [TOP])}`)) });
  expect(levels.map((metres) => metres > 0.24).sort()).toEqual([false, false, true, true]);
});

test.each([
  ["Poly( m 0 -32767 0 0  0 1 2 3 )", 5],
  ["DrawTriList( 0  0 2 1  0 3 2 )", 5],
  ["Poly( m 0 32767 0 0  0 1 2 3 )", 0],
  ["DrawTriList( 0  0 1 2  0 2 3 )", 0],
])("in a category, a face 5 m up is a ceiling if it looks down, and otherwise ground: %s", async (face, metres) => {
  const corners = `Points( 0 ${cornersOf(0).join(" ")} )\nVertexList( 0 ${cornersOf(0).join(" 0 1 0 0 0 ")} 0 1 0 0 0 )`;
  const code = `RefPoint( rel : 0.01 N47 E8 E= 5 )\n${corners}\n${face}`;
  const { levels } = await exported(HOLDERS["a category"](code));
  expect(levels.map(Math.round)).toEqual([metres, metres]);
});

test("a low ramp keeps its slope", async () => {
  const { levels } = await exported(HOLDERS["the list"](polygons(25, [[7, 6, 1, 0]])));
  expect(Math.max(...levels)).toBeCloseTo(0.25, 3);
});

test("a model's belly keeps its height", async () => {
  const { levels } = await exported(HOLDERS["a model"](polygons(25, [TOP])));
  expect(levels).toEqual([expect.closeTo(0.25, 3), expect.closeTo(0.25, 3)]);
});
