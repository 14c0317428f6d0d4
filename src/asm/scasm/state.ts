import { StatementError } from "../source.js";
import { BLOCK_ENDS, Block, type BlockKind } from "./block.js";
import { Messages } from "./messages.js";
import { Output } from "./output.js";
import { type Statement, startOf } from "./statement.js";
import type { StoredPosition } from "./units.js";

/** In the units of `StoredPosition`. */
export interface StoredBox {
  north: number;
  south: number;
  east: number;
  west: number;
}

interface LibraryEntry {
  id: readonly number[];
  bytes: Uint8Array;
}

/** What the source has said so far: the assembler's state, and the records of each section. */
export class AssemblerState {
  readonly messages = new Messages();
  readonly variables = new Map<string, number>();
  /** The values given to `Set`, by lower-case name. */
  readonly options = new Map<string, number>();
  block?: Block;
  /** The next block reuses this one's memory, so `finish` must copy the bytes that it keeps. */
  private closed?: Block;
  /** What `d` and `r` positions count from, outside an Area and inside one. */
  generalOrigin?: StoredPosition;
  areaOrigin?: StoredPosition;
  /** Where each Area lies, and the first latitude and longitude written inside a block. */
  readonly areaPositions: StoredPosition[] = [];
  firstPosition?: StoredPosition;

  header?: { worldSet: number; bounds: StoredBox };
  band?: { south: number; north: number };
  readonly copyright = new Output();
  headerWords: number[] = [];
  /** The code of each Area( R ). If there is any, it is the whole output, in place of a BGL. */
  readonly rawAreas: Uint8Array[] = [];

  /** VOR, ILS and DME records by channel. */
  readonly channels = new Map<number, Uint8Array[]>();
  readonly seedRows: { size: number; row: number; blocks: Output }[] = [];
  readonly objects = new Output();
  readonly library: LibraryEntry[] = [];
  nextLibraryId?: number[];
  readonly menus: { area: Output; entries: Output }[] = [];
  readonly atis = new Output();
  readonly ndbs = new Output();
  readonly dynamic = new Output();
  /** SCASM groups these records by kind, in this order. */
  readonly miscellaneous = {
    polygons: new Output(),
    markers: new Output(),
    landMe: new Output(),
    timeZones: new Output(),
    surfaces: new Output(),
  };
  readonly exclusions = new Output();
  readonly containers = new Output();
  /** Each container's offset in `containers`, by the number that the source gave it. */
  readonly containerOffsets = new Map<number, number>();
  /** Each container's number, by its offset in the file. Only the disassembler fills this. */
  readonly containerNumbers = new Map<number, number>();
  readonly nameLists = new Output();
  /** Places in `nameLists` that take the file offset of a container. */
  readonly containerLinks: { at: number; containerOffset: number }[] = [];

  get origin(): StoredPosition | undefined {
    return this.areaOrigin ?? this.generalOrigin;
  }

  open(kind: BlockKind, opener: Statement): Block {
    this.closeForgotten();
    this.block = new Block(kind, opener);
    if (this.closed) this.block.takeMemoryOf(this.closed);
    return this.block;
  }

  close(): void {
    const { block, messages } = this;
    if (!block) return;
    this.block = this.areaOrigin = undefined;
    this.closed = block;
    block.resolveReferences(messages);
    try {
      block.finish?.();
    } catch (error) {
      if (!(error instanceof StatementError)) throw error;
      messages.error(startOf(block.opener), error.message);
    }
  }

  closeForgotten(): void {
    const { block } = this;
    if (block) this.messages.error(startOf(block.opener), `this ${block.kind} has no ${BLOCK_ENDS[block.kind]}`);
    this.close();
  }
}
