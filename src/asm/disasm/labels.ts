import { type Field, readField } from "../../format/codec/layout.js";
import { countLeading } from "../../math/arrays.js";
import { isLiteral, originOf } from "../sdk/fields.js";
import { endOf, type Line, type Listing } from "./listing.js";

/** Each field of a line, with the offset of the head or item that holds it. */
export function* fieldsOf(line: Line): Generator<[Field, number], void> {
  const { head, item } = line.macro;
  for (const field of head.fields) yield [field, line.at];
  if (!item) return;
  for (let at = line.at + head.size; at < endOf(line); at += item.size)
    for (const field of item.fields) yield [field, at];
}

/** The offset in the file that a field leads to, if it is of that kind. */
export function targetOf(view: DataView, line: Line, field: Field, record: number): number | undefined {
  const origin = field.kind === "offset" ? line.base : field.kind === "pointer" ? 0 : originOf(field, line);
  if (origin === undefined) return undefined;
  const stored = readField(view, record, field);
  return isLiteral(field, stored) ? undefined : origin + stored;
}

/** Names for every place that a line leads to, so that the listing can be edited. */
export class Labels {
  /** Labels that end something come before those that start something at the same offset. */
  readonly ends = new Map<number, string>();
  readonly starts = new Map<number, string>();

  /** `lines` are in order, and lie from `start` to `end`. */
  constructor(
    listing: Listing,
    private readonly lines: readonly Line[],
    private readonly start: number,
    private readonly end: number,
  ) {
    for (const [at, name] of listing.names) if (this.anchor(at) === at) this.starts.set(at, name);
    for (const line of lines) {
      for (const [field, record] of fieldsOf(line)) {
        const target = targetOf(listing.view, line, field, record);
        if (target !== undefined) this.refer(field, target);
      }
    }
  }

  /** An expression for `target`, making a label if need be. Undefined outside the listing. */
  refer({ kind, name }: Pick<Field, "kind" | "name">, target: number): string | undefined {
    const at = this.anchor(target);
    if (at === undefined) return undefined;
    const isEnd = kind.startsWith("end") || kind === "rest32" || (kind.startsWith("jump") && this.ends.has(at));
    const labels = isEnd ? this.ends : this.starts;
    const prefix = isEnd ? "end" : kind === "offset" || kind === "pointer" ? name : kind === "base" ? "data" : "code";
    if (!labels.has(at)) labels.set(at, `${prefix}_${at}`);
    return target === at ? labels.get(at) : `${labels.get(at)}+${target - at}`;
  }

  /** Where the label for an offset goes: at the start of the line that it falls in, if any. */
  private anchor(target: number): number | undefined {
    if (target < this.start || target > this.end) return undefined;
    const { lines } = this;
    return Math.min(target, lines[countLeading(lines, (line) => endOf(line) <= target)]?.at ?? target);
  }
}
