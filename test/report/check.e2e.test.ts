import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { airports } from "../../src/frontend/navigation/airports.js";
import { check } from "../../src/report/check.js";
import { inspect } from "../../src/report/inspect.js";
import {
  around,
  banded,
  build,
  codes,
  exclusionFile,
  file,
  HERE,
  ils,
  int,
  join,
  libraryCall,
  libraryFile,
  navFile,
  north,
  object,
  objectFile,
  open,
  openDisk,
  text,
  vor,
  words,
} from "../frontend/files.js";
import { noShared, sample } from "../support/shared.js";

/** Where the code of a file's first object starts. */
const CODE = 152;
const RETURN = words(0x22);
const jump = (by) => words(0x0d, by);
const call = (by) => words(0x23, by);
const ifDay = (otherwise) => words(0x24, otherwise, 0x28c, 1, 1);
const ifUnset = (otherwise) => words(0x24, otherwise, 0x312, 0, 0);
const set = words(0x26, 0x312, 1);
const addcat = (by, category = 8) => words(0x74, by, category);
const addobj = (by) => words(0x32, by);
const texture = (name) => join(words(0x18, 0, 0, 0, 0), text(`${name}\0`, 14));
const PIXELS = new Uint8Array(65536);

const checked = async (...layers) => check(await open(...layers));
const brief = (findings) => findings.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
const withCode = (...code) => objectFile([{ code: join(...code) }]);

describe("code", () => {
  test.each([
    ["a loop of two jumps", [words(2), jump(4), jump(-6)], [["endless-loop", 6]]],
    ["a loop whose test leads back either way", [ifDay(14), jump(-10), jump(-14)], [["endless-loop", 14]]],
    ["a loop whose test never changes", [ifDay(14), jump(-10)], [["endless-loop", 10]]],
    ["a loop with a way out", [ifUnset(20), set, jump(-16)], []],
    ["a loop round a call that returns", [call(8), jump(-4), RETURN], [["endless-loop", 4]]],
    ["mutual recursion", [call(6), RETURN, call(-6), RETURN], [["endless-recursion", 0]]],
    ["recursion with a way out", [ifUnset(20), set, call(-16), RETURN], []],
    ["recursion through a shadow", [words(2), words(0x3f, -2), RETURN], [["endless-recursion", 2]]],
    ["an undefined point that only the night meets", [ifDay(12), RETURN, words(0x80, 7)], [["undefined-point", 12]]],
    [
      "an undefined point that only high ground meets",
      [words(0x24, 12, 0x351, -100, 100), RETURN, words(0x80, 7)],
      [["undefined-point", 12]],
    ],
    ["a subroutine above its two callers", [jump(6), RETURN, call(-2), call(-6)], []],
    ["an ADDCAT in the list's own pass", [addcat(10), jump(6), RETURN], []],
    [
      "an ADDCAT called by a queued fragment",
      [addobj(6), RETURN, call(6), RETURN, addcat(6), RETURN],
      [["addcat-outside-list", 12]],
    ],
    ["category 64", [addcat(6, 64), RETURN], [["category-out-of-range", 0]]],
    ["a library call that is jumped over", [jump(24), libraryCall(1)], [["unreachable-code", 4]]],
    ["data that is jumped over", [jump(12), words(0x1234, 0x63, 7, 8)], []],
    ["a jump out of the object", [jump(40)], [["jump-outside-object", 0]]],
  ])("%s", async (_, code, expected) => {
    const findings = await checked({ "a.bgl": withCode(...code) });
    expect(findings.map(({ code, offset }) => [code, offset - CODE])).toEqual(expected);
    for (const { at } of findings) expect(at).toEqual({ lat: expect.closeTo(HERE.lat), lon: expect.closeTo(HERE.lon) });
  });

  test.each([
    ["10 tests, whose 1,024 cases need not all be run", 10, false, []],
    ["150 tests", 150, false, ["note too-many-tests a.bgl"]],
    ["20 tests one inside another", 20, true, ["warning undefined-point a.bgl"]],
    ["250 tests one inside another", 250, true, ["note too-many-tests a.bgl"]],
  ])("it says when it could not try everything: %s", async (_, count, isNested, expected) => {
    const ifSet = (index) => words(0x24, isNested ? 10 * (count - index) + 4 : 10, 0x1000 + 2 * index, 1, 1);
    const code = [...Array.from({ length: count }, (_, index) => ifSet(index)), isNested ? words(0x80, 7) : RETURN];
    expect(brief(await checked({ "a.bgl": withCode(...code) }))).toEqual(expected);
  });

  test("each unsupported opcode is reported once, with a place in each file", async () => {
    const bytes = objectFile(Array(3).fill({ code: words(0xc4, 0, 0xa5, 0, 0xc4, 0) }));
    const findings = await checked({ "a.bgl": bytes, "b.bgl": bytes });
    expect(findings.map(({ code, places }) => [code, ...places.map(({ file }) => file)])).toEqual(
      Array(2).fill(["unsupported-opcode", "a.bgl", "b.bgl"]),
    );
  });

  test("calls are followed into libraries", async () => {
    const first = libraryFile({ 1: join(libraryCall(2), RETURN), 3: join(libraryCall(4), RETURN) });
    const second = libraryFile({ 2: join(libraryCall(1), RETURN), 4: join(addcat(6), RETURN) });
    const caller = withCode(addobj(6), RETURN, libraryCall(3), RETURN);
    expect(brief(await checked({ "a.bgl": first, "b.bgl": second, "c.bgl": caller }))).toEqual([
      "error endless-recursion a.bgl",
      "warning addcat-outside-list b.bgl",
    ]);
  });
});

describe("what is missing", () => {
  test("textures, once each, but not stock ones", async () => {
    const bytes = withCode(...["mine.r8", "LOST.R8", "lost.r8", "asphalt.r8", "bad.bmp"].map(texture));
    const layer = { "a.bgl": bytes, "MINE.R8": PIXELS, "bad.bmp": Uint8Array.from(text("BM?")) };
    expect(brief(await checked(layer))).toEqual(["warning missing-texture a.bgl", "error bad-texture bad.bmp"]);
    expect(await inspect(await open(layer))).toMatchObject({
      missingTextures: ["lost.r8"],
      stockTextures: ["asphalt.r8"],
    });
  });

  test("a library's texture may be in its caller's layer", async () => {
    const library = { "lib.bgl": libraryFile({ 1: join(texture("wall.r8"), RETURN) }) };
    expect(await checked(library, { "a.bgl": withCode(libraryCall(1)), "wall.r8": PIXELS })).toEqual([]);
    expect(brief(await checked(library, { "a.bgl": withCode(libraryCall(1)) }))).toEqual([
      "warning missing-texture lib.bgl",
    ]);
  });

  test("a library object that its own header's range keeps from being found", async () => {
    const library = libraryFile({ 1: RETURN }, { patch: { 86: int(4, 5), 90: int(4, 2) } });
    expect(codes(await checked({ "a.bgl": withCode(libraryCall(1)), "lib.bgl": library }))).toEqual([
      "missing-library-object",
      "library-id-outside-range",
    ]);
  });
});

describe("conflicts", () => {
  test.each([
    [11.5, []],
    [30, ["note outside-bounds a.bgl"]],
    [90, ["warning outside-bounds a.bgl"]],
  ])("objects %d km from the middle of bounds that reach 11 km", async (kilometres, expected) => {
    expect(brief(await checked({ "a.bgl": objectFile(Array(2).fill({ at: north(kilometres) })) }))).toEqual(expected);
  });

  test("an object far from its latband", async () => {
    expect(codes(await checked({ "a.bgl": file({ objects: banded([object()], { south: 10, north: 11 }) }) }))).toEqual([
      "outside-latband",
    ]);
  });

  test("stations on one frequency", async () => {
    const at = (kilometres, megahertz = 113.9) =>
      navFile(megahertz, [vor({ at: north(kilometres), range: 40 })], { bounds: around(HERE, 3) });
    expect(brief(await checked({ "a.bgl": at(0), "b.bgl": at(70) }))).toEqual(["warning frequency-conflict b.bgl"]);
    expect(await checked({ "a.bgl": at(0), "b.bgl": at(80), "c.bgl": at(0, 113.95) })).toEqual([]);
    expect(await checked({ "a.bgl": at(0) }, { "b.bgl": at(0), "x.bgl": exclusionFile(2) })).toEqual([]);
    expect(await checked({ "a.bgl": navFile(110.3, [ils({ course: 160 }), ils({ course: 340 })]) })).toEqual([]);
  });

  test("repeated library ids matter only if their code differs", async () => {
    const plain = libraryFile({ 1: RETURN, 2: RETURN });
    expect(
      brief(await checked({ "a.bgl": plain, "b.bgl": plain, "c.bgl": libraryFile({ 2: words(2, 0x22) }) })),
    ).toEqual(["note duplicate-library-id b.bgl", "warning duplicate-library-id c.bgl"]);
  });

  test.each([
    [1, around(HERE), []],
    [0, around(HERE), ["useless-exclusion"]],
    [1, { ...around(HERE), north: 47, south: 48 }, ["useless-exclusion"]],
    [1, { ...around(HERE), east: -123, west: -122 }, ["exclusion-round-the-world"]],
    [2, around(HERE), ["unused-exclusion"]],
    [1, around(north(100)), ["unused-exclusion"]],
  ])("an exclusion of mask %d over %o", async (mask, box, expected) => {
    expect(codes(await checked({ "a.bgl": objectFile([{}]) }, { "x.bgl": exclusionFile(mask, box) }))).toEqual(
      expected,
    );
  });
});

test("a damaged section leaves the file's others working", async () => {
  const files = await open({ "a.bgl": objectFile([{}], { patch: { 78: int(4, 9000), 102: int(4, 5) } }) });
  expect(await check(files)).toMatchObject([78, 102].map((offset) => ({ code: "wild-pointer", offset })));
  expect((await inspect(files)).files[0].objects).toBe(1);
});

test("it tells its progress, and stops when it is aborted", async () => {
  const controller = new AbortController();
  const told = [];
  const onProgress = (done, total) => told.push([done, total]) && controller.abort();
  const files = await open({ "a.bgl": file({}), "b.bgl": file({}) });
  await expect(check(files, { onProgress, signal: controller.signal })).rejects.toThrow(/abort/);
  expect(told).toEqual([[1, 2]]);
});

describe.skipIf(noShared)("samples", () => {
  const harbour = (name) => new Uint8Array(readFileSync(sample("harbour98", "scenery", `pm_${name}.bgl`)));

  test.each([
    ["harbour98", ["unused-exclusion"]],
    ["leab", ["unread-data"]],
    ["trees", ["missing-texture"]],
    ["model", ["missing-texture"]],
  ])("%s has no fault but %s", async (name, expected) => {
    expect([...new Set(codes(await check(await openDisk(sample(name)))))]).toEqual(expected);
  });

  test("an airport installed twice, unless the higher copy excludes the lower", async () => {
    const layer = { "afd.bgl": harbour("afd"), "apt.bgl": harbour("apt") };
    const twice = async (higher) => codes(await checked(layer, higher)).filter((code) => code !== "missing-texture");
    expect(await twice(layer)).toEqual(["duplicate-airport", "duplicate-runway", "duplicate-runway"]);
    expect(await twice({ ...layer, "x.bgl": harbour("excl") })).toEqual(["duplicate-airport"]);
    const [airport, ...others] = await airports(await open(layer, layer));
    expect([airport.runways.length, airport.starts.length, others.length]).toEqual([2, 4, 0]);
  });

  test("no change to a file's bytes makes a reader throw", async () => {
    const originals = ["afd", "apt", "dyn", "excl", "lib", "menu", "misc", "nav", "ndb"].map(harbour);
    const changes = fc.array(fc.tuple(fc.nat(700), fc.oneof(fc.nat(255), fc.constantFrom(0, 20, 255))), {
      maxLength: 6,
    });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...originals), changes, fc.nat(300), async (original, changed, cut) => {
        const bytes = original.slice(0, original.length - (cut % 2 ? 0 : cut));
        for (const [at, value] of changed) bytes[at % bytes.length] = value;
        const files = await open({ "a.bgl": bytes });
        await build(files, { lat: 43.55, lon: -87.77 });
        await airports(files);
        expect((await inspect(files)).files).toHaveLength(1);
        for (const { offset } of await check(files)) expect(offset).toBeLessThanOrEqual(bytes.length);
      }),
      { numRuns: 150 },
    );
  });
});
