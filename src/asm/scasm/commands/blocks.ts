import { VALUES_IN_BYTES } from "../../../format/codec/writer.js";
import { MISC, RECORD } from "../../../format/container/layouts.js";
import { OBJECT_FORMS } from "../../../format/records/objects.js";
import { StatementError } from "../../source.js";
import type { Arguments } from "../arguments.js";
import { BLOCK_ENDS, type Block } from "../block.js";
import { readLibraryId } from "../fields/numbers.js";
import { putPosition } from "../fields/positions.js";
import { quotedText } from "../fields/text.js";
import { RAW_LENGTH_BYTES } from "../link.js";
import type { AssemblerState } from "../state.js";
import { type FileCommand, type FileCommands, keyed, record, type Syntax, syntax } from "../syntax.js";

const { DYNAMIC_BLOCK, DYNAMIC_SPARE_BLOCK, BGL_LIBRARY_OBJECT, BGL_LIBRARY_OBJECT_98 } = RECORD;
const { ELEVATED_SURFACE, MISC_POLYGON } = MISC;
/** What `&` adds to the north, south, east and west of an Area15: 1.5 degrees each way. */
const MARGINS = [325, -325, 273, -273];

function rawArea(args: Arguments, state: AssemblerState, block: Block): void {
  if (!state.options.get("raw")) args.fail("Area( R ) needs Set( raw 1 ) before it");
  block.zeros(RAW_LENGTH_BYTES);
  block.finish = () => state.rawAreas.push(block.bytes.slice(RAW_LENGTH_BYTES));
}

function area(args: Arguments, state: AssemblerState): void {
  const block = state.open("Area", args.statement);
  if (args.takeWord(/^r$/)) {
    rawArea(args, state, block);
    return;
  }
  const type = args.integer("type", 16);
  const { kind, layout, lengthBytes } = OBJECT_FORMS[type] ?? args.reject("an Area type from 4 to E");
  const position = args.position();
  state.areaOrigin = position;
  state.areaPositions.push(position);
  const leastPower = kind === "window" ? args.between("nearest range", 0, 255) : 0;
  const power = args.between("range", 0, 255);
  block.record(layout, { leastPower, mostPower: power, power });
  block.overwrite(layout.at.point32, () => putPosition(block, position, 4));
  block.finish = () => {
    if (block.length >= VALUES_IN_BYTES[lengthBytes]) {
      const cure = kind === "window" ? "split it" : `use type ${"69C"[Math.floor((type - 4) / 3)]}`;
      throw new StatementError(`this Area has ${block.length} bytes, too many for its type; ${cure}`);
    }
    block.close(layout, 0);
    state.objects.append(block.bytes);
  };
}

const writtenBox = syntax("bounds:box16");

/** Where a dynamic block keeps running. That is where it starts, unless the source says otherwise. */
const keepBox: Syntax = {
  usage: `[& | ${writtenBox.usage}]`,
  write: (args, out) => {
    const grows = args.takeWord(/^&$/);
    if (!grows && !args.done) return writtenBox.write(args, out);
    for (const [side, margin] of MARGINS.entries()) {
      out.put(out.view.getInt16(DYNAMIC_BLOCK.at.box16 + 2 * side, true) + (grows ? margin : 0), 2);
    }
  },
  spell: (from) => {
    const way = from.choose(["", "&", undefined]);
    if (way === undefined) writtenBox.spell(from);
    else if (way) from.say(way);
  },
};
const dynamicHead = record(DYNAMIC_BLOCK, { box16: writtenBox, keepNorth: keepBox });
const surfaceHead = record(ELEVATED_SURFACE, { box24: "bounds:box24" });

function dynamicArea(args: Arguments, state: AssemblerState): void {
  const block = state.open("Area15", args.statement);
  dynamicHead.write(args, block);
  block.finish = () => {
    block.patchCount(DYNAMIC_BLOCK.at.end, block.length - DYNAMIC_SPARE_BLOCK.size, 2, "the length of this Area15");
    state.dynamic.append(block.bytes);
  };
}

function surfaceArea(args: Arguments, state: AssemblerState): void {
  const block = state.open("Area16", args.statement);
  surfaceHead.write(args, block);
  block.finish = () => {
    block.patchCount(ELEVATED_SURFACE.at.end, block.length, 1, "the length of this Area16");
    state.miscellaneous.surfaces.append(block.bytes);
  };
}

function polygonArea(args: Arguments, state: AssemblerState): void {
  const block = state.open("Area16N", args.statement);
  block.record(MISC_POLYGON);
  // The command inside writes the kind.
  block.length = MISC_POLYGON.at.kind;
  block.finish = () => {
    block.close(MISC_POLYGON, 0);
    state.miscellaneous.polygons.append(block.bytes);
  };
}

/** The id for the object being opened. The next one gets an id that is one higher. */
function takeLibraryId(args: Arguments, state: AssemblerState): number[] {
  const id = state.nextLibraryId ?? args.fail(`${args.statement.name} needs an ObjID before it`);
  const counted = state.options.get("objid") === 0 ? 3 : 0;
  state.nextLibraryId = id.with(counted, id[counted] + 1);
  return id;
}

const { at: LIBRARY_AT } = BGL_LIBRARY_OBJECT;

/** The name ends the header, and has no NUL. */
const libraryName: Syntax = {
  usage: '"name"',
  write: (args, out) => out.text(args.storedWord("name")),
  spell: (from) => from.say(quotedText(from.text())),
};
const libraryKeys = keyed({
  PWR: [LIBRARY_AT.power, "byte"],
  SIZE: [LIBRARY_AT.size, "long"],
  SCALE: [LIBRARY_AT.scale, "scale"],
  TYPE: [LIBRARY_AT.type, "long"],
  PROP: [LIBRARY_AT.properties, "long"],
  NAME: [LIBRARY_AT.title, libraryName],
});
const libraryHead = record(BGL_LIBRARY_OBJECT, {}, libraryKeys);

function libraryObject(args: Arguments, state: AssemblerState): void {
  const block = state.open("LibObj", args.statement);
  const id = takeLibraryId(args, state);
  args.begin("a key");
  libraryHead.write(args, block);
  block.overwrite(0, () => block.putEach(id, 4));
  const headBytes = block.length;
  block.finish = () => {
    block.patch(LIBRARY_AT.end, block.length - headBytes, 4);
    state.library.push({ id, bytes: block.bytes.slice() });
  };
}

const fs98LibraryHead = record(BGL_LIBRARY_OBJECT_98, { id: "object:id power" });

function fs98LibraryObject(args: Arguments, state: AssemblerState): void {
  const block = state.open("LibObj", args.statement);
  const id = takeLibraryId(args, state);
  fs98LibraryHead.write(args, block);
  block.finish = () => {
    block.patchCount(BGL_LIBRARY_OBJECT_98.at.end, block.length, 2, "the length of this library object");
    state.library.push({ id, bytes: block.bytes.slice() });
  };
}

function closer(name: string): FileCommand {
  return {
    usage: "",
    run: (args, state) => {
      const { kind } = state.block ?? args.fail(`${name} has nothing to close`);
      state.close();
      if (BLOCK_ENDS[kind] !== name) args.fail(`${kind} is closed by ${BLOCK_ENDS[kind]}, not ${name}`);
    },
  };
}

function opener(head: Syntax, run: FileCommand["run"]): FileCommand {
  return { usage: head.usage, record: head, run };
}

export const BLOCK_COMMANDS: FileCommands = {
  Area: { usage: "(#type latitude longitude range | D latitude longitude nearest-range range | R)", run: area },
  Area15: opener(dynamicHead, dynamicArea),
  Area16: opener(surfaceHead, surfaceArea),
  Area16N: { usage: "", run: polygonArea },
  "LibObj LibObj2": opener(libraryHead, libraryObject),
  LibObj1: opener(fs98LibraryHead, fs98LibraryObject),
  "ObjID LibID": {
    usage: syntax("object:id").usage,
    run: (args, state) => {
      // An id is set before it is read, so that a faulty one does not make every later object an error.
      state.nextLibraryId = [0, 0, 0, 0];
      state.nextLibraryId = readLibraryId(args);
    },
  },
  ...Object.fromEntries(Object.values(BLOCK_ENDS).map((name) => [name, closer(name)])),
};
