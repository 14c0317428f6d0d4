import type { Report } from "../../base/diagnostic.js";
import { LIMITS } from "../../base/limits.js";
import { readField } from "../codec/layout.js";
import { readLibraryId } from "../codec/library-id.js";
import { bitmapNameAt, listedTextureNameAt, paletteNameAt, textureNameAt } from "./file-names.js";
import { Head, Item, instructionLength, LIBRARY_ID_BYTES, OPCODES, Op, opcodeName } from "./opcodes.js";

export interface Instruction {
  at: number;
  code: number;
  length: number;
}

/** Bytes among the code that it points at and does not run. */
interface DataBlock {
  at: number;
  kind: "keys" | "interpolation" | "variables";
}

const JUMPS = OPCODES.map(({ head }) => head.fields.filter(({ kind }) => kind === "jump16" || kind === "jump32"));
const NO_JUMPS: readonly number[] = [];
const VARIABLES = OPCODES.map(({ head }) => head.fields.filter(({ kind }) => kind === "variable"));

/** The distance to each place where the instruction may send execution, other than the next instruction. */
export function jumpOffsets(view: DataView, { at, code, length }: Instruction): readonly number[] {
  if (JUMPS[code].length === 0) return NO_JUMPS;
  const offsets = JUMPS[code].map((field) => readField(view, at, field));
  if (code !== Op.CASE) return offsets;
  for (let entry = Head.CASE.size; entry < length; entry += Item.CASE.size)
    offsets.push(view.getInt16(at + entry, true));
  return offsets;
}

/** Compilers leave an offset of 0, or a stale one, in a test that nothing can fail. */
function neverJumps(view: DataView, { at, code }: Instruction): boolean {
  const { head, tests } = OPCODES[code];
  const { low, high, pixels, range } = head.read(view, at);
  if (code === Op.IFIN1) return low === -32768 && high === 32767;
  return tests === "size" ? pixels === 0 : tests === "range" && range === 0;
}

function decode(view: DataView, at: number, end: number, report: Report): Instruction | undefined {
  const length = instructionLength(view, at, end);
  const code = end - at < 2 ? undefined : view.getUint16(at, true);
  if (code !== undefined && length === 0) {
    report("error", "unknown-opcode", at, `${opcodeName(code)} is unknown`);
  } else if (code === undefined || length > end - at) {
    const name = code === undefined ? "an opcode" : opcodeName(code);
    report("error", "instruction-cut-off", at, `${name} needs ${length} bytes, but its object has ${end - at} left`);
  } else {
    return { at, code, length };
  }
  return undefined;
}

/** The instructions that any branch, queue entry or call can reach from `start`, in address order. */
export function walkCode(view: DataView, start: number, end: number, report: Report): Instruction[] {
  const found: Instruction[] = [];
  // Most code only runs forward. Until it goes back, no place is met twice and those found are in order.
  const visited: number[] = [];
  let seen: Set<number> | undefined;
  const pending = [start];
  // Real instructions do not overlap. Without a budget, long ones that do would take quadratic time.
  let bytesLeft = 4 * (end - start);
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    if (at >= end) continue;
    if (visited.length > 0 && at <= visited[visited.length - 1]) seen ??= new Set(visited);
    if (seen?.has(at)) continue;
    if (seen) seen.add(at);
    else visited.push(at);
    const instruction = decode(view, at, end, report);
    if (!instruction) continue;
    bytesLeft -= instruction.length;
    if (bytesLeft < 0) {
      report("error", "overlapping-code", at, "jumps lead again and again into the middle of other instructions");
      break;
    }
    if (found.length === LIMITS.instructionsPerObject) {
      report("error", "too-many-instructions", at, `the object passes the limit of ${found.length} instructions`);
      break;
    }
    found.push(instruction);
    const { name, final } = OPCODES[instruction.code];
    for (const offset of jumpOffsets(view, instruction)) {
      const target = at + offset;
      if ((offset === 0 || target < start || target > end) && neverJumps(view, instruction)) continue;
      if (offset === 0) {
        report("error", "jump-to-self", at, `${name} leads to itself`);
      } else if (target < start || target > end) {
        const where =
          target < start ? `${start - target} bytes before the start` : `${target - end} bytes past the end`;
        report("error", "jump-outside-object", at, `${name} lands ${where} of its object`);
      } else {
        pending.push(target);
      }
    }
    if (!final) pending.push(at + instruction.length);
  }
  return seen ? found.sort((a, b) => a.at - b.at) : found;
}

/** Whether a variable base is the distance to a block, rather than one of the three special values. */
function isLocalBase(base: number): boolean {
  return Math.abs(base) > 1;
}

/** Key tables and blocks of variables. A table that counts from "the last local base" takes the one above it. */
export function dataNamed(view: DataView, instructions: readonly Instruction[]): DataBlock[] {
  const blocks: DataBlock[] = [];
  let local: number | undefined;
  const addTable = (kind: DataBlock["kind"], at: number, base: number, offset: number): void => {
    if (isLocalBase(base)) blocks.push({ at: at + base + offset, kind });
    else if (base === 1 && local !== undefined) blocks.push({ at: local + offset, kind });
  };
  for (const { at, code } of instructions) {
    if (code === Op.BGL_ANIMATE || code === Op.BGL_ANIMATE_INDIRECT) {
      const { tableBase, tableOffset } = Head.BGL_ANIMATE.read(view, at);
      addTable("keys", at, tableBase, tableOffset);
    } else if (code === Op.BGL_INTERPOLATE) {
      const { tableBase, table } = Head.BGL_INTERPOLATE.read(view, at);
      addTable("interpolation", at, tableBase, table);
    } else if (code === Op.VAR_BASE_32 || code === Op.VAR_BASE_OVERRIDE) {
      const { base } = Head.VAR_BASE_32.read(view, at);
      if (!isLocalBase(base)) continue;
      local = at + base;
      blocks.push({ at: local, kind: "variables" });
    }
  }
  return blocks;
}

/** Something that code asks for, and the offset of the instruction that asks. */
export interface Named<T> {
  at: number;
  name: T;
}

function filesAt(view: DataView, { at, code }: Instruction): string[] {
  if (code === Op.TEXTURE) return [textureNameAt(view, at)];
  if (code === Op.BGL_TEXTURE) return [bitmapNameAt(view, at)];
  if (code === Op.PALETTE) return [paletteNameAt(view, at)];
  if (code !== Op.TEXTURE_LIST) return [];
  return Array.from({ length: Head.TEXTURE_LIST.read(view, at).n }, (_, index) => listedTextureNameAt(view, at, index));
}

/** Texture and palette files, as often as they are named. */
export function texturesNamed(view: DataView, instructions: readonly Instruction[]): Named<string>[] {
  const named: Named<string>[] = [];
  for (const instruction of instructions) {
    for (const name of filesAt(view, instruction)) if (name) named.push({ at: instruction.at, name });
  }
  return named;
}

export function libraryIdsNamed(view: DataView, instructions: readonly Instruction[]): Named<string>[] {
  return instructions
    .filter(({ code }) => code === Op.BGL_LIBRARY_CALL)
    .map(({ at, length }) => ({ at, name: readLibraryId(view, at + length - LIBRARY_ID_BYTES) }));
}

/** Addresses of variables, whatever the base. 0, which stands for none, is left out. */
export function variablesNamed(view: DataView, instructions: readonly Instruction[]): Named<number>[] {
  return instructions.flatMap(({ at, code }) =>
    VARIABLES[code].map((field) => ({ at, name: readField(view, at, field) })).filter(({ name }) => name !== 0),
  );
}
