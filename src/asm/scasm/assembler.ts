import { LatbandError } from "../../base/diagnostic.js";
import { OutputTooLarge } from "../../format/codec/writer.js";
import { type Assembly, CUT_SHORT, type Include, StatementError } from "../source.js";
import { Arguments } from "./arguments.js";
import { isCommand, runCommand } from "./commands/index.js";
import { Expansion } from "./expansion.js";
import { link, linkRaw } from "./link.js";
import { FatalError, quoted } from "./messages.js";
import { StatementReader } from "./reader.js";
import { AssemblerState } from "./state.js";
import { type Frame, type SourceLines, type Spot, type Statement, startOf, startOfFile } from "./statement.js";

/** `failed` skips both branches of a `mif` whose test could not be worked out, or that is itself skipped. */
interface Conditional {
  branch: "taken" | "skipped" | "failed";
  opener: Statement;
}

const DIRECTIVES = new Set(["macro", "include", "mif", "melse", "mifend"]);
const CONDITIONAL = /^\s*(mif|melse|mifend)\b/i;
/** Words may follow these on their line, and are ignored. */
const WITHOUT_ARGUMENTS =
  /^(end\w+|melse|mifend|nop|return|perspective|concave\w*|start(surface|timer)|transformend|poverride|inst_7d|exit|sleep|area16n)$/i;
const UNBRACKETED = new Set(["synth", "block", "mblock"]);

const isKnown = (name: string): boolean => DIRECTIVES.has(name.toLowerCase()) || isCommand(name.toLowerCase());

/** Reads files statement by statement, carrying on after each error. */
export class Assembler {
  readonly state = new AssemblerState();
  /** An error has ended the run. */
  stopped = false;
  private readonly expansion: Expansion;
  private readonly conditionals: Conditional[] = [];

  constructor(include?: Include) {
    this.expansion = new Expansion(include);
  }

  /** With `macroArguments`, the file is read as a macro that nothing calls. */
  read(file: SourceLines, macroArguments?: readonly string[]): void {
    this.readFrame({
      file,
      macroArguments,
      callNumber: macroArguments ? this.expansion.nextCallNumber() : 0,
      depth: 0,
    });
  }

  /** Faults of the whole source are reported at the start of `main`. */
  finish(main: SourceLines): Assembly {
    const { state } = this;
    const { messages, header } = state;
    const isRaw = state.rawAreas.length > 0;
    if (!this.stopped) {
      for (const { branch, opener } of this.conditionals) {
        // One that is left open while it is taken hides nothing.
        messages[branch === "taken" ? "warning" : "error"](startOf(opener), "this mif has no mifend");
      }
      state.closeForgotten();
      if (!header && !isRaw && messages.errorCount === 0) {
        messages.error(startOfFile(main), "the source has no Header( type north south east west )");
      }
    }
    if (messages.errorCount > 0) return { messages: messages.all };
    try {
      const bytes = isRaw ? linkRaw(state.rawAreas) : header && link(state, header.worldSet, header.bounds);
      return { bytes, messages: messages.all };
    } catch (error) {
      this.report(error, startOfFile(main));
      return { messages: messages.all };
    }
  }

  private get skipping(): boolean {
    return this.conditionals.length > 0 && this.conditionals.at(-1)?.branch !== "taken";
  }

  private readFrame(frame: Frame): void {
    if (frame.file.isBinary) {
      const cause = "this is a binary file, or UTF-16 without a byte-order mark";
      this.report(new FatalError(cause), startOfFile(frame.file, frame));
    }
    const reader = new StatementReader(frame, isKnown, (characters) => this.expansion.spend(characters));
    let inPreamble = true;
    for (let line = reader.peekLine(); line !== undefined && !this.stopped; line = reader.peekLine()) {
      if (this.skipping && !CONDITIONAL.test(line)) {
        reader.line++;
        continue;
      }
      let args: Arguments | undefined;
      try {
        const statement = reader.next();
        const { name } = statement;
        if (name === "" && statement.text.trim() === "") continue;
        const bracketed = !this.skipping && name !== "" && name[0] !== ":" && reader.readBrackets(statement);
        if (!bracketed && !this.skipping && isProse(statement, reader.rest, inPreamble)) {
          this.state.messages.warning(startOf(statement), "this line is ignored; start a comment with ;");
          continue;
        }
        inPreamble = false;
        if (!bracketed && UNBRACKETED.has(name.toLowerCase())) statement.argumentsEnd = statement.text.length;
        args = new Arguments(statement, this.state);
        this.run(args);
        this.warnOfSecondStatement(statement, reader.rest);
      } catch (error) {
        this.report(error, args?.spot ?? reader.spot ?? startOfFile(frame.file, frame));
      }
    }
    const { file } = frame;
    if (file.isCutShort) this.state.messages.warning(startOfFile(file, frame, file.lines.length - 1), CUT_SHORT);
  }

  private run(args: Arguments): void {
    const { statement } = args;
    const name = statement.name.toLowerCase();
    if (name === "") args.fail(`expected a command or a :label, but found ${quoted(statement.text.trim())}`);
    else if (name.startsWith(":")) this.defineLabel(statement);
    else if (name === "macro" || name === "include") this.readFrame(this.expansion.enter(args, name === "macro"));
    else if (DIRECTIVES.has(name)) this.branch(name, args);
    else runCommand(name, args);
  }

  private defineLabel(statement: Statement): void {
    const { block } = this.state;
    if (!block) throw new StatementError(`the label ${quoted(statement.name)} belongs between Area and EndA`);
    // A bare colon already means the end of the block.
    if (statement.name !== ":") block.define(statement.name, statement);
  }

  private branch(name: string, args: Arguments): void {
    const { conditionals } = this;
    if (name === "mif") {
      const { skipping } = this;
      const opened: Conditional = { branch: "failed", opener: args.statement };
      conditionals.push(opened);
      if (skipping) return;
      const holds = args.real("condition") !== 0;
      args.end();
      opened.branch = holds ? "taken" : "skipped";
      return;
    }
    const open = conditionals.at(-1) ?? args.fail(`${name} has no mif before it`);
    if (name === "mifend") conditionals.pop();
    else if (open.branch !== "failed") open.branch = open.branch === "taken" ? "skipped" : "taken";
  }

  private warnOfSecondStatement(statement: Statement, rest: string): void {
    const second = rest === "" ? null : /^([ \t]*)(\w+)[ \t]*\(/.exec(rest);
    if (!second || !isKnown(second[2])) return;
    const spot = { statement, at: statement.text.length - rest.length + second[1].length };
    this.state.messages.warning(spot, `${second[2]} is ignored: a line holds one statement`);
  }

  private report(error: unknown, spot: Spot): void {
    if (!(error instanceof LatbandError)) throw error;
    const { messages, block } = this.state;
    messages.error(spot, error.message);
    if (block) block.hasErrors = true;
    if (error instanceof FatalError || error instanceof OutputTooLarge || messages.tooMany) this.stopped = true;
  }
}

/** Published macros have lines of prose that lack their `;`, mostly above the first statement. */
function isProse({ name }: Statement, rest: string, inPreamble: boolean): boolean {
  if (name.startsWith(":")) return false;
  const wordFollows = /^[ \t]+[a-z]{2}/i.test(rest);
  if (!isKnown(name)) return inPreamble || (wordFollows && /^[a-z]+$/i.test(name));
  return inPreamble && wordFollows && !WITHOUT_ARGUMENTS.test(name);
}
