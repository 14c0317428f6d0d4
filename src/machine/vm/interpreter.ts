import type { Diagnostic, Diagnostics, Severity } from "../../base/diagnostic.js";
import { LIMITS } from "../../base/limits.js";
import { instructionLength, OPCODES, Op } from "../../format/code/opcodes.js";
import type { Shape } from "../../shapes/canvas.js";
import { PieceFlag } from "../mesh/pieces.js";
import { type Branch, Branches } from "./branches.js";
import { plainBrush } from "./brushes.js";
import { Fault } from "./fault.js";
import { HANDLERS } from "./instructions/index.js";
import type { Drawing, Inputs } from "./ports.js";
import { fileOffsetOf, type Program } from "./program.js";
import { RETURN, Run } from "./run.js";
import type { Fragment } from "./scene-object.js";
import { Base } from "./state.js";
import { Trace } from "./trace.js";
import { PseudoVariable, type Variables } from "./variables.js";

/** A long instruction counts as one more for each 2^this bytes, so that the limit also bounds the time. */
const BYTES_PER_INSTRUCTION_SHIFT = 6;

const ENDLESS = ["endless-loop", "endless-recursion"];

/** Runs fragments: it fetches instructions, follows calls and stops at faults. The handlers are in `instructions/`. */
export class Interpreter extends Run {
  private depth = 0;
  /** Only a run with no eye has any. */
  private branches: Branches | undefined;
  private readonly unsupported = new Set<string>();

  constructor(
    inputs: Inputs,
    drawing: Drawing,
    private readonly variables: Variables,
    private readonly diagnostics: Diagnostics,
    private readonly everyViewer: boolean,
  ) {
    super(inputs, drawing);
  }

  run(fragment: Fragment, fileNumber: number, frameNumber: number): void {
    const { object, program } = fragment;
    this.fragment = fragment;
    this.program = program;
    this.at = fragment.address - program.toAddress;
    this.depth = 0;
    this.branches = undefined;
    this.isProvisional = false;
    this.state.reset(object.pose, fragment.base);
    object.runs++;
    fragment.clear();
    fragment.fileNumber = fileNumber;
    fragment.trace = object.observed ? new Trace(!this.everyViewer) : undefined;
    if (object.fatalFault) return;
    if (object.budgetFrame !== frameNumber) object.budget = object.asideBudget = LIMITS.instructionsPerObject;
    object.budgetFrame = frameNumber;
    try {
      if (object.stockModel) this.drawStockModel(object.stockModel);
      else this.call(program, this.at);
    } catch (error) {
      const fault = this.reportFault(error);
      if (this.survives(fault)) return;
      object.fatalFault = fault.diagnostic;
      fragment.clear();
    }
  }

  call(program: Program, target: number): void {
    if (this.depth === LIMITS.callDepth) {
      throw new Fault("endless-recursion", `calls nest deeper than the limit of ${LIMITS.callDepth}`, true);
    }
    const { program: caller, at, next } = this;
    this.depth++;
    this.program = program;
    if (this.inputs.hasEye) this.runFrom(target);
    else this.runEveryBranch(target);
    this.depth--;
    this.program = caller;
    this.at = at;
    this.next = next;
  }

  step(at: number): number {
    const { program, fragment } = this;
    const { code } = program;
    const { object } = fragment;
    this.at = at;
    const length = instructionLength(code, at, program.end);
    if (length > program.end - at) throw new Fault("instruction-cut-off", "the object ends inside an instruction");
    const opcode = code.getUint16(at, true);
    if (length === 0 || opcode === Op.PAGE_FAULT) {
      throw new Fault("unknown-opcode", `unknown opcode 0x${opcode.toString(16).toUpperCase().padStart(2, "0")}`);
    }
    object.budget -= 1 + (length >> BYTES_PER_INSTRUCTION_SHIFT);
    if (object.budget < 0) {
      const message = `the object passes the limit of ${LIMITS.instructionsPerObject} instructions in one frame`;
      throw new Fault("endless-loop", message, true);
    }
    this.next = at + length;
    fragment.trace?.startInstruction();
    const handler = HANDLERS[opcode];
    if (handler) handler(this);
    else if (OPCODES[opcode].support !== "silent") this.reportUnsupported(this.name);
    return this.next;
  }

  queue(target: number, into: number): void {
    const { fragment, program, state } = this;
    const queued = fragment.object.fragmentAt(program, target + program.toAddress, into, state.base, this.address);
    if (queued.queuedIn === fragment.object.runs) return;
    queued.queuedIn = fragment.object.runs;
    fragment.queued[fragment.queuedCount++] = queued;
  }

  branch(holds: boolean | undefined, offset: number = this.jumpOffset): void {
    if (holds) return;
    if (holds === undefined) {
      if (offset !== 0) this.openBranches().bothWays(this.target(offset));
      return;
    }
    this.fragment.trace?.addFailedTest(this.program, this.at, this.next);
    this.next = this.target(offset);
  }

  branchOnBox(): void {
    this.openBranches().box(this.target());
  }

  branchOnDistance(least: number, most: number, kind: "variable" | "size" | "range"): void {
    if (this.everyViewer && this.fragment.trace) {
      const holdsAt = (metres: number): boolean => metres >= least && metres <= most;
      const metres = this.inputs.global(PseudoVariable.distance);
      this.searching(Base.globals)?.suggest(
        PseudoVariable.distance,
        metres,
        [least, Math.floor(most) + 1].filter(Number.isFinite),
        holdsAt,
      );
      this.branch(holdsAt(metres));
      return;
    }
    const holds = this.openBranches().distance(least, most, this.at + this.jumpOffset, kind);
    if (this.next !== RETURN) this.branch(holds);
  }

  searching(base: number): Trace | undefined {
    const { trace } = this.fragment;
    return this.everyViewer && base === Base.globals && trace?.asks(this.at + this.program.toAddress)
      ? trace
      : undefined;
  }

  report(severity: Severity, code: string, message: string): Diagnostic {
    const { program } = this;
    const diagnostic = {
      severity,
      code,
      file: program.file?.path ?? "(seeds)",
      offset: fileOffsetOf(program, this.at),
      message,
    };
    if (this.isProvisional) return diagnostic;
    this.diagnostics.add(diagnostic);
    this.fragment.trace?.addFault(diagnostic);
    return diagnostic;
  }

  reportUnsupported(what: string): void {
    if (this.isProvisional) return;
    const key = `${this.program.file?.number} ${what}`;
    if (!this.unsupported.has(key)) this.report("warning", "unsupported-opcode", `${what} is not drawn`);
    this.unsupported.add(key);
  }

  paletteNumber(name: string): number {
    return this.variables.paletteNumber(name);
  }

  /** Whether the last run left out a branch for distant viewers. */
  get leftOutFarDetail(): boolean {
    return this.branches?.leftOut ?? false;
  }

  /** Running off the end is how a body finishes, and it ends a call too. */
  private runFrom(first: number): void {
    const { end } = this.program;
    for (let at = first; at !== RETURN && at < end; ) at = this.step(at);
  }

  private openBranches(): Branches {
    this.branches ??= new Branches(this);
    return this.branches;
  }

  /** Runs one level of calls with no eye. A fault ends only its own branch, as long as another gets through. */
  private runEveryBranch(first: number): void {
    const { program, depth } = this;
    const earlier = this.branches?.waiting.length ?? 0;
    let fault = this.tryFrom(first);
    let survivor = fault ? undefined : this.state;
    for (let branch = this.branches?.take(earlier); branch; branch = this.branches?.take(earlier)) {
      this.program = program;
      this.depth = depth;
      this.state = branch.state;
      if (branch.aside) {
        this.runAside(branch);
        continue;
      }
      const failure = this.tryFrom(branch.target);
      if (failure) fault = failure;
      else survivor = this.state;
    }
    if (!survivor) throw fault;
    this.depth = depth;
    this.state = survivor;
  }

  /** Returns the fault that ended the code, unless that fault ends the whole object. */
  private tryFrom(first: number): Fault | undefined {
    try {
      this.runFrom(first);
      return undefined;
    } catch (error) {
      const fault = this.reportFault(error);
      if (this.survives(fault)) return fault;
      throw fault;
    }
  }

  /**
   * Whether the object goes on after a fault. A provisional run may only have lacked what the library object does.
   * A search goes on past endless code, since viewers who do not reach it may meet other faults.
   */
  private survives({ fatal, code }: Fault): boolean {
    return !fatal || (!this.object.isHopeless && (this.isProvisional || (this.everyViewer && ENDLESS.includes(code))));
  }

  /** A side branch has a budget of its own, so that a loop which few viewers meet does not cost the object. */
  private runAside({ target }: Branch): void {
    const { object } = this;
    const { budget } = object;
    const earlier = this.branches?.waiting.length ?? 0;
    object.budget = LIMITS.instructionsPerObject;
    try {
      this.runFrom(target);
    } catch (error) {
      const fault = this.reportFault(error);
      if (fault.code === "object-too-large") throw fault;
      if (fault.fatal) this.branches?.waiting.splice(earlier);
    }
    object.asideBudget -= LIMITS.instructionsPerObject - object.budget;
    object.budget = budget;
  }

  private reportFault(error: unknown): Fault {
    if (!(error instanceof Fault)) throw error;
    if (error.diagnostic) return error;
    if (error.fatal) {
      this.object.addFatalFault(error.code);
      // A fault that ends the object must be told, even from a provisional run.
      if (this.survives(error)) this.object.budget = LIMITS.instructionsPerObject;
      else this.isProvisional = false;
    }
    error.diagnostic = this.report("error", error.code, error.message);
    return error;
  }

  private drawStockModel(model: Shape): void {
    const { state } = this;
    for (const shadow of [false, true]) {
      state.shadow = shadow;
      const brush = plainBrush(this, state.surface, state.surfaceBrightness);
      brush.flags = PieceFlag.needsDepth;
      this.drawing.shape(brush, state, model, this.code, this.at);
    }
  }
}
