import { Head, Item, opcodeName } from "../../format/code/opcodes.js";
import { cross, subtract, type Vec3 } from "../../math/vector.js";
import { Fault } from "../vm/fault.js";
import type { IndexedKind } from "../vm/ports.js";
import type { InstructionRef } from "../vm/state.js";
import type { Mesher } from "./mesher.js";

const CORNERS: Record<IndexedKind, number> = { triangles: 3, lines: 2, dots: 1 };
/** DRAW_TRI, DRAW_LINE and DRAW_POINT have the same head, and then their indices. */
const DRAW = Head.DRAW_POINT;
const POSITION_FLOATS = 3;
const VERTEX_FLOATS = Item.VERTEX_LIST.size / 4;

/** Fills `indices` from the instruction at `at`, and returns how many it holds. One past the list's end is a fault. */
export function readIndices(
  kind: IndexedKind,
  { length }: InstructionRef,
  code: DataView,
  at: number,
  indices: Int32Array,
): number {
  const word = (offset: number): number => code.getUint16(at + offset, true);
  const count = word(DRAW.at.n) - (word(DRAW.at.n) % CORNERS[kind]);
  for (let i = 0, base = word(DRAW.at.base); i < count; i++) {
    indices[i] = base + word(DRAW.size + Item.DRAW_POINT.size * i);
    if (indices[i] < length) continue;
    throw new Fault("bad-operand", `${opcodeName(word(0))} uses vertex ${indices[i]} of a list of ${length}`);
  }
  return count;
}

/** Builds the triangles, lines or dots of an instruction that indexes a VERTEX_LIST. */
export class IndexedMesher {
  /** The vertex that was read last: its position, its normal, u and v. */
  private readonly vertex = new Float32Array(VERTEX_FLOATS);
  private readonly indices = new Int32Array(0x10000);
  /** For each vertex of the list, 1 + its number within the piece being built, or 0. */
  private readonly numbers = new Int32Array(0x10000);
  private readonly used = new Int32Array(0x10000);
  private list!: InstructionRef;

  constructor(private readonly mesher: Mesher) {}

  build(kind: IndexedKind, list: InstructionRef, code: DataView, at: number): void {
    const { indices, mesher, vertex } = this;
    const count = readIndices(kind, list, code, at, indices);
    this.list = list;
    if (kind === "triangles") {
      if (count > 0) this.buildTriangles(count);
      return;
    }
    for (let i = 0; i < count; i += CORNERS[kind]) {
      this.readVertex(indices[i], POSITION_FLOATS);
      const [x, y, z] = vertex;
      if (kind === "dots") {
        mesher.dot(x, y, z, undefined, 0, 0);
      } else {
        this.readVertex(indices[i + 1], POSITION_FLOATS);
        mesher.line(x, y, z, vertex[0], vertex[1], vertex[2]);
      }
    }
  }

  private buildTriangles(count: number): void {
    const { indices, numbers, used, mesher, vertex } = this;
    for (let i = 0; i < count; i++) numbers[indices[i]] = 0;
    let usedCount = 0;
    mesher.clearBox();
    for (let i = 0; i < count; i++) {
      if (numbers[indices[i]] !== 0) continue;
      used[usedCount++] = indices[i];
      numbers[indices[i]] = usedCount;
      this.readVertex(indices[i], POSITION_FLOATS);
      mesher.include(vertex[0], vertex[1], vertex[2]);
    }
    if (mesher.mayBeGround) this.includeFaces(count);
    mesher.open(0);
    for (let i = 0; i < usedCount; i++) {
      this.readVertex(used[i], VERTEX_FLOATS);
      mesher.wholeVertex(vertex);
    }
    for (let i = 0; i < count; i += 3) {
      mesher.triangle(numbers[indices[i]] - 1, numbers[indices[i + 1]] - 1, numbers[indices[i + 2]] - 1);
    }
  }

  private includeFaces(count: number): void {
    const { indices, vertex } = this;
    const corner = (at: number): Vec3 => {
      this.readVertex(indices[at], POSITION_FLOATS);
      return [vertex[0], vertex[1], vertex[2]];
    };
    for (let i = 0; i < count; i += 3) {
      const first = corner(i);
      this.mesher.includeFace(...cross(subtract(corner(i + 2), first), subtract(corner(i + 1), first)));
    }
  }

  /** Reads the first floats of a vertex. A value that is not a usable number is taken as 0. */
  private readVertex(index: number, floats: number): void {
    const { program, at } = this.list;
    const first = at + Head.VERTEX_LIST.size + Item.VERTEX_LIST.size * index;
    for (let i = 0; program && i < floats; i++) {
      const value = program.code.getFloat32(first + 4 * i, true);
      this.vertex[i] = Math.abs(value) < 1e9 ? value : 0;
    }
  }
}
