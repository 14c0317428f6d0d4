import { StatementError } from "../source.js";
import { type Frame, MACRO_ARGUMENT, pastQuoted, type Spot, type Statement, textStart } from "./statement.js";

const NAME = /:[\w$@]*|\w*/y;
const CALL_AT_LINE_START = /^[ \t]*(\w+)\(/;
const CLOSER_AT_LINE_START = /^[ \t]*(enda|endobj|end1[56]|endc|endnl|melse|mifend)\b/i;

/** Cuts one frame's lines into statements. */
export class StatementReader {
  /** The line to be read next. */
  line = 0;
  /** What is being read, for the place of an error. */
  spot?: Spot;
  /** What the last statement left on its last line. */
  rest = "";

  constructor(
    private readonly frame: Frame,
    private readonly isCommand: (name: string) => boolean,
    /** This is told how many characters each macro argument will add, so that it can stop a runaway macro. */
    private readonly spend: (characters: number) => void,
  ) {}

  /** Passes blank lines, and returns the next line as written, without reading it. */
  peekLine(): string | undefined {
    const { code } = this.frame.file;
    while (this.line < code.length && textStart(code[this.line]) === code[this.line].length) this.line++;
    return code[this.line];
  }

  /** A statement that has no brackets has the rest of its line as `rest`, and no arguments. */
  next(): Statement {
    const { frame, line } = this;
    const written = frame.file.code[this.line++];
    const statement = { frame, line, text: written, name: "", nameAt: 0, argumentsAt: 0, argumentsEnd: 0 };
    this.spot = { statement, at: textStart(written) };
    const text = this.substitute(written);
    statement.text = text;
    statement.nameAt = textStart(text);
    NAME.lastIndex = statement.nameAt;
    NAME.test(text);
    const nameEnd = NAME.lastIndex;
    statement.name = text.slice(statement.nameAt, nameEnd);
    statement.argumentsAt = statement.argumentsEnd = nameEnd;
    this.rest = text.slice(nameEnd);
    return statement;
  }

  /** Reads on to the closing bracket, if an opening one follows the name. */
  readBrackets(statement: Statement): boolean {
    const bracket = textStart(this.rest);
    if (!this.rest.startsWith("(", bracket)) return false;
    statement.argumentsAt += bracket + 1;
    const { code } = this.frame.file;
    let line = statement.text;
    let depth = 1;
    for (let at = statement.argumentsAt; ; at = 0) {
      for (; at < line.length; at++) {
        const character = line[at];
        if (character === '"') at = pastQuoted(line, at);
        else if (character === "(") depth++;
        else if (character === ")" && --depth === 0) {
          statement.argumentsEnd = statement.text.length - line.length + at;
          this.rest = line.slice(at + 1);
          return true;
        }
      }
      if (this.line === code.length || this.startsStatement(code[this.line])) {
        this.spot = { statement, at: statement.argumentsAt - 1 };
        throw new StatementError("this bracket is never closed");
      }
      line = this.substitute(code[this.line++]);
      statement.text += `\n${line}`;
    }
  }

  /** Finds where the next statement starts, so that a missing bracket does not swallow the rest of the file. */
  private startsStatement(line: string): boolean {
    const call = CALL_AT_LINE_START.exec(line);
    return call ? this.isCommand(call[1]) : CLOSER_AT_LINE_START.test(line);
  }

  /** An argument that was not given stays as it is, and is reported where it is used. */
  private substitute(line: string): string {
    const { macroArguments } = this.frame;
    if (!macroArguments || !line.includes("%")) return line;
    return line.replace(MACRO_ARGUMENT, (use, number) => {
      const value = macroArguments[Number(number) - 1] ?? use;
      this.spend(value.length);
      return value;
    });
  }
}
