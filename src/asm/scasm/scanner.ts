import { StatementError } from "../source.js";
import { FatalError, quoted } from "./messages.js";
import type { AssemblerState } from "./state.js";
import { SPACE, type Spot, type Statement, textStart } from "./statement.js";

const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
/** A number of up to 15 digits is exact, and so is each of these. Their quotient is then the nearest real. */
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const WORD = /[!-\uffff]+/y;

/** A cursor over the text between a statement's brackets. */
export class Scanner {
  at = 0;
  /** The start of the argument read last, which is where errors point. */
  mark: number;
  readonly text: string;

  constructor(
    readonly statement: Statement,
    readonly state: AssemblerState,
  ) {
    this.text = statement.text.slice(statement.argumentsAt, statement.argumentsEnd);
    this.mark = statement.nameAt - statement.argumentsAt;
  }

  get spot(): Spot {
    return { statement: this.statement, at: this.statement.argumentsAt + this.mark };
  }

  get done(): boolean {
    this.skipSpace();
    return this.at >= this.text.length;
  }

  get atWordEnd(): boolean {
    return this.code <= SPACE;
  }

  get atDigit(): boolean {
    const { code } = this;
    return code >= ZERO && code <= NINE;
  }

  skipSpace(): void {
    this.at = textStart(this.text, this.at);
  }

  /** Reads digits with at most one point among them, or returns NaN. Most of a source is such numbers. */
  decimal(): number {
    const { text, at: start } = this;
    let whole = 0;
    let digits = 0;
    let point = -1;
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code >= ZERO && code <= NINE) {
        whole = 10 * whole + code - ZERO;
        digits++;
      } else if (code === POINT && point < 0) point = digits;
      else break;
    }
    if (digits === 0) return Number.NaN;
    if (digits >= POWERS_OF_TEN.length) return Number(text.slice(start, this.at));
    return point < 0 ? whole : whole / POWERS_OF_TEN[digits - point];
  }

  /** Moves to the next argument, which must be there. */
  begin(what: string): void {
    const missing = this.done;
    this.mark = this.at;
    if (!missing) return;
    const { name, nameAt, argumentsEnd } = this.statement;
    if (argumentsEnd === nameAt + name.length)
      this.fail(`${name} needs its arguments in brackets, opened on this line`);
    this.fail(`${name} has too few arguments: ${what} is missing`);
  }

  /** Reads what a sticky pattern matches right here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    const start = this.at;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** The next argument in lower case, if the pattern matches it; otherwise it is left unread. */
  takeWord(pattern: RegExp): string | undefined {
    this.skipSpace();
    const start = this.at;
    while (!this.atWordEnd) this.at++;
    const word = this.text.slice(start, this.at).toLowerCase();
    if (pattern.test(word)) {
      this.mark = start;
      return word;
    }
    this.at = start;
    return undefined;
  }

  end(): void {
    if (this.done) return;
    this.mark = this.at;
    const word = this.markedWord();
    this.failOnCommonCause(word);
    this.fail(`${this.statement.name} has too many arguments: ${quoted(word)} is one more than it takes`);
  }

  warn(message: string): void {
    this.state.messages.warning(this.spot, message);
  }

  fail(message: string): never {
    throw new StatementError(message);
  }

  /** Refuses the argument read last, naming the cause where it is a common one. */
  reject(expected: string): never {
    const word = this.markedWord();
    this.failOnCommonCause(word);
    const found = word ? `found ${quoted(word)}` : "the arguments end";
    return this.fail(`expected ${expected}, but ${found}`);
  }

  protected failOnMissingArgument(word: string): void {
    const use = /%[1-9]\d?/.exec(word)?.[0];
    if (!use) return;
    const { macroArguments, caller } = this.statement.frame;
    if (macroArguments) this.fail(`${use} has no value: the macro was given ${macroArguments.length} arguments`);
    if (caller) this.fail(`${use} has no value: Include passes no arguments, so call this file with Macro`);
    throw new FatalError(
      `${use} has no value: this file is a macro, so call it with Macro( file arguments ), or view or render it`,
    );
  }

  /** The character at the cursor, or 0 at the end. V8 gives up its quick code once it reads past a string's end. */
  private get code(): number {
    return this.at < this.text.length ? this.text.charCodeAt(this.at) : 0;
  }

  private failOnCommonCause(word: string): void {
    this.failOnMissingArgument(word);
    if (/\d,\d/.test(word)) {
      this.fail(`${quoted(word)} has a comma: write a decimal point in a number, and spaces between arguments`);
    }
    if (word.includes(",")) this.fail("arguments are separated by spaces, not commas");
  }

  private markedWord(): string {
    WORD.lastIndex = this.mark;
    return WORD.exec(this.text)?.[0] ?? "";
  }
}
