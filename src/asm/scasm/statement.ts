import { type DecodedSource, decodeSource, linesOf, type SourceText } from "../source.js";

/** A source file cut into lines. */
export interface SourceLines extends Omit<DecodedSource, "text"> {
  path: string;
  /** As written. */
  lines: string[];
  /** Without comments. */
  code: string[];
  characters: number;
}

/** One reading of a file: the main source, an include or a macro call. */
export interface Frame {
  file: SourceLines;
  /** Absent unless the file is read as a macro. */
  macroArguments?: readonly string[];
  /** Makes `@` labels unique to a macro call; 0 outside macros. */
  callNumber: number;
  depth: number;
  caller?: Spot;
}

export interface Statement {
  frame: Frame;
  /** Index of its first line. */
  line: number;
  /** Its whole lines, joined by line feeds, with macro arguments put in. */
  text: string;
  name: string;
  nameAt: number;
  argumentsAt: number;
  argumentsEnd: number;
}

/** A character of a statement. Lines and columns are worked out only for messages. */
export interface Spot {
  statement: Statement;
  at: number;
}

export const MACRO_ARGUMENT = /%([1-9]\d?)/g;

/** Source copied from a web page has no-break spaces. After another high byte, A0 may be half of an Asian letter. */
const NO_BREAK_SPACES = /\xa0(?<![\x80-\uffff]\xa0)\xa0*/g;

export function splitLines(source: SourceText): SourceLines {
  const { text: decoded, ...flaws } = decodeSource(source);
  const text = decoded.replace(NO_BREAK_SPACES, (run) => " ".repeat(run.length));
  const lines = linesOf(text);
  return { path: source.path, lines, code: lines.map(withoutComment), characters: text.length, ...flaws };
}

/** Every character up to this code is blank. */
export const SPACE = 0x20;

/** Where the next character that is not blank lies, or else the end. */
export function textStart(text: string, from = 0): number {
  let at = from;
  while (at < text.length && text.charCodeAt(at) <= SPACE) at++;
  return at;
}

/** The quote that closes the one at `at`. A quote with no partner on its line is an ordinary character. */
export function pastQuoted(line: string, at: number): number {
  return Math.max(at, line.indexOf('"', at + 1));
}

function withoutComment(line: string): string {
  if (!line.includes(";")) return line;
  for (let at = 0; at < line.length; at++) {
    if (line[at] === '"') at = pastQuoted(line, at);
    else if (line[at] === ";") return line.slice(0, at);
  }
  return line;
}

export function startOf(statement: Statement): Spot {
  return { statement, at: statement.nameAt };
}

export function startOfFile(file: SourceLines, frame: Frame = { file, callNumber: 0, depth: 0 }, line = 0): Spot {
  return startOf({ frame, line, text: "", name: "", nameAt: 0, argumentsAt: 0, argumentsEnd: 0 });
}
