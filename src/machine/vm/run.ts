import type { Severity } from "../../base/diagnostic.js";
import { Head, opcodeName } from "../../format/code/opcodes.js";
import { Brush } from "../mesh/brush.js";
import { Outline } from "../mesh/outline.js";
import { Fault } from "./fault.js";
import type { Drawing, Inputs } from "./ports.js";
import type { Program } from "./program.js";
import type { Fragment, SceneObject } from "./scene-object.js";
import { State } from "./state.js";
import type { Trace } from "./trace.js";

/** Carries out the current instruction of a run. */
export type Handler = (run: Run) => void;
export type Handlers = Readonly<Record<number, Handler>>;

/** In `Run.next`: this level of calls has ended. */
export const RETURN = -1;

/** Nearly every jump, call and test holds its target here. */
const TARGET = Head.JUMP.at.target;

/** The run of one fragment, as a handler sees it. One instance serves for every fragment in turn. */
export abstract class Run {
  fragment!: Fragment;
  program!: Program;
  /** The current instruction, and the one to run after it. */
  at = 0;
  next = 0;
  /** It has passed over a library object that is still loading. It will be run again, so its faults do not count. */
  isProvisional = false;
  state = new State();
  /** Handlers fill these two and hand them to `drawing`. They are reused so that drawing allocates nothing. */
  readonly outline = new Outline();
  readonly brush = new Brush();

  constructor(
    readonly inputs: Inputs,
    readonly drawing: Drawing,
  ) {}

  /** Runs code until it returns. */
  abstract call(program: Program, target: number): void;
  /** Runs the one instruction at `at` of the current program, and returns where the next lies. */
  abstract step(at: number): number;
  /** Has the code at `target` run later in the frame, in a category or a Queue. */
  abstract queue(target: number, into: number): void;
  /** Falls through if a test holds, and jumps if it fails. Undefined, for an eye that is not there, goes both ways. */
  abstract branch(holds: boolean | undefined, offset?: number): void;
  /** With no eye, for a test of a box: jumps as most viewers would, and runs the inside of the box as a side branch. */
  abstract branchOnBox(): void;
  /** With no eye, for a test that holds from one distance to another, in metres. */
  abstract branchOnDistance(least: number, most: number, kind: "variable" | "size" | "range"): void;
  abstract report(severity: Severity, code: string, message: string): void;
  /** Says that something is not drawn, once for each file. */
  abstract reportUnsupported(what: string): void;
  /** In a search for faults, the trace that takes suggestions from tests of variables with this base. */
  abstract searching(base: number): Trace | undefined;
  /** The number by which the variables know a custom palette. */
  abstract paletteNumber(name: string): number;

  get object(): SceneObject {
    return this.fragment.object;
  }

  get code(): DataView {
    return this.program.code;
  }

  get address(): number {
    return this.at + this.program.toAddress;
  }

  get name(): string {
    return opcodeName(this.u16(0));
  }

  // These read an operand by its offset from the opcode.

  u8(offset: number): number {
    return this.program.code.getUint8(this.at + offset);
  }

  u16(offset: number): number {
    return this.program.code.getUint16(this.at + offset, true);
  }

  s16(offset: number): number {
    return this.program.code.getInt16(this.at + offset, true);
  }

  s32(offset: number): number {
    return this.program.code.getInt32(this.at + offset, true);
  }

  f32(offset: number): number {
    return this.program.code.getFloat32(this.at + offset, true);
  }

  /** The distance to the instruction's usual target. */
  get jumpOffset(): number {
    return this.s16(TARGET);
  }

  /** Where an offset from this instruction leads. A jump may land on the very end of the program. */
  target(offset: number = this.jumpOffset): number {
    const { start, end } = this.program;
    const target = this.at + offset;
    if (offset === 0) throw new Fault("jump-to-self", `${this.name} leads to itself`);
    if (target >= start && target <= end) return target;
    const where = target < start ? `${start - target} bytes before the start` : `${target - end} bytes past the end`;
    throw new Fault("jump-outside-object", `${this.name} lands ${where} of its object`);
  }
}
