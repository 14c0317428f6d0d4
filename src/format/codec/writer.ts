import { LatbandError } from "../../base/diagnostic.js";
import { LIMITS } from "../../base/limits.js";
import { type Layout, type NamedLayout, type Values, writeField, writeFields } from "./layout.js";

export class OutputTooLarge extends LatbandError {
  constructor() {
    super(`the output would pass the limit of ${LIMITS.fileBytes / 2 ** 20} MB for a file`);
  }
}

/** How many values a field of each size in bytes can hold. V8 works a power out slowly. */
export const VALUES_IN_BYTES: readonly number[] = Array.from({ length: 9 }, (_, size) => 256 ** size);

/** Clearing more memory than this would take longer than allocating a small record. */
const MOST_REUSED_BYTES = 4096;

/** Little-endian bytes that grow as they are written. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(64);
  private cachedView?: DataView;

  /** What has been written so far. Writing more may replace the memory behind it, and behind `view`. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  get view(): DataView {
    this.cachedView ??= new DataView(this.buffer.buffer);
    return this.cachedView;
  }

  /** Has an empty writer use the memory of one whose bytes are no longer needed. */
  takeMemoryOf({ buffer, cachedView }: ByteWriter): void {
    if (buffer.length > MOST_REUSED_BYTES) return;
    this.buffer = buffer.fill(0);
    this.cachedView = cachedView;
  }

  /** Returns the offset of the zeros, so that they can be patched. */
  zeros(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      if (this.length > LIMITS.fileBytes) throw new OutputTooLarge();
      const larger = new Uint8Array(Math.max(this.length, this.buffer.length * 2));
      larger.set(this.buffer);
      this.buffer = larger;
      this.cachedView = undefined;
    }
    return start;
  }

  /** Writes a whole number of either sign in `size` bytes. What does not fit wraps. */
  put(value: number, size: number): void {
    this.patch(this.zeros(size), value, size);
  }

  patch(at: number, value: number, size: number): void {
    for (let index = 0; index < size; index++) {
      this.buffer[at + index] = index < 4 ? value >> (8 * index) : Math.floor(value / VALUES_IN_BYTES[index]);
    }
  }

  append(bytes: Uint8Array): void {
    const start = this.zeros(bytes.length);
    this.buffer.set(bytes, start);
  }

  /** Writes a record and returns its offset. A field that states the record's own size is worked out. */
  record<Text extends string>(layout: Layout | NamedLayout<Text>, values: Partial<Values<Text>> = {}): number {
    const last = layout.fields.at(-1);
    const tail = last?.kind === "string" ? (values as Values<string>)[last.name] : undefined;
    const size =
      last && typeof tail === "string" ? Math.ceil((last.at + tail.length + 1) / last.width) * last.width : layout.size;
    const at = this.zeros(size);
    writeFields(this.view, at, layout, values as Values<string>);
    for (const field of layout.fields) {
      if (field.measures === "record") writeField(this.view, at, field, size + field.bias);
    }
    return at;
  }

  /** Makes the length fields of the record at `at` take in all that has been written since. */
  close(layout: Layout, at: number): void {
    for (const field of layout.fields) {
      if (!field.measures) continue;
      const [length, most] = [this.length - at + field.bias, VALUES_IN_BYTES[field.width] - 1];
      if (length > most) throw new LatbandError(`a record has ${length} bytes, and the format allows at most ${most}`);
      writeField(this.view, at, field, length);
    }
  }
}
