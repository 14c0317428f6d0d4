import { LatbandError } from "../../base/diagnostic.js";
import { LIMITS } from "../../base/limits.js";
import { CUT_SHORT, decodeSource, linesOf, type SourceText } from "../source.js";
import { FatalFault, Fault, type Token, tokenize } from "./tokens.js";

/** The text of a source file. Throws a LatbandError if the file is binary. `warn` is told what is left out of it. */
export function textOfSource(source: SourceText, warn: (place: Token, message: string) => void): string {
  const { text, isBinary, isCutShort } = decodeSource(source);
  if (isBinary) throw new LatbandError(`${source.path} is a binary file, or UTF-16 without a byte-order mark`);
  if (isCutShort) {
    const lines = linesOf(text);
    const last = { file: source.path, line: lines.length, text: lines[lines.length - 1] };
    warn({ ...tokenize("$", last)[0], column: last.text.length + 1 }, CUT_SHORT);
  }
  return text;
}

/** The statements of one file, macro call or `rept`. */
export type Lines = Iterator<Token[], void>;

/** Statements, each with at least one token. One whose line ends in `,` or `\` goes on in the next. */
export function* linesOfText(file: string, text: string, caller?: Token): Generator<Token[], void> {
  let carried: Token[] = [];
  let commentMark: string | undefined;
  for (const [index, line] of linesOf(text).entries()) {
    if (commentMark) {
      if (line.includes(commentMark)) commentMark = undefined;
      continue;
    }
    const tokens = tokenize(line, { file, line: index + 1, text: line }, caller);
    if (tokens[0]?.key === "COMMENT" && tokens[1]?.kind === "mark" && !":=".includes(tokens[1].key)) {
      if (!line.includes(tokens[1].key, tokens[1].column)) commentMark = tokens[1].key;
      continue;
    }
    const last = tokens.at(-1)?.key;
    if (last === "\\") tokens.pop();
    for (const token of tokens) carried.push(token);
    if (last === "," || last === "\\" || carried.length === 0) continue;
    yield carried;
    carried = [];
  }
  if (carried.length > 0) yield carried;
}

interface Condition {
  token: Token;
  active: boolean;
  /** A branch has run, or the test was faulty, so no later branch may run. */
  settled: boolean;
  hasElse: boolean;
}

interface Frame {
  lines: Lines;
  isExpansion: boolean;
  conditions: Condition[];
}

/** Characters that macros, repeats and includes may make in all: about a million short lines. */
const MOST_EXPANDED = 32_000_000;

/** The files and macro calls that are being read, innermost last. */
export class LineStack {
  private readonly frames: Frame[] = [];
  private expanded = 0;

  /** The open `if`s of the innermost frame. */
  get conditions(): Condition[] {
    return this.frames[this.frames.length - 1].conditions;
  }

  get isEmpty(): boolean {
    return this.frames.length === 0;
  }

  push(lines: Lines, isExpansion: boolean, place?: Token): void {
    if (place && this.frames.length > LIMITS.macroDepth) {
      throw new FatalFault(
        place,
        `macros and includes nest at most ${LIMITS.macroDepth} deep; does this one call itself?`,
      );
    }
    this.frames.push({ lines, isExpansion, conditions: [] });
  }

  /** The next statement of the innermost frame. At its end the frame is dropped, and there is none. */
  next(): Token[] | undefined {
    const { lines, conditions } = this.frames[this.frames.length - 1];
    const { value } = lines.next();
    if (value) return value;
    this.frames.pop();
    if (conditions.length > 0) throw new Fault(conditions[0].token, "this conditional has no endif");
    return undefined;
  }

  /** The statements up to the `endm` that matches `opener`. */
  body(opener: Token): Token[][] {
    const { lines } = this.frames[this.frames.length - 1];
    const body: Token[][] = [];
    let depth = 1;
    for (let line = lines.next().value; line; line = lines.next().value) {
      const [first, second] = line[1]?.key === ":" ? line.slice(2) : line;
      if (second?.key === "MACRO" || REPEATERS.has(first?.key)) depth++;
      else if (first?.key === "ENDM" && --depth === 0) return body;
      body.push(line);
    }
    throw new Fault(opener, `this ${opener.text} has no endm`);
  }

  exitExpansion(place: Token): void {
    if (!this.frames.at(-1)?.isExpansion) throw new Fault(place, `${place.text} is outside any macro`);
    this.frames.pop();
  }

  clear(): void {
    this.frames.length = 0;
  }

  readonly charge = (characters: number, place: Token): void => {
    this.expanded += characters;
    if (this.expanded <= MOST_EXPANDED) return;
    throw new FatalFault(place, `macros, repeats and includes expand past the limit of ${MOST_EXPANDED} characters`);
  };
}

export const REPEATERS = new Set(["REPT", "REPEAT", "IRP", "FOR"]);
