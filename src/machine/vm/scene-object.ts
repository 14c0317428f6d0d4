import type { Diagnostic } from "../../base/diagnostic.js";
import { LIMITS } from "../../base/limits.js";
import type { DrawList } from "../../drawlist/draw-list.js";
import { Mesh } from "../../drawlist/mesh.js";
import type { LatLon } from "../../geo/position.js";
import type { Shape } from "../../shapes/canvas.js";
import type { RunRecord } from "../cache/run-record.js";
import { Pieces } from "../mesh/pieces.js";
import { PairTable } from "../pair-table.js";
import type { Program } from "./program.js";
import { Queue } from "./queues.js";
import type { PendingResource, Terrain } from "./resources.js";
import { Space } from "./space.js";
import { Base } from "./state.js";
import type { Trace } from "./trace.js";

/** The file marker of code that belongs to no file. */
export const NO_FILE = -1;
const MOST_WASTED_RUNS = 8;
/** Recursion is usually found after a few hundred instructions, and then counts as this much of a run. */
const LEAST_WASTED_SHARE = 1 / 16;

/** Code that runs in one go: an object's body, or a target that it queues. It holds the results of its last run. */
export class Fragment {
  readonly mesh = new Mesh();
  /** What it queued, in order. */
  readonly queued: Fragment[] = [];
  queuedCount = 0;
  /** Its first position, by which radsort orders it. */
  origin: Space | undefined;
  /** The height above sea level that it set with ALTITUDE_SET. */
  elevation: number | undefined;
  /** The file marker that it ran under. */
  fileNumber = NO_FILE;
  /** Present if its object is observed. */
  trace: Trace | undefined;
  /** The cache's note of what the run depended on. Plain mode keeps none. */
  record: RunRecord | undefined;
  /** A digest of the polygons whose depth bias was last worked out. */
  biasDigest = 0;
  /** The last run of its object that queued it, and the last frame that drew it. */
  queuedIn = -1;
  drawnIn = -1;

  constructor(
    readonly object: SceneObject,
    readonly program: Program,
    /** The address of its first instruction. */
    readonly address: number,
    readonly queue: number,
    /** The variable base when it was queued. */
    readonly base: number,
    /** The address of the instruction that first queued it. */
    readonly queuedAt: number,
  ) {
    this.mesh.rank = object.rank;
    this.mesh.rankWithin = address;
  }

  clear(): void {
    this.queuedCount = 0;
    this.origin = this.elevation = undefined;
  }

  /** Has it run again the next time that it is due, even if nothing that it read has changed. */
  invalidate(): void {
    if (this.record) this.record.stale = true;
  }
}

/** All that is kept of one object from frame to frame, and from one object list to the next. */
export class SceneObject {
  readonly body: Fragment;
  /** The fragments that it has ever queued. */
  readonly fragments: Fragment[] = [];
  private readonly fragmentIds = new PairTable();
  /** A number that orders it as the list would, as far as that can be known without the list. */
  readonly rank: number;
  /** Its place in the SleepTable, or -1. */
  slot = -1;

  /** Where code draws before it sets a position: the header's point, or where a model or a vehicle is put. */
  readonly pose = new Space();
  /** By id; the first is the pose. */
  readonly spaces: Space[] = [this.pose];
  readonly spaceIds = new PairTable();
  /** The spaces whose origin was given above sea level, and so depends on the ground. */
  anchors: Space[] | undefined;
  readonly pieces = new Pieces();
  /** The cache's index of the pieces and materials that it has made, by key. Plain mode keeps none. */
  memo: PairTable | undefined;

  /** The textures and library objects that it has used, which stay in memory while it is listed. */
  readonly resources: PendingResource[] = [];

  /** Bytes that it has written to its own data blocks, by address, and to its parameter block, at -1 - offset. */
  locals: Map<number, number> | undefined;
  localsVersion = 0;

  /** How many more instructions it may run in the frame `budgetFrame`, and how many more in side branches. */
  budget = 0;
  asideBudget = 0;
  budgetFrame = -1;
  /** How often its fragments have been run. */
  runs = 0;
  /** A stock vehicle has no code, and is drawn by this instead. */
  stockModel: Shape | undefined;
  /** Set when it passes a limit. It draws nothing from then on. */
  fatalFault: Diagnostic | undefined;
  /** What it has cost to find that its code passes a limit, counted in runs to the limit of instructions. */
  private wastedRuns = 0;
  /** Its fragments keep a trace of each run. */
  observed = false;

  constructor(
    readonly program: Program,
    /** The offset of its header in its file. */
    readonly offset: number,
    at: LatLon,
    /** A model's parameter block, which is its variable base from the start. Any other object's is all zeros. */
    readonly parameters?: Uint8Array,
  ) {
    this.rank = program.file ? program.file.number * 2 ** 28 + offset : 720 * at.lat + at.lon - 2 ** 20;
    this.body = new Fragment(this, program, 0, Queue.list, parameters ? Base.parameters : Base.globals, -1);
    this.pose.lat = at.lat;
    this.pose.lon = at.lon;
  }

  /** The file marker under which it runs outside an object list. */
  get fileNumber(): number {
    return this.program.file?.number ?? NO_FILE;
  }

  /** An endless loop takes long to find, so after a few an object gets no further chance. */
  get isHopeless(): boolean {
    return this.wastedRuns >= MOST_WASTED_RUNS;
  }

  addFatalFault(code: string): void {
    const spent = 1 - this.budget / LIMITS.instructionsPerObject;
    this.wastedRuns += code === "endless-recursion" ? Math.max(spent, LEAST_WASTED_SHARE) : 1;
  }

  /** A model from before FS2004 is an aircraft. One of FS2004 or later may be scenery, with ground of its own. */
  get isAircraft(): boolean {
    return this.parameters !== undefined && !this.program.file?.modern;
  }

  /** The fragment that starts at an address, which is made when it is first queued. */
  fragmentAt(program: Program, address: number, queue: number, base: number, queuedAt: number): Fragment {
    // An odd factor keeps all bases apart, and spreads them too widely for two queues to meet.
    const context = (Math.imul(base, 0x9e3779b1) + queue) | 0;
    let id = this.fragmentIds.get(address, context);
    if (id < 0) {
      id = this.fragments.push(new Fragment(this, program, address, queue, base, queuedAt)) - 1;
      this.fragmentIds.add(address, context, id);
    }
    return this.fragments[id];
  }

  /** Has every fragment run again, this time with a trace. Call it before the object's first frame. */
  observe(): void {
    this.observed = true;
    for (const fragment of [this.body, ...this.fragments]) fragment.invalidate();
  }

  /** The body, then what it queues. The caller may run each fragment before its queue entries are read. */
  *reachedFragments(): Generator<Fragment> {
    const reached = new Set([this.body]);
    for (const fragment of reached) {
      yield fragment;
      for (let i = 0; i < fragment.queuedCount; i++) reached.add(fragment.queued[i]);
    }
  }

  /** The same object, with nothing drawn yet. */
  renewed(): SceneObject {
    const object = new SceneObject({ ...this.program }, this.offset, this.pose, this.parameters);
    object.pose.copy(this.pose);
    object.locals = this.locals;
    object.stockModel = this.stockModel;
    return object;
  }

  /** Points it at the copy of its code in another object list. */
  relocate(code: DataView, start: number): void {
    const { program } = this;
    program.end += start - program.start;
    program.code = code;
    program.start = start;
    program.toAddress = 0 - start;
  }

  /** Whether every origin given above sea level still has the ground under it that it was built for. */
  standsOn(ground: Terrain): boolean {
    return this.anchors?.every((space) => ground.heightAt(space) === space.groundMetres) ?? true;
  }

  /** Gives its vertices and spaces back to the draw list, and lets go of its resources. It must not be drawn again. */
  release(list: DrawList): void {
    for (const resource of this.resources.splice(0)) resource.users--;
    const blocks = this.pieces.vertexBlocks;
    for (let i = 0; i < blocks.length; i += 2) list.vertices.free(blocks[i], blocks[i + 1]);
    for (const space of this.spaces) if (space.index !== 0) list.transforms.free(space.index, 1);
  }
}
