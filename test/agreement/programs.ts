// Generates small sceneries as trees of statements, which fast-check can shrink, and prints them as SCASM.
import fc from "fast-check";
import { Scenery } from "../../src/index.js";
import { scasm } from "../support/assemble.js";

/** A flag is written only under tests of earlier flags, so every scenery comes to rest. */
const FLAGS = ["312", "314", "316"];
/** After these entries, which draw, come those that each raise one of the flags. */
const LIBRARY_ENTRIES = 2;
const RAISERS = FLAGS.map((flag) => [{ write: flag, value: 1 }]);

/** Each test jumps to `@` if it fails. */
const CONDITION_TESTS = [
  "IfVarRange( @ 346 0 2 )",
  "IfVarRange( @ 346 3 5 )",
  "IfVarRange( @ 28C 1 1 )",
  "IfVarAnd( @ 28C 6 )",
  "IfVarRange( @ 6F8 0 0 )",
  "IfVarRange( @ 6F8 1 3 )",
];
const EYE_TESTS = [
  "IfVarRange( @ 33B 0 500 )",
  "IfVarRange( @ 33B 1 5000 )",
  "IfVarRange( @ 33B 500 5000 )",
  "IfVarRange( @ 37E -100 100 )",
  "IfVSize( @ 10 20 )",
  "Monitor3D( @ -300 300 -300 300 -300 300 )",
  "SenseBorder( @ -300 -300 -300 300 300 300 300 -300 )",
  "VectorJump( @ m 32767 0 0 0 )",
  "VectorJump( @ m 0 0 32767 100 )",
  "RefPoint( rel @ 1 47 8 V1= 1000 )",
];

/** `@` is a label of the statement's own. Points 20 to 22 are defined only by the first of these. */
const FAULTS = [
  "Points( 20 0 0 0 9 0 0 9 9 0 )",
  "Poly( m 0 0 -32767 0 20 21 22 )",
  "MoveToPt( 30 )\nDrawToPt( 31 )",
  "CallLibObj( 0 9 9 9 9 )",
  "LayerCall( @ 70 )\nJump( @z )\n@\nReturn\n@z",
  "@\nNop\nCall( @ )",
  "@\nNop\nShadowCall( @ )",
  "Dwx( D 7000 )",
  "Dwx( EE )",
  "Dwx( B9 0 3 3 0 1 2 )",
  "Dwx( 83 C 0 0 0 0 )",
  "Dwx( 91 0 0 0 0 0 )",
];
/** It runs to the limit of instructions, which takes long, so it is made rare. */
const ENDLESS_LOOP = "@\nNop\nJump( @ )";

/** A block ends in `leaves`, and may hold `tests` and tests of the first `flags` flags for `values`. */
function block(options, depth) {
  const { flags, values, leaves, tests } = options;
  const flagTests = FLAGS.slice(0, flags).flatMap((flag) => values.map((n) => `IfVarRange( @ ${flag} ${n} ${n} )`));
  const list = (statement) => fc.array(statement, { minLength: 1, maxLength: 2 });
  if (depth === 0) return list(leaves);
  const inner = block(options, depth - 1);
  const test = fc.oneof(
    ...[tests, flagTests].filter((some) => some.length > 0).map((some) => fc.constantFrom(...some)),
  );
  return list(
    fc.oneof(
      { withCrossShrink: true },
      leaves,
      fc.record({ test, holds: inner, fails: fc.constant([]) }),
      fc.record({ test, holds: inner, fails: options.noElse ? fc.constant([]) : inner }),
      fc.record({ call: inner }),
    ),
  );
}

/**
 * `faults` adds damage. With `steadyFlags`, a flag is only ever raised, so its final value depends neither on where
 * the viewer is nor on the order in which objects run.
 */
export function sceneries({ faults = false, steadyFlags = false } = {}) {
  const face = fc.constant({ face: true });
  const own = faults
    ? fc.oneof(
        face,
        fc.record({
          fault: fc.oneof({ weight: 60, arbitrary: fc.constantFrom(...FAULTS) }, fc.constant(ENDLESS_LOOP)),
        }),
      )
    : face;
  const libraryCall = fc.record({ library: fc.integer({ min: 1, max: LIBRARY_ENTRIES }) });
  const anyTest = [...CONDITION_TESTS, ...EYE_TESTS];
  const drawing = (leaves, depth) => block({ flags: FLAGS.length, values: [0, 1, 2], leaves, tests: anyTest }, depth);
  const writing = FLAGS.map((flag, flags) => {
    const own = fc.record({ write: fc.constant(flag), value: fc.integer({ min: 1, max: steadyFlags ? 1 : 2 }) });
    const leaves = fc.oneof(own, own, fc.constant({ library: LIBRARY_ENTRIES + 1 + flags }));
    const steady = { values: [1], tests: CONDITION_TESTS, noElse: true };
    return block({ flags, leaves, ...(steadyFlags ? steady : { values: [0, 1, 2], tests: anyTest }) }, 1);
  });
  const object = fc.record({
    queue: fc.constantFrom("none", "sorted", "shadowed", 8, 40),
    body: fc.oneof(drawing(fc.oneof(own, own, libraryCall), 2), fc.oneof(...writing)),
  });
  return fc.record({
    files: fc.array(fc.array(object, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 }),
    library: fc.array(drawing(own, 1), { minLength: LIBRARY_ENTRIES, maxLength: LIBRARY_ENTRIES }),
  });
}

export const conditions = fc.record({
  time: fc.constantFrom("day", "dusk", "night"),
  season: fc.constantFrom("summer", "winter"),
  density: fc.constantFrom(5, 1),
});

/** Metres east of, above and north of the objects: one or more on each side of every test of the eye. */
export const VIEWPOINTS = [
  [20, 30, -50],
  [-150, 60, 200],
  [700, 200, 300],
  [-40, 100, -2000],
  [6000, 500, 0],
];

/** No two faces are equally high, so the height of a face's top names it. */
const LOWEST_TOP = 10;

class Printer {
  labels = 0;
  faces = 0;

  block(statements) {
    return statements.map((statement) => this.statement(statement)).join("\n");
  }

  statement({ face, write, value, library, fault, call, test, holds, fails }) {
    const label = `:l${this.labels++}`;
    if (face) return `Points( 0 -9 1 0 9 1 0 0 ${LOWEST_TOP + this.faces++} 0 )\nPoly( m 0 0 -32767 0 0 1 2 )`;
    if (write) return `SetVar( ${write} ${value} )`;
    if (library) return `CallLibObj( 0 1 2 3 ${library} )`;
    if (fault) return fault.replaceAll("@", label);
    if (call) return `Call( ${label} )\nJump( ${label}z )\n${label}\n${this.block(call)}\nReturn\n${label}z`;
    const branches = [this.block(holds), `Jump( ${label}z )`, label, this.block(fails), `${label}z`];
    return [test.replace("@", label), ...branches].join("\n");
  }

  object({ queue, body }) {
    const code = `RefPoint( rel :done 1 47 8 )\nSurfaceColor( 05 F0 )\n${this.block(body)}\n:done`;
    const sorted = "PerspectiveCall( :it )";
    const queuing = { sorted, shadowed: `${sorted}\nShadowCall( :it )` }[queue] ?? `LayerCall( :it ${queue} )`;
    return `Area( B 47 8 50 )\n${queue === "none" ? code : `${queuing}\nJump( : )\n:it\n${code}\nReturn`}\nEndA`;
  }

  entry(body, index) {
    return `ObjID( 1 2 3 ${index + 1} )\nLibObj( PWR 1 )\n${this.block(body)}\nReturn\nEndObj`;
  }
}

/** The assembled files by path, and their source, to show when a test fails. */
export function assemble({ files, library }) {
  const printer = new Printer();
  const sources = [
    ...files.map((objects, index) => [`f${index}.bgl`, objects.map((object) => printer.object(object))]),
    ["lib.bgl", [...library, ...RAISERS].map((body, index) => printer.entry(body, index))],
  ].map(([path, parts]) => [path, `Header( 1 48 46 9 7 )\nLatRange( 46 48 )\n${parts.join("\n")}\n`]);
  return {
    bytes: Object.fromEntries(sources.map(([path, source]) => [path, scasm(source)])),
    source: sources.map(([path, source]) => `; ${path}\n${source}`).join("\n"),
  };
}

export const open = (bytes) => Scenery.open(Object.entries(bytes).map(([path, data]) => ({ path, data })));

/** `AGREEMENT_RUNS=2000 AGREEMENT_SEED=7` searches further, and `AGREEMENT_SHRINK=1` slowly shrinks a failure. */
export const runs = (usual) => ({
  numRuns: Number(process.env.AGREEMENT_RUNS ?? usual),
  seed: Number(process.env.AGREEMENT_SEED ?? 11),
  endOnFailure: !process.env.AGREEMENT_SHRINK,
});
