import type { Diagnostic } from "../../base/diagnostic.js";
import { fileOffsetOf, type Program } from "./program.js";
import { valuesOf } from "./variables.js";

/** A test that sent the run elsewhere. */
export interface FailedTest {
  /** A copy of the instruction, with its opcode at 0. */
  code: DataView;
  /** Of the instruction in its file. */
  offset: number;
  /** The file that holds it, if that is a library. */
  libraryPath?: string;
  /** The globals that it read, by address. */
  values: Map<number, number>;
}

/** More failed tests, faults or suggestions than this in one fragment would explain nothing more. */
const MOST_KEPT = 100;
/** A test in a loop is asked for suggestions only this often, since that costs far more than running it. */
const MOST_ASKED = 8;

/** What one run of a fragment did. It is kept only for objects that a report or an export observes. */
export class Trace {
  /** The offsets of the pieces that it drew, other than as shadows. */
  readonly pieces: number[] = [];
  readonly failedTests: FailedTest[] = [];
  readonly faults: Diagnostic[] = [];
  leavesOutFarDetail = false;
  /** In a search for faults: values with which one of its tests would come out otherwise. */
  readonly suggestions: [address: number, value: number][] = [];
  /** There were more of them than it keeps. */
  dropsSuggestions = false;
  /** How often each test has been asked for them, by its address. */
  private asked: Map<number, number> | undefined;
  /** The globals that the current instruction has read, by address. */
  private values: Map<number, number> | undefined;

  /** A search for faults has no use for the tests that failed. */
  constructor(private readonly keepsTests = true) {}

  startInstruction(): void {
    this.values = undefined;
  }

  addRead(address: number, value: number): void {
    if (!this.keepsTests) return;
    this.values ??= new Map();
    this.values.set(address, value);
  }

  addFailedTest(program: Program, at: number, end: number): void {
    if (!this.keepsTests || this.failedTests.length === MOST_KEPT) return;
    const { buffer, byteOffset } = program.code;
    this.failedTests.push({
      code: new DataView(buffer.slice(byteOffset + at, byteOffset + end)),
      offset: fileOffsetOf(program, at),
      libraryPath: program.library?.file.path,
      values: this.values ?? new Map(),
    });
  }

  /** Whether the test at this address should make suggestions this time. */
  asks(address: number): boolean {
    this.asked ??= new Map();
    const times = this.asked.get(address) ?? 0;
    if (times < MOST_ASKED) this.asked.set(address, times + 1);
    return times < MOST_ASKED;
  }

  /** Suggests one value for each outcome of a test but the present one, from the `hints` if any value may occur. */
  suggest(address: number, value: number, hints: readonly number[], outcomeOf: (value: number) => unknown): void {
    const outcomes = [outcomeOf(value)];
    for (const other of valuesOf(address) ?? [...hints, 0, 1]) {
      const outcome = outcomeOf(other);
      if (outcomes.includes(outcome) || this.dropsSuggestions) continue;
      outcomes.push(outcome);
      if (this.suggestions.some(([a, v]) => a === address && v === other)) continue;
      if (this.suggestions.length === MOST_KEPT) this.dropsSuggestions = true;
      else this.suggestions.push([address, other]);
    }
  }

  addFault(fault: Diagnostic): void {
    if (this.faults.length < MOST_KEPT) this.faults.push(fault);
  }
}
