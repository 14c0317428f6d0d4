import { countLeading } from "../../math/arrays.js";
import { CATEGORY_COUNT, Queue } from "./queues.js";

/** Ranks of objects lie below this. */
const RANKS = 2 ** 45;

/** A number that orders fragments as a frame does: bodies, mountains, categories and radsort, each in list order. */
export function momentOf(queue: number, rank: number): number {
  const phase =
    queue === Queue.list ? 0 : queue === Queue.mountains ? 1 : queue < CATEGORY_COUNT ? 2 + queue : Queue.sorted;
  return phase * RANKS + rank;
}

/** When in a frame each variable is written, and with what. It lets an object run alone as if all the others ran too. */
export class Timeline {
  private readonly writes = new Map<number, { moment: number; value: number }[]>();

  /** Writes must be added in the order of their moments. */
  add(address: number, moment: number, value: number): void {
    const writes = this.writes.get(address) ?? [];
    writes.push({ moment, value });
    this.writes.set(address, writes);
  }

  /** The last value written before a moment or, failing that, in the frame before. Undefined if nothing writes it. */
  valueAt(address: number, moment: number): number | undefined {
    const writes = this.writes.get(address);
    return writes?.at(countLeading(writes, (write) => write.moment < moment) - 1)?.value;
  }
}
