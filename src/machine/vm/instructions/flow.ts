// Jumps, calls, queues and library calls.

import { Head, Item, instructionLength, LIBRARY_ID_BYTES, Op } from "../../../format/code/opcodes.js";
import { missingObjectMessage } from "../../../frontend/objects/library.js";
import { Fault } from "../fault.js";
import { readDword, readWord, takeBase } from "../memory.js";
import { CATEGORY_COUNT, Queue } from "../queues.js";
import type { LibraryCall } from "../resources.js";
import { type Handler, type Handlers, RETURN, type Run } from "../run.js";

function end(run: Run): void {
  run.next = RETURN;
}

function jump(run: Run): void {
  run.next = run.target();
}

function call(run: Run): void {
  run.call(run.program, run.target());
}

/** The target of a jump, call or queue entry whose offset has 32 bits. */
function longTarget(run: Run): number {
  return run.target(run.s32(Head.BGL_JUMP_32.at.target));
}

export function callInShadow(run: Run, callee: Handler): void {
  const { shadow } = run.state;
  run.state.shadow = true;
  callee(run);
  run.state.shadow = shadow;
}

export function queue(run: Run, target: number, into: number): void {
  if (!run.state.shadow) run.queue(target, into);
  // A shadow is drawn at once. Categories hold the ground, which casts none.
  else if (into >= CATEGORY_COUNT) run.call(run.program, target);
}

function addToCategory(run: Run, offset: number, category: number): void {
  if (category >= CATEGORY_COUNT) {
    run.report("warning", "category-out-of-range", `category ${category} is past the last, and is drawn as 63`);
  }
  if (run.fragment.queue !== Queue.list) {
    run.report("warning", "addcat-outside-list", "ADDCAT is run by a queued fragment, not by the object list");
  }
  queue(run, run.target(offset), Math.min(category, CATEGORY_COUNT - 1));
}

function callLibrary(run: Run, { program, pending, id }: LibraryCall): void {
  run.state.corners = -1;
  run.state.armed = false;
  if (program) run.call(program, program.start);
  else if (pending) run.isProvisional = true;
  else run.report("warning", "missing-library-object", missingObjectMessage(id, run.program.file));
}

/** Runs the one instruction of a BGL_LIST that a variable picks. */
function select(run: Run): void {
  const { code, program, next } = run;
  const { variable, mask, list } = Head.BGL_SELECT.at;
  const index = readWord(run, takeBase(run), run.u16(variable)) & run.u16(mask);
  let at = run.target(run.s32(list));
  if (at + Head.BGL_LIST.size > program.end || code.getUint16(at, true) !== Op.BGL_LIST) {
    throw new Fault("bad-operand", "BGL_SELECT does not point at a BGL_LIST");
  }
  if (index >= code.getUint16(at + Head.BGL_LIST.at.n, true)) return;
  for (let i = -1; i < index && at < program.end; i++) at += instructionLength(code, at, program.end);
  run.object.budget -= index;
  if (at + Head.NOOP.size <= program.end && code.getUint16(at, true) !== Op.BGL_SELECT) run.step(at);
  run.next = next;
}

export const FLOW: Handlers = {
  [Op.EOF]: end,
  [Op.BGL_RETURN]: end,
  [Op.LOGOL](run) {
    run.reportUnsupported("Code in the language of FS4");
    end(run);
  },
  [Op.JUMP]: jump,
  // These four are followed by code that is not for drawing.
  [Op.BGL_LIST]: jump,
  [Op.SET_WEATHER]: jump,
  [Op.BGL_CRASH]: jump,
  [Op.BGL_CRASH_START]: jump,
  [Op.BGL_JUMP_32](run) {
    run.next = longTarget(run);
  },
  [Op.BGL_CALL]: call,
  [Op.SEED_ADDOBJ]: call,
  [Op.BGL_CALL_32]: (run) => run.call(run.program, longTarget(run)),
  [Op.SHADOW_CALL]: (run) => callInShadow(run, call),
  [Op.CASE](run) {
    const { size, at } = Head.CASE;
    const base = takeBase(run);
    const count = run.u16(at.n);
    const value = readWord(run, base, run.u16(at.variable));
    run
      .searching(base)
      ?.suggest(run.u16(at.variable), value, [...Array(Math.min(count, 64) + 1).keys()], (other) =>
        Math.min(other, count),
      );
    run.branch(false, run.s16(value < count ? size + Item.CASE.size * value : at.default));
  },
  [Op.BGL_SELECT]: select,

  [Op.ADDOBJ]: (run) => queue(run, run.target(), Queue.sorted),
  [Op.ADDOBJ_32]: (run) => queue(run, longTarget(run), Queue.sorted),
  [Op.ADDMTN]: (run) => queue(run, run.target(), Queue.mountains),
  [Op.ADDCAT]: (run) => addToCategory(run, run.jumpOffset, run.u16(Head.ADDCAT.at.category)),
  [Op.ADDCAT_32]: (run) => addToCategory(run, run.s32(Head.ADDCAT_32.at.target), run.u16(Head.ADDCAT_32.at.category)),

  // The id ends the instruction in both of its forms.
  [Op.BGL_LIBRARY_CALL]: (run) => callLibrary(run, run.inputs.library(run.code, run.next - LIBRARY_ID_BYTES)),
  [Op.BGL_VLIBRARY_CALL](run) {
    const base = takeBase(run);
    const variable = run.u16(Head.BGL_VLIBRARY_CALL.at.id);
    const id = new DataView(new ArrayBuffer(LIBRARY_ID_BYTES));
    for (let at = 0; at < LIBRARY_ID_BYTES; at += 4) id.setInt32(at, readDword(run, base, variable + at), true);
    callLibrary(run, run.inputs.library(id, 0));
  },
};
