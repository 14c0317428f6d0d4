import { RADIANS_PER_DEGREE } from "../../geo/position.js";
import { quoted } from "./messages.js";
import type { Scanner } from "./scanner.js";
import type { AssemblerState } from "./state.js";
import { cosine, round, sine } from "./units.js";

export type Radix = 10 | 16;

export const LABEL = /:[\w$@]*/y;
export const VARIABLE = /\$\w+/y;
const OPERATOR = /<<|>>|[=!<>]=|[-+*/&|^<>]/y;
const FUNCTION = /[a-z]\w*(?=[[(])/iy;
const PREFIXED_HEX = /0x[\da-f]+/iy;
const HEX = /[\da-f]+/iy;
const DECIMAL = /(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy;
const DEEPEST_BRACKETS = 200;

const truth = (holds: boolean): number => (holds ? -1 : 0);

const OPERATORS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  "==": (left, right) => truth(left === right),
  "!=": (left, right) => truth(left !== right),
  "<": (left, right) => truth(left < right),
  ">": (left, right) => truth(left > right),
  "<=": (left, right) => truth(left <= right),
  ">=": (left, right) => truth(left >= right),
};

const FUNCTIONS = new Map<string, (value: number) => number>([
  ["int", Math.floor],
  ["round", round],
  ["abs", Math.abs],
  ["sqrt", Math.sqrt],
  ["sin", sine],
  ["cos", cosine],
  ["tan", (degrees) => Math.tan(degrees * RADIANS_PER_DEGREE)],
  ["asin", (value) => Math.asin(value) / RADIANS_PER_DEGREE],
  ["acos", (value) => Math.acos(value) / RADIANS_PER_DEGREE],
  ["atan", (value) => Math.atan(value) / RADIANS_PER_DEGREE],
]);

const SECTION_BITS: Record<string, number> = { Area: 0x200, LibObj: 0x400, Area15: 0x8000 };

const BUILT_IN_VARIABLES = new Map<string, (state: AssemblerState) => number | undefined>([
  // Macros test the version to choose their commands.
  ["$version", () => 295],
  ["$pi", () => Math.PI],
  ["$ic", ({ block }) => block?.statementStart ?? 0],
  ["$lat", ({ origin }) => origin?.lat],
  ["$lon", ({ origin }) => origin?.lon],
  ["$section", ({ block }) => SECTION_BITS[block?.kind ?? ""] ?? 0],
  ["$areaflag", () => 0],
]);

/** Reads one argument as a number. Operators have no precedence: they apply from left to right. */
export function evaluate(from: Scanner, radix: Radix, what: string): number {
  const value = (radix === 10 ? plainNumber(from) : undefined) ?? new Expression(from, radix, what).chain(false);
  if (!from.atWordEnd) rejectNumber(from, radix, what);
  if (!Number.isFinite(value)) from.fail(`${what} is not a finite number`);
  return value;
}

/** Reads the argument if it is a decimal number and nothing else, as nearly all are. */
function plainNumber(from: Scanner): number | undefined {
  const start = from.at;
  const negative = from.text[start] === "-";
  if (negative) from.at++;
  const value = from.decimal();
  if (from.atWordEnd && !Number.isNaN(value)) return negative ? -value : value;
  from.at = start;
  return undefined;
}

function rejectNumber(from: Scanner, radix: Radix, what: string): never {
  return from.reject(`a ${radix === 16 ? "hexadecimal " : ""}number for ${what}`);
}

class Expression {
  private depth = 0;

  constructor(
    private readonly from: Scanner,
    private readonly radix: Radix,
    private readonly what: string,
  ) {}

  /** Reads values joined by operators. White space ends them, unless `spaced` is set. */
  chain(spaced: boolean): number {
    const { from } = this;
    let value = this.signed(spaced);
    for (;;) {
      if (spaced) from.skipSpace();
      const operator = from.atWordEnd ? undefined : from.take(OPERATOR);
      if (!operator) return value;
      const right = this.signed(spaced);
      if (operator === "/" && right === 0) from.fail("division by zero");
      value = OPERATORS[operator](value, right);
    }
  }

  private signed(spaced: boolean): number {
    const { from } = this;
    let negative = false;
    for (; ; from.at++) {
      if (spaced) from.skipSpace();
      if (from.text[from.at] === "-") negative = !negative;
      else if (from.text[from.at] !== "+") return negative ? -this.operand() : this.operand();
    }
  }

  private operand(): number {
    const { from } = this;
    const first = from.text[from.at];
    if (first === "[" || first === "(") return this.bracketed(() => this.chain(true));
    if (first === "$") return this.variable();
    if (first === ":") return this.labelOffset();
    const name = first > "9" ? from.take(FUNCTION) : undefined;
    if (name) return this.bracketed(() => this.call(name));
    const digits = from.take(PREFIXED_HEX) ?? from.take(this.radix === 16 ? HEX : DECIMAL) ?? this.reject();
    return this.radix === 16 ? Number.parseInt(digits, 16) : Number(digits);
  }

  private bracketed(inside: () => number): number {
    const { from } = this;
    if (++this.depth > DEEPEST_BRACKETS) from.fail(`brackets nest deeper than the limit of ${DEEPEST_BRACKETS}`);
    const closer = from.text[from.at++] === "[" ? "]" : ")";
    const value = inside();
    from.skipSpace();
    if (from.text[from.at] !== closer) {
      from.mark = from.text[from.at] === "," ? from.at - 1 : from.at;
      from.reject(`an operator or ${closer}`);
    }
    from.at++;
    this.depth--;
    return value;
  }

  private call(name: string): number {
    const { from } = this;
    const lowerName = name.toLowerCase();
    const simple = FUNCTIONS.get(lowerName);
    if (simple) return simple(this.chain(true));
    if (lowerName === "adrpat") from.fail("adrpat is a whole argument of Dwx or Dwd, and cannot be used elsewhere");
    if (lowerName !== "atan2" && lowerName !== "ipt") from.fail(`there is no function called ${quoted(name)}`);
    from.skipSpace();
    const first = this.chain(false);
    from.skipSpace();
    if (lowerName === "atan2") return Math.atan2(first, this.chain(true)) / RADIANS_PER_DEGREE;
    const axis = from.take(/[xzy]/iy) ?? from.fail("ipt needs a point number, then x, z or y");
    const point = from.state.block?.points.get(first) ?? from.fail(`point ${first} is not defined`);
    return point["xzy".indexOf(axis.toLowerCase())];
  }

  private variable(): number {
    const { from } = this;
    const name = from.take(VARIABLE) ?? this.reject();
    const value = from.state.variables.get(name) ?? BUILT_IN_VARIABLES.get(name.toLowerCase())?.(from.state);
    if (value !== undefined) return value;
    from.mark = from.at - name.length;
    return from.fail(`the variable ${quoted(name)} is not defined; letter case counts`);
  }

  private labelOffset(): number {
    const { from } = this;
    const label = from.take(LABEL) ?? this.reject();
    const offset = from.state.block?.offsetOf(label, from.statement);
    return offset ?? from.fail(`the label ${quoted(label)} must be defined before it is used as a number`);
  }

  private reject(): never {
    const { from } = this;
    if (this.depth > 0) from.mark = from.at;
    return rejectNumber(from, this.radix, this.what);
  }
}
