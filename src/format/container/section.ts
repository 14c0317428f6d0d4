import type { Report } from "../../base/diagnostic.js";
import type { Box } from "../../geo/box.js";
import { METRES_PER_DEGREE_NORTH } from "../../geo/position.js";
import { type Layout, tagOf } from "../codec/layout.js";
import { HEADER_BYTES, HEADER_POINTER_OFFSETS } from "./header.js";
import { RECORD } from "./layouts.js";

const { EOL, LIST_JUMP, LATBAND_REL } = RECORD;
const [END, JUMP] = [EOL, LIST_JUMP].map(tagOf);
const LATBAND_SIZES = sizesOf(LATBAND_REL);
const DEGREES_PER_BAND_UNIT = 512 / METRES_PER_DEGREE_NORTH;
/** Lists may share records, but not so often that reading them takes more than a few passes over the file. */
const MOST_PASSES = 4;

/** A list of records that is read only for searches between two latitudes, in degrees. */
export interface Latband {
  offset: number;
  south: number;
  north: number;
  /** File offset of its first record. */
  list: number;
}

/** Models and modern files have no latbands. */
export const EVERY_LATITUDE: Latband = { offset: 0, south: -90, north: 90, list: 0 };

/** The SDK calls the north limit exclusive, but real files have bands whose limits are equal. */
export function bandMeets(band: Latband, search: Box): boolean {
  return band.south < search.north && band.north >= search.south;
}

/** The size of the record at `at`, or 0 if it is not one that belongs in this list. */
export type SizeOf = (op: number, at: number) => number;

/** For lists whose records are of these layouts, and each of a fixed size. */
export function sizesOf(...forms: Layout[]): SizeOf {
  const sizes = new Map(forms.map((form) => [tagOf(form), form.size]));
  return (op) => sizes.get(op) ?? 0;
}

/** Where the header holds a pointer. */
function pointerOffset(view: DataView, pointer: number): number {
  const holdsIt = (at: number): boolean => at + 4 <= view.byteLength && view.getUint32(at, true) === pointer;
  return HEADER_POINTER_OFFSETS.find(holdsIt) ?? 0;
}

/** One section of a file: lists of records whose offsets count from its `base`. Damage ends only the list it is in. */
export class Section {
  /** Whether the section is present, and starts inside the file. */
  readonly readable: boolean;
  private bytesLeft: number;

  /** `base` is the header's pointer, and `name` what messages call the section. */
  constructor(
    readonly view: DataView,
    readonly base: number,
    readonly name: string,
    readonly report: Report,
  ) {
    // A file that could not be read is empty, and has been reported already.
    this.readable = base !== 0 && view.byteLength > 0 && this.reaches(pointerOffset(view, base), base);
    this.bytesLeft = MOST_PASSES * view.byteLength;
  }

  /** Whether a pointer, stored at `from`, leads into the file. It is reported if not. */
  reaches(from: number, target: number): boolean {
    const { byteLength } = this.view;
    if (target >= HEADER_BYTES && target < byteLength) return true;
    const where = target < HEADER_BYTES ? "before the end of the header" : `past the file's ${byteLength} bytes`;
    this.report("error", "wild-pointer", from, `a pointer of the ${this.name} section leads to ${target}, ${where}`);
    return false;
  }

  /** A length field of 1, 2 or 4 bytes. It is infinite if the file ends first, which makes its record cut off. */
  length(at: number, bytes: number): number {
    const { view } = this;
    if (at + bytes > view.byteLength) return Number.POSITIVE_INFINITY;
    return bytes === 1 ? view.getUint8(at) : bytes === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  }

  /** For a list of one kind of record, which states its own size in a word called `length`. */
  statedSizes(form: Layout & { at: { length: number } }): SizeOf {
    return (op, at) => {
      const size = this.length(at + form.at.length, 2);
      return op === tagOf(form) && size >= form.size ? size : 0;
    };
  }

  /** Whether a record lies inside the file and may be read. It is reported if not. */
  holds(at: number, size: number): boolean {
    if (at + size > this.view.byteLength) {
      this.report("error", "cut-off", at, `the file ends inside a record of the ${this.name} section`);
      return false;
    }
    if (this.bytesLeft < 0) return false;
    this.bytesLeft -= size;
    if (this.bytesLeft >= 0) return true;
    this.report("error", "tangled-list", at, `the ${this.name} section leads to the same records again and again`);
    return false;
  }

  /** Yields the offset of each whole record of the list at `start`, following jumps, up to the end byte. */
  *records(start: number, sizeOf: SizeOf): Generator<number, void, void> {
    if (!this.readable) return;
    const { view } = this;
    let jumps: Set<number> | undefined;
    for (let at = start; this.holds(at, 1); ) {
      const op = view.getUint8(at);
      if (op === END) return;
      const size = op === JUMP ? LIST_JUMP.size : sizeOf(op, at);
      if (size === 0) return this.reportStranger(at, op, at === start);
      if (!this.holds(at, size)) return;
      if (op !== JUMP) {
        yield at;
        at += size;
        continue;
      }
      jumps ??= new Set();
      if (jumps.has(at)) return this.report("error", "tangled-list", at, `a list of the ${this.name} section loops`);
      jumps.add(at);
      const target = this.base + view.getInt32(at + LIST_JUMP.at.target, true);
      if (!this.reaches(at, target)) return;
      at = target;
    }
  }

  /** The latband list at `start`. Bands that share a list become one, so that its records count once. */
  latbands(start = this.base): Latband[] {
    const { view } = this;
    const byList = new Map<number, Latband>();
    for (const offset of this.records(start, LATBAND_SIZES)) {
      const south = view.getInt16(offset + LATBAND_REL.at.south, true) * DEGREES_PER_BAND_UNIT;
      const north = view.getInt16(offset + LATBAND_REL.at.north, true) * DEGREES_PER_BAND_UNIT;
      const list = this.base + view.getInt32(offset + LATBAND_REL.at.list, true);
      const twin = byList.get(list);
      if (twin) {
        twin.south = Math.min(twin.south, south);
        twin.north = Math.max(twin.north, north);
      } else if (this.reaches(offset, list)) byList.set(list, { offset, south, north, list });
    }
    return [...byList.values()];
  }

  /** Yields every record of every latband. */
  *banded(sizeOf: SizeOf, start = this.base): Generator<{ offset: number; band: Latband }, void, void> {
    for (const band of this.latbands(start)) {
      for (const offset of this.records(band.list, sizeOf)) yield { offset, band };
    }
  }

  private reportStranger(at: number, op: number, isFirst: boolean): void {
    const what = `a list of the ${this.name} section`;
    const found = `a record of type ${op} that does not belong there or is too short`;
    // Published files omit the end byte and run on into leftovers, with nothing lost.
    if (isFirst) this.report("error", "bad-record", at, `${what} starts with ${found}`);
    else this.report("warning", "list-not-ended", at, `${what} runs into ${found}; what came before it is used`);
  }
}
