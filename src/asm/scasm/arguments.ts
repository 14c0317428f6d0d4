import { VALUES_IN_BYTES } from "../../format/codec/writer.js";
import { storable } from "../source.js";
import type { Block } from "./block.js";
import { evaluate, LABEL, type Radix } from "./expression.js";
import { Scanner } from "./scanner.js";
import type { StoredBox } from "./state.js";
import {
  cosine,
  metresBetween,
  movedBy,
  type Point,
  round,
  type StoredPosition,
  sine,
  storedLatitude,
  storedLongitude,
} from "./units.js";

const WORD = /"[^"\n]*"|[!-\uffff]+/y;
const HALF_TURN = 2 ** 31;
const NORTH_OR_SOUTH = /[ns][ \t]*|[-+]/iy;
const EAST_OR_WEST = /[ew][ \t]*|[-+]/iy;

/** A statement's arguments, read one by one. `what` names the argument in messages. */
export class Arguments extends Scanner {
  /** The open block. Only the commands that belong inside one ask for it. */
  get block(): Block {
    return this.state.block as Block;
  }

  real(what: string): number {
    this.begin(what);
    return evaluate(this, 10, what);
  }

  integer(what: string, radix: Radix = 10): number {
    this.begin(what);
    const value = evaluate(this, radix, what);
    const whole = Math.trunc(value);
    if (whole !== value && !this.state.options.get("interr")) {
      this.warn(`${what} is a whole number, so ${value} is cut to ${whole}; Set( interr 1 ) allows this`);
    }
    return whole;
  }

  /** A whole number for a field of `size` bytes. */
  sized(what: string, size: number, signed = false, radix: Radix = 10): number {
    return this.fitted(this.integer(what, radix), what, size, signed);
  }

  /** Warns if a value wraps in its field. Sources write -1 for "all bits", so a field with no sign takes either kind. */
  fitted(value: number, what: string, size: number, signed = false): number {
    if (Math.abs(value) === Number.POSITIVE_INFINITY) this.fail(`${what} is too large`);
    const range = VALUES_IN_BYTES[size];
    if (value < -range / 2 || value >= (signed ? range / 2 : range)) {
      const [least, most] = signed ? [-range / 2, range / 2 - 1] : [0, range - 1];
      const wrapped = value - range * Math.floor((value - least) / range);
      this.warn(`${what} wraps from ${value} to ${wrapped}, because its field holds ${least} to ${most}`);
    }
    return value;
  }

  between(what: string, lowest: number, highest: number): number {
    const value = this.integer(what);
    if (value < lowest || value > highest) this.fail(`${what} must be from ${lowest} to ${highest}, not ${value}`);
    return value;
  }

  /** All the arguments that remain, each for a field of 16 bits. */
  integers(what: string): number[] {
    const values: number[] = [];
    while (!this.done) values.push(this.sized(what, 2));
    return values;
  }

  /** One word, or text in quotes, which are dropped. */
  word(what: string): string {
    this.begin(what);
    const word = this.take(WORD) ?? "";
    this.checkText(word);
    return /^".*"$/.test(word) ? word.slice(1, -1) : word;
  }

  /** Everything up to the closing bracket. */
  freeText(): string {
    this.skipSpace();
    this.mark = this.at;
    this.at = this.text.length;
    const text = this.text.slice(this.mark).replace(/\n+/g, " ");
    this.checkText(text);
    return text;
  }

  /** As `word` and `freeText`, for text that goes into the file. */
  storedWord(what: string): string {
    return storable(this.word(what), (message) => this.warn(message));
  }

  storedText(): string {
    return storable(this.freeText(), (message) => this.warn(message));
  }

  /** The value of the keyword that comes next. The table's keys are in lower case. */
  choice<T>(what: string, table: Readonly<Record<string, T>>): T {
    const word = this.word(what).toLowerCase();
    if (Object.hasOwn(table, word)) return table[word];
    return this.reject(`${what} (${Object.keys(table).join(", ").toUpperCase()})`);
  }

  /** Writes the distance to a label, once it is known. `:[n]` gives the distance itself. */
  reference(what: string, size: number): void {
    const { block } = this;
    this.begin(what);
    if (this.take(/:(?=\[)/y)) {
      block.put(this.sized(what, size, true), size);
      return;
    }
    const label = this.take(LABEL);
    if (label === undefined || !this.atWordEnd) this.reject(`a :label for ${what}`);
    block.refer(label, this.spot, size);
  }

  latitude(): number {
    const degrees = this.degrees("latitude", NORTH_OR_SOUTH, "N47:27:30.5");
    if (Math.abs(degrees) > 90) this.reject("a latitude of at most 90 degrees");
    return storedLatitude(degrees);
  }

  longitude(): number {
    const degrees = this.degrees("longitude", EAST_OR_WEST, "W122:18:30.5");
    if (Math.abs(degrees) > 720) this.reject("a longitude of at most two turns");
    return storedLongitude(degrees);
  }

  position(): StoredPosition {
    const form = this.takeWord(/^[dr]$/);
    if (!form) {
      const position = { lat: this.latitude(), lon: this.longitude() };
      if (this.state.block) this.state.firstPosition ??= position;
      return position;
    }
    const { origin = this.state.block?.hasErrors ? { lat: 0, lon: 0 } : undefined } = this.state;
    if (!origin) this.fail("a relative position needs a GRP or an open Area to count from");
    if (form === "d") return movedBy(origin, this.real("metres north"), this.real("metres east"));
    const heading = this.real("heading");
    const metres = this.real("distance");
    return movedBy(origin, metres * cosine(heading), metres * sine(heading));
  }

  boxAsWritten(): StoredBox {
    return { north: this.latitude(), south: this.latitude(), east: this.longitude(), west: this.longitude() };
  }

  /** North, south, east and west. Reversed bounds are put right, east and west only unless they are to be kept. */
  box(keepLongitudes = false): StoredBox {
    const { north, south, east, west } = this.boxAsWritten();
    const latitudes = { north: Math.max(north, south), south: Math.min(north, south) };
    if (keepLongitudes || east >= west) return { ...latitudes, east, west };
    if (west - east > HALF_TURN) {
      const cure = /^header$/i.test(this.statement.name) ? "put * after the type" : "split it in two there";
      this.warn(`this box crosses the date line, and is turned inside out to cover the rest of the world; ${cure}`);
    }
    return { ...latitudes, east: west, west: east };
  }

  /** Three whole numbers, or `geopt[ latitude longitude ]`. */
  point(): Point {
    this.begin("x");
    if (this.atDigit || !this.take(/geopt\[/iy))
      return [this.sized("x", 2, true), this.sized("z", 2, true), this.sized("y", 2, true)];
    const position = { lat: this.latitude(), lon: this.longitude() };
    this.skipSpace();
    if (!this.take(/]/y)) this.reject("] after the longitude");
    return this.unitsFromReferencePoint(position, 0);
  }

  unitsFromReferencePoint(position: StoredPosition, upMetres: number): Point {
    const { block } = this.state;
    if (!block?.referencePoint) this.fail("a point given as a position needs a RefPoint before it");
    const { north, east } = metresBetween(block.referencePoint, position);
    const units = (metres: number, what: string): number =>
      this.fitted(round(metres / block.metresPerUnit), what, 2, true);
    return [units(east, "x"), units(upMetres, "z"), units(north, "y")];
  }

  private checkText(text: string): void {
    // Elsewhere %1 is plain text, or one of the phrase codes of ATIS.
    if (this.statement.frame.macroArguments) this.failOnMissingArgument(text);
  }

  private degrees(what: string, hemisphere: RegExp, example: string): number {
    this.begin(what);
    const sign = !this.atDigit && /^[sw-]/i.test(this.take(hemisphere) ?? "") ? -1 : 1;
    let degrees = this.decimal();
    for (let parts = 60; parts <= 3600 && this.text[this.at] === ":"; parts *= 60) {
      this.at++;
      degrees += this.decimal() / parts;
    }
    const isWhole = this.atWordEnd || this.text[this.at] === "]";
    return isWhole && !Number.isNaN(degrees) ? sign * degrees : this.reject(`a ${what} such as ${example}`);
  }
}
