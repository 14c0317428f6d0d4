// Cases that the generated programs do not reach.
import { expect, test } from "vitest";
import { DEFAULT_CONDITIONS } from "../../src/base/conditions.js";
import { area, file, HERE, place, RED, slab } from "../machine/scenery.js";
import { cameraAt, frameOf } from "./frame.js";
import { open } from "./programs.js";

const ABOVE = { ...HERE, altitudeMetres: 100 };
const faultsOf = async (bytes) => (await (await open(bytes)).check()).map(({ code, file }) => `${code} ${file}`);
const surface = (code) => `Area16( 47.1 46.9 8.1 7.9 )\n${code}\nEnd16`;

test.each([
  [1, 50],
  [2, 0],
])("scene: with a flag that an object sets to %d, an elevated surface is %d m high", async (value, metres) => {
  const bytes = file(area(`SetVar( 312 ${value} )`), surface("IfVarRange( : 312 1 1 )\nSetElevation( 50 )"));
  expect((await (await open({ "a.bgl": bytes })).scene(ABOVE)).groundMetres).toBe(metres);
});

test("why: a flag counts if a library object sets it, but not if its writer is out of range", async () => {
  const library = file("ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\nSetVar( 312 1 )\nReturn\nEndObj");
  const reader = file(area(`IfVarRange( : 312 1 1 )\n${place()}${slab(RED)}`));
  const isShown = async (writerAt) => {
    const writer = file(area("CallLibObj( 0 1 2 3 4 )", writerAt, 5));
    const scenery = await open({ "lib.bgl": library, "reader.bgl": reader, "writer.bgl": writer });
    return (await scenery.why(ABOVE, "reader.bgl"))[0].shown;
  };
  expect([await isShown("N47 E8"), await isShown("N47.1 E8")]).toEqual([true, false]);
});

test("check: a library object may use its caller's points", async () => {
  const library = file("ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\nPoly( m 0 32767 0 0 0 1 2 )\nReturn\nEndObj");
  const caller = (points) => file(area(`${place()}${points}\nCallLibObj( 0 1 2 3 4 )`));
  expect(await faultsOf({ "lib.bgl": library, "a.bgl": caller(slab(RED)) })).toEqual([]);
  expect(await faultsOf({ "lib.bgl": library, "a.bgl": caller("") })).toEqual(["undefined-point lib.bgl"]);
});

test("check: a loop in a library object is one fault, however many objects call it", async () => {
  const library = file("ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\n:again\nNop\nJump( :again )\nEndObj");
  const callers = file(area("CallLibObj( 0 1 2 3 4 )"), area("Nop\nCallLibObj( 0 1 2 3 4 )"));
  expect(await faultsOf({ "lib.bgl": library, "a.bgl": callers })).toEqual(["endless-loop lib.bgl"]);
});

test("check: the program of a moving object is run", async () => {
  const program = "Pattern( :go TRUCK 4 0 )\nExit\n:go\nSetPos( N47 E8 0 )\nHold( 600 )\nHold( 30583 )\nExit";
  const bytes = file(`Area15( N48 N46 E9 E7 )\n${program}\nEnd15`);
  expect(await faultsOf({ "a.bgl": bytes })).toEqual([]);
  // The second wait becomes an opcode that does not exist.
  bytes[Buffer.from(bytes).indexOf("277777", "hex")] = 0x08;
  expect(await faultsOf({ "a.bgl": bytes })).toEqual(["bad-dynamic-program a.bgl"]);
});

test.each([
  ["endless-loop", ":again\nNop\nJump( :again )", ""],
  ["endless-recursion", ":again\nNop\nCall( :again )", ""],
  ["endless-recursion", "Return", ":again\nNop\nCall( :again )"],
])("check: an %s on one side of a plane does not hide a fault on the other, case %#", async (code, front, back) => {
  const routine = `:routine\nVectorJump( :other m 0 0 32767 100 )\n${front}\n:other\n${back}\nReturn`;
  const bytes = file(area(`${place()}\nCall( :routine )\nDotPt( 7 )\nJump( : )\n${routine}`));
  expect(await faultsOf({ "a.bgl": bytes })).toEqual(["undefined-point a.bgl", `${code} a.bgl`]);
});

test.each([
  ["its points", "Points( 0 0 0 0 9 0 0 9 0 9 )", ""],
  [
    "a flag that ends a loop",
    "Points( 0 0 0 0 9 0 0 9 0 9 )\nSetVar( 312 1 )",
    ":wait\nNop\nIfVarRange( :wait 312 1 1 )",
  ],
])("a caller that needs %s from a library object has no fault while that is loading", async (_, entry, waiting) => {
  const library = file(`ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\n${entry}\nReturn\nEndObj`);
  const caller = file(area(`${place()}\nCallLibObj( 0 1 2 3 4 )\n${waiting}\nPoly( m 0 32767 0 0 0 1 2 )`));
  const bytes = { "lib.bgl": library, "a.bgl": caller };
  const { faces, faults } = await frameOf(bytes, cameraAt([0, 50, 0]), DEFAULT_CONDITIONS);
  const { report } = await (await open(bytes)).export("gltf");
  expect([faces.length, faults, report.exported, report.diagnostics]).toEqual([1, [], 1, []]);
  expect(await faultsOf(bytes)).toEqual([]);
});

test("many fragments that loop behind a library object that is loading cost only a few tries", async () => {
  const library = file("ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\nReturn\nEndObj");
  const labels = Array.from({ length: 500 }, (_, index) => `:f${index}`);
  const calls = labels.map((label) => `PerspectiveCall( ${label} )`).join("\n");
  const fragments = `${labels.join("\nNop\n")}\nCallLibObj( 0 1 2 3 4 )\n:again\nNop\nJump( :again )`;
  const bytes = { "lib.bgl": library, "a.bgl": file(area(`${calls}\nJump( : )\n${fragments}`)) };
  const { faults } = await frameOf(bytes, cameraAt([0, 50, 0]), DEFAULT_CONDITIONS);
  expect(faults.map(({ code }) => code)).toEqual(["endless-loop"]);
});

test("a flag that a library object latches in the first frame is set, however late that object loads", async () => {
  const library = file("ObjID( 1 2 3 4 )\nLibObj( PWR 1 )\nSetVar( 316 1 )\nReturn\nEndObj");
  const latch = area("IfVarRange( : 312 0 0 )\nCallLibObj( 0 1 2 3 4 )");
  const bytes = {
    "lib.bgl": library,
    "a.bgl": file(area(`IfVarRange( : 316 1 1 )\n${place()}${slab(RED)}`), latch, area("SetVar( 312 2 )")),
  };
  const scenery = await open(bytes);
  const { faces } = await frameOf(bytes, cameraAt([0, 50, 0]), DEFAULT_CONDITIONS);
  const [{ shown }] = await scenery.why(ABOVE, "a.bgl");
  expect([faces.length, shown]).toEqual([2, true]);
});

test("why: an object that is out of range, and would loop for ever if it were not, has both reasons", async () => {
  const scenery = await open({ "a.bgl": file(area(":again\nNop\nJump( :again )", "N47.1 E8", 5)) });
  const [{ reasons, showsFrom }] = await scenery.why(ABOVE, "a.bgl");
  expect([reasons.map(({ reason }) => reason), showsFrom]).toEqual([["range", "damage"], undefined]);
});
