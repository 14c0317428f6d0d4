import { type Field, readField } from "../../format/codec/layout.js";
import { RECORD_MACROS } from "../sdk/built-ins.js";
import type { RecordMacro } from "../sdk/record.js";

/** One call of a macro, and the bytes that it stands for. */
export interface Line {
  at: number;
  size: number;
  macro: RecordMacro;
  /** The start of its section. */
  base?: number;
  /** A comment on a line of its own, above. */
  heading?: string;
  note?: string;
}

/** The rest of a file that needs more is listed as bytes. */
const MOST_LINES = 1_000_000;

export function macroNamed(name: string): RecordMacro {
  return RECORD_MACROS.get(name) as RecordMacro;
}

/** A file, and what has been made out in it so far. Where records overlap, the first to claim a byte has it. */
export class Listing {
  readonly lines: Line[] = [];
  /** Macros that end a block, by the offset at which it ends. */
  readonly closers = new Map<number, string>();
  /** Labels with a better name than their offset. */
  readonly names = new Map<number, string>();
  /** Where code starts and ends that is made out only when it is printed, so that a large file is never held whole. */
  readonly postponed = new Map<number, number>();
  private readonly claimed: Uint8Array;
  private effortLeft: number;

  /** It lists the bytes from `start` up to `end`. */
  constructor(
    readonly view: DataView,
    private readonly start = 0,
    end = view.byteLength,
  ) {
    this.claimed = new Uint8Array(end - start);
    this.effortLeft = 32 * (end - start);
  }

  /**
   * Takes from a budget of a few passes over the file. Once a tangled file has used it up, the rest is listed as bytes.
   */
  afford(bytes: number): boolean {
    this.effortLeft -= bytes;
    return this.effortLeft >= 0;
  }

  isFree(offset: number, size = 1): boolean {
    const at = offset - this.start;
    if (at < 0 || at + size > this.claimed.length || this.claimed[at] || !this.afford(size)) return false;
    return !this.claimed.subarray(at, at + size).includes(1);
  }

  /** Adds the lines if all the bytes are free. Those that no line covers are listed raw. */
  claim(at: number, size: number, lines: readonly Line[]): boolean {
    if (this.lines.length + lines.length > MOST_LINES || !this.isFree(at, size)) return false;
    this.claimed.fill(1, at - this.start, at - this.start + size);
    for (const line of lines) this.lines.push(line);
    return true;
  }

  /** The line, if the macro can make the bytes at `at` and they lie before `end`. */
  match(macro: RecordMacro, at: number, end = this.view.byteLength): Line | undefined {
    const { fields } = macro.head;
    let { size } = macro.head;
    if (at < 0 || at + size > end) return undefined;
    for (const field of fields) {
      if (field.name === "" && readField(this.view, at, field) !== field.preset) return undefined;
      if (field.kind === "count" && macro.item) size += macro.item.size * readField(this.view, at, field);
      if (field.measures !== "record" || macro.closedBy) continue;
      const stated = readField(this.view, at, field) - field.bias;
      if (stated < size || (stated > size && fields.at(-1)?.kind !== "string")) return undefined;
      size = stated;
    }
    return at + size <= end ? { at, size, macro } : undefined;
  }

  firstMatch(macros: readonly RecordMacro[], at: number, end?: number): Line | undefined {
    for (const macro of macros) {
      const line = this.match(macro, at, end);
      if (line) return line;
    }
    return undefined;
  }

  /** Lines of these macros, one after another for as long as any fits. */
  matchRun(macros: readonly RecordMacro[], start: number, end: number): Line[] {
    const lines: Line[] = [];
    for (let line = this.firstMatch(macros, start, end); line; line = this.firstMatch(macros, endOf(line), end)) {
      lines.push(line);
    }
    return lines;
  }

  /** Matches one record and claims it. */
  add(macros: readonly RecordMacro[], at: number, base?: number, end?: number): Line | undefined {
    const line = this.firstMatch(macros, at, end);
    return line && this.claim(at, line.size, [line]) ? Object.assign(line, { base }) : undefined;
  }

  /** Claims lines of one macro, as many as fit. */
  addRun(name: string, start: number, end: number): void {
    const macros = [macroNamed(name)];
    const last = Math.min(end, this.view.byteLength);
    for (let at = start; this.add(macros, at, undefined, last); ) at += macros[0].head.size;
  }

  /** The number in the line's field of that name. */
  read({ at, macro }: Line, name: string): number {
    return readField(this.view, at, macro.head.fields.find((field) => field.name === name) as Field);
  }
}

export function endOf({ at, size }: Line): number {
  return at + size;
}
