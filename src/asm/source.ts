import { LatbandError } from "../base/diagnostic.js";
import { isAnsi } from "../format/codec/ansi.js";
import { decodeText } from "../format/codec/text.js";

/** A source file as it was read: Windows-1252, UTF-8, or UTF-16 with a byte-order mark. */
export interface SourceText {
  /** As shown in messages, and as given back to `Include` as `from`. */
  path: string;
  bytes: Uint8Array;
}

/** The SDK's macro style, or SCASM. */
export type Language = "sdk" | "scasm";

export interface DecodedSource {
  /** Up to any Ctrl-Z. A binary file has none. */
  text: string;
  isBinary: boolean;
  /** What look like statements follow the Ctrl-Z. */
  isCutShort: boolean;
}

/** Text that went through two conversions has two carriage returns to a line. */
export function linesOf(text: string): string[] {
  return text.replace(/\r\r?\n|\r/g, "\n").split("\n");
}

export const CUT_SHORT = "a Ctrl-Z character ends the file here, so the statements after it are left out";

export function decodeSource({ bytes }: SourceText): DecodedSource {
  // A no-break space that was pasted from a web page may be in UTF-8 when the rest is not.
  const whole = decodeText(bytes).normalize().replaceAll("\xc2\xa0", "\xa0");
  const [text] = whole.split("\x1a", 1);
  // Some editors leave zeros after the last line.
  if (/\0[^\0\s]/.test(text)) return { text: "", isBinary: true, isCutShort: false };
  const isCutShort = /^[ \t]*[a-z]/im.test(whole.slice(text.length).replaceAll("\x1a", ""));
  return { text: text.replaceAll("\0", ""), isBinary: false, isCutShort };
}

/** The text as a BGL will hold it, with one character for each byte. `warn` is told of a letter that is lost. */
export function storable(text: string, warn: (message: string) => void): string {
  return text.replace(/\P{ASCII}/gu, (letter) => {
    if (isAnsi(letter)) return letter;
    warn(`"${letter}" becomes "?", because the simulator has only the letters of Windows-1252`);
    return "?";
  });
}

/** Finds a file that source names, as typed there: any letter case, `\` or `/`. Undefined if there is none. */
export type Include = (name: string, from: string) => SourceText | undefined;

/** Lines and columns count from 1. */
export interface SourcePlace {
  file: string;
  line: number;
  column: number;
}

export interface SourceMessage extends SourcePlace {
  severity: "error" | "warning";
  message: string;
  /** The source line. */
  text: string;
  /** The macro calls and includes that led here, innermost first. */
  calledFrom: SourcePlace[];
}

export interface Assembly {
  /** Absent if any message is an error. */
  bytes?: Uint8Array;
  messages: SourceMessage[];
}

/** Stops the statement being assembled; the assembler reports it and goes on to the next. */
export class StatementError extends LatbandError {}

/** Of a very long line, only this many characters on either side of the place are shown. */
const SHOWN_EACH_SIDE = 300;

/** The message, its source line with a caret under the place, and the chain of calls. */
export function formatSourceMessage(message: SourceMessage): string {
  const where = ({ file, line, column }: SourcePlace): string => `${file}:${line}:${column}`;
  const from = Math.max(0, message.column - 1 - SHOWN_EACH_SIDE);
  const indent = message.text.slice(from, message.column - 1).replace(/[^\t]/g, " ");
  return [
    `${where(message)}: ${message.severity}: ${message.message}`,
    `  ${message.text.slice(from, message.column + SHOWN_EACH_SIDE)}`,
    `  ${indent}^`,
    ...message.calledFrom.map((place) => `  called from ${where(place)}`),
  ].join("\n");
}
