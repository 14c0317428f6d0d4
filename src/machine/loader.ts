import type { Season } from "../base/conditions.js";
import type { Diagnostics } from "../base/diagnostic.js";
import { LIMITS } from "../base/limits.js";
import { grouped } from "../base/wording.js";
import type { Bitmap, DrawList } from "../drawlist/draw-list.js";
import { LARGEST_DRAWN_SIDE, MOST_MATERIALS } from "../drawlist/layout.js";
import { viewOf } from "../format/codec/units.js";
import type { FileList, ListedFile } from "../frontend/files/file-list.js";
import { LibraryCache } from "../frontend/objects/library.js";
import { type LoadedTexture, refusedTexture, TextureLibrary } from "../frontend/textures/textures.js";
import { countLeading } from "../math/arrays.js";
import { LIBRARY_ADDRESSES, type Program } from "./vm/program.js";
import type { LibraryCall, MaterialRequest, PendingResource, Place, Resources } from "./vm/resources.js";

/** Decoding gives way to the next frame after this long. */
const SLICE_MILLISECONDS = 2;

export interface MaterialLoad extends PendingResource {
  request: MaterialRequest;
  /** The instruction that first asked for it. */
  place: Place;
  loaded?: LoadedTexture;
}

function keyOf(request: MaterialRequest): string {
  const { file, libraryFile, name, variants, nightName, keyBelow, alpha, palette, dimmedCustomColours, bounds } =
    request;
  const layers = `${file?.priority}/${libraryFile?.priority}`;
  const night = `${request.isLightMap}/${nightName}`;
  return `${layers}/${variants}/${keyBelow}/${alpha}/${dimmedCustomColours}/${bounds}/${name}\0${night}\0${palette}`;
}

function markFreed(resource: PendingResource, load: () => void): void {
  resource.pending = true;
  resource.reshapes = false;
  resource.reload = () => {
    resource.reload = undefined;
    load();
  };
}

/** Loads what the machine misses, between frames, and puts it where the next frame finds it. */
export class Loader implements Resources {
  readonly files: readonly ListedFile[];
  arrivals = 0;
  readonly materialLoads: MaterialLoad[] = [
    { pending: false, reshapes: false, users: 0, request: { name: "" }, place: { file: undefined, offset: 0 } },
  ];

  private readonly textures: TextureLibrary;
  private readonly libraries: LibraryCache;
  private readonly materialsByKey = new Map<string, number>();
  private readonly materialsByName: Map<string, number>[] = [];
  private readonly callsById = new Map<string, LibraryCall>();
  /** The library objects that have arrived, in order of address. */
  private readonly programs: Program[] = [];
  private nextLibraryAddress = LIBRARY_ADDRESSES;
  /** Each missing texture is reported once for each file. */
  private readonly missed = new Set<string>();
  private readonly waiting = new Set<number>();
  private readonly running = new Set<Promise<void>>();
  private held = new WeakSet<Bitmap>();
  private heldBytes = 0;
  private decoding = false;
  /** How many callers are waiting in `idle`. While any is, decoding does not pause for frames. */
  private hurried = 0;
  private overflowed = false;

  constructor(
    files: FileList,
    private readonly list: DrawList,
    private readonly diagnostics: Diagnostics,
    private season: Season,
    /** Without textures, for work that needs only shapes, materials are numbered but never loaded. */
    private readonly withTextures = true,
  ) {
    this.files = files.files;
    this.textures = new TextureLibrary(files);
    this.libraries = new LibraryCache(files);
  }

  get busy(): boolean {
    return this.running.size > 0;
  }

  material(request: MaterialRequest, place: Place): number {
    const key = keyOf(request);
    let index = this.materialsByKey.get(key);
    if (index !== undefined) return index;
    if (this.materialLoads.length === MOST_MATERIALS) {
      const message = `the scenery uses more than ${grouped(MOST_MATERIALS - 1)} textures; the rest are drawn in plain colour`;
      if (!this.overflowed)
        this.diagnostics.about(place.file?.path ?? "(seeds)")("warning", "too-many-materials", place.offset, message);
      this.overflowed = true;
      return 0;
    }
    index = this.materialLoads.push({ pending: true, reshapes: false, users: 0, request, place }) - 1;
    this.materialsByKey.set(key, index);
    this.list.materials.push({ bounds: request.bounds });
    this.list.materialsVersion++;
    this.fetch(index);
    return index;
  }

  namedMaterial(name: string, file: ListedFile | undefined): number {
    const layer = (file?.priority ?? -1) + 1;
    this.materialsByName[layer] ??= new Map();
    const named = this.materialsByName[layer];
    const index = named.get(name) ?? this.material({ name, file }, { file, offset: 0 });
    named.set(name, index);
    return index;
  }

  /** The material of a texture that belongs to no object, and so is never freed. */
  lastingMaterial(name: string): number {
    const index = this.namedMaterial(name, undefined);
    this.materialLoads[index].users++;
    return index;
  }

  /** Frees every texture and library object that has no user. */
  freeUnused(): void {
    this.materialLoads.forEach((load, index) => {
      if (!load.loaded || load.users > 0) return;
      load.loaded = this.list.materials[index].texture = undefined;
      this.list.materialsVersion++;
      this.waiting.delete(index);
      markFreed(load, () => this.fetch(index));
    });
    this.recount();
    for (const call of this.callsById.values()) {
      if (!call.program || call.users > 0) continue;
      const { toAddress } = call.program;
      this.programs.splice(this.programsUpTo(toAddress) - 1, 1);
      call.program = undefined;
      markFreed(call, () => this.track(this.loadLibraryObject(call, toAddress)));
    }
  }

  libraryCall(id: string): LibraryCall {
    const known = this.callsById.get(id);
    if (known) return known;
    const call: LibraryCall = { id, pending: true, reshapes: false, users: 0 };
    this.callsById.set(id, call);
    this.track(this.loadLibraryObject(call));
    return call;
  }

  /** The library object whose code has this address, if any has. */
  libraryAt(address: number): Program | undefined {
    return this.programs[this.programsUpTo(address) - 1];
  }

  /** Counts the library objects that start at or before an address. */
  private programsUpTo(address: number): number {
    return countLeading(this.programs, ({ toAddress }) => toAddress <= address);
  }

  /** Each material keeps its texture until that of the new season has come. */
  setSeason(season: Season): void {
    if (season === this.season) return;
    this.season = season;
    for (let index = 1; index < this.materialLoads.length; index++) {
      if (this.materialLoads[index].reload) continue;
      Object.assign(this.materialLoads[index], { pending: true, reshapes: false });
      this.fetch(index);
    }
  }

  /** Resolves when all that was asked for has come. */
  async idle(): Promise<void> {
    this.hurried++;
    while (this.busy) await Promise.all(this.running);
    this.hurried--;
  }

  /** Stops decoding, for a list that will not be drawn again. */
  close(): void {
    this.waiting.clear();
  }

  private track(work: Promise<void>): void {
    const tracked = work.finally(() => this.running.delete(tracked));
    this.running.add(tracked);
  }

  /** An object that is loaded again takes the address that it had. */
  private async loadLibraryObject(call: LibraryCall, oldAddress?: number): Promise<void> {
    const library = await this.libraries.load(call.id);
    if (library !== "missing") {
      const { code, file, codeOffset } = library;
      const toAddress = oldAddress ?? this.nextLibraryAddress;
      if (oldAddress === undefined) this.nextLibraryAddress += code.length + 2;
      call.program = { code: viewOf(code), start: 0, end: code.length, toAddress, file, codeOffset, library };
      this.programs.splice(this.programsUpTo(toAddress), 0, call.program);
    }
    call.pending = false;
    call.reshapes = true;
    this.arrivals++;
  }

  private fetch(index: number): void {
    if (!this.withTextures) return;
    this.waiting.add(index);
    if (this.decoding) return;
    this.decoding = true;
    this.track(this.decodeWaiting());
  }

  private async decodeWaiting(): Promise<void> {
    // Decoding must not start within the frame that asked for it.
    await undefined;
    let since = performance.now();
    for (const index of this.waiting) {
      this.waiting.delete(index);
      const request = { ...this.materialLoads[index].request, season: this.season };
      const isFull = this.heldBytes > LIMITS.textureBytesAtOnce;
      const loaded = isFull ? refusedTexture(request) : await this.textures.load(request);
      if (!this.waiting.has(index) && !this.materialLoads[index].reload) this.deliver(index, loaded);
      if (this.hurried > 0 || performance.now() - since < SLICE_MILLISECONDS) continue;
      await new Promise((resume) => setTimeout(resume));
      since = performance.now();
    }
    this.decoding = false;
  }

  private hold({ texture: { day, night } }: LoadedTexture): void {
    for (const bitmap of night ? [day, night] : [day]) {
      if (!this.held.has(bitmap)) this.heldBytes += bitmap.blocks?.data.length ?? 4 * bitmap.width * bitmap.height;
      this.held.add(bitmap);
    }
  }

  /** Counts the textures in memory anew, after some have been let go. */
  private recount(): void {
    this.held = new WeakSet();
    this.heldBytes = 0;
    for (const { loaded } of this.materialLoads) if (loaded) this.hold(loaded);
  }

  private deliver(index: number, loaded: LoadedTexture): void {
    const load = this.materialLoads[index];
    const material = this.list.materials[index];
    // A texture with graded alpha is drawn in one more pass, so the meshes that use it must be put together again.
    load.reshapes = (material.texture?.day.alpha === "graded") !== (loaded.texture.day.alpha === "graded");
    if (load.reshapes) this.arrivals++;
    load.pending = false;
    load.loaded = loaded;
    this.hold(loaded);
    material.texture = loaded.texture;
    this.list.materialsVersion++;

    const { width, height } = loaded.texture.day;
    if (Math.max(width, height) > LARGEST_DRAWN_SIDE) {
      const message = `it is ${width} x ${height} texels, and is drawn at ${LARGEST_DRAWN_SIDE} a side`;
      this.diagnostics.about(loaded.path ?? load.request.name)("note", "large-texture", 0, message);
    }
    const { file, offset } = load.place;
    const missed = `${file?.number} ${load.request.name.toLowerCase()}`;
    if (loaded.problem) {
      this.diagnostics.about(loaded.path ?? load.request.name)("error", "bad-texture", 0, loaded.problem);
    } else if (loaded.origin === "missing" && file && !this.missed.has(missed)) {
      this.missed.add(missed);
      const message = `"${load.request.name}" is missing, and a stand-in is drawn`;
      this.diagnostics.about(file.path)("warning", "missing-texture", offset, message);
    }
  }
}
