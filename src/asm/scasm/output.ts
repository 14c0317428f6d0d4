import { encodeText } from "../../format/codec/ansi.js";
import { ByteWriter, VALUES_IN_BYTES } from "../../format/codec/writer.js";
import { StatementError } from "../source.js";

/** Bytes as SCASM's commands write them: in the order of their arguments, which is not always that of the file. */
export class Output extends ByteWriter {
  putEach(values: readonly number[], size: number): void {
    const start = this.zeros(values.length * size);
    for (let index = 0; index < values.length; index++) this.patch(start + index * size, values[index], size);
  }

  /** Patches a length or a count, which must not wrap. */
  patchCount(at: number, value: number, size: number, what: string): void {
    const most = VALUES_IN_BYTES[size] - 1;
    if (value > most) throw new StatementError(`${what} is ${value}, and the format allows at most ${most}`);
    this.patch(at, value, size);
  }

  /** Lets `write` replace bytes that are already there. What it writes past their end is kept too. */
  overwrite(at: number, write: () => void): void {
    const end = this.length;
    this.length = at;
    try {
      write();
    } finally {
      this.length = Math.max(end, this.length);
    }
  }

  /** Forgets all that was written. */
  clear(): void {
    this.bytes.fill(0);
    this.length = 0;
  }

  float(value: number): void {
    const at = this.zeros(4);
    this.view.setFloat32(at, value, true);
  }

  text(text: string): void {
    this.append(encodeText(text));
  }
}
