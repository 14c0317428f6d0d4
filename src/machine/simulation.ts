import type { Conditions } from "../base/conditions.js";
import { Diagnostics } from "../base/diagnostic.js";
import { finish, type Steps } from "../base/steps.js";
import { DrawList } from "../drawlist/draw-list.js";
import type { FileList } from "../frontend/files/file-list.js";
import type { Ground } from "../frontend/ground/ground.js";
import type { Body, ObjectList, SurfaceProgram } from "../frontend/objects/build.js";
import { boxCentre, boxContains } from "../geo/box.js";
import { type LatLon, type Position, RADIANS_PER_DEGREE } from "../geo/position.js";
import { explore } from "./explore.js";
import { Loader } from "./loader.js";
import type { Tally } from "./mesh/tally.js";
import { type ObjectRun, Observer } from "./observer.js";
import { type Provenance, provenanceOf } from "./provenance.js";
import { ActiveList } from "./schedule/active-list.js";
import { Batch, type CodeUnit, objectOf } from "./schedule/batch.js";
import { FrameScheduler } from "./schedule/frame-scheduler.js";
import { findDynamicBlock } from "./traffic/find.js";
import { Vehicles } from "./traffic/vehicles.js";
import { Eye } from "./vm/eye.js";
import { SEA_LEVEL, type Terrain } from "./vm/resources.js";
import type { SceneObject } from "./vm/scene-object.js";
import type { Timeline } from "./vm/timeline.js";
import { PseudoVariable, Variables } from "./vm/variables.js";
import { Writers } from "./writers.js";

/** Scenery can change a variable in every frame, so the wait for the variables to stand still ends after this many. */
const MOST_SETTLING_FRAMES = 8;

function usesGlobals({ body, fragments }: SceneObject): boolean {
  return [body, ...fragments].some(({ record }) => !record || record.readCount + record.writeCount > 0);
}

export interface SimulationOptions {
  files: FileList;
  conditions: Conditions;
  /** Where the viewer is. With no eye, a run takes all that any viewer could see, at the finest level of detail. */
  eye?: Position;
  /** With no eye: `run` searches for faults, at every distance and for every outcome of a test of a variable. */
  everyViewer?: boolean;
  /** The ground for `run`. By default it is scanned under each object. */
  ground?: Ground;
  /** False: textures are named, but never loaded. */
  textures?: boolean;
  /** False: the code runs, but draws nothing. */
  geometry?: boolean;
  /** With no geometry: it is told what would have been drawn. */
  tally?: Tally;
  /** With no eye: each object that `run` is given sees the variables and palettes that any object of any file sets. */
  wholeScenery?: boolean;
  /** Run and build everything in every frame: the reference that the cache is held to. */
  plain?: boolean;
  /** Draw by order alone, as FS5 to FS98 did, for scenery that relies on it. */
  painter?: boolean;
}

/** Runs the code of one file list: one store of variables, one schedule, and one loop that waits for what is missing. */
export class Simulation {
  readonly drawList = new DrawList();
  readonly diagnostics = new Diagnostics();
  private readonly variables = new Variables();
  private readonly loader: Loader;
  private readonly scheduler: FrameScheduler;
  private readonly batch: Batch;
  private active: ActiveList | undefined;
  private vehicles: Vehicles | undefined;
  /** Elevated surfaces are asked about any place, so they have a scheduler with an eye of its own. */
  private readonly prober: FrameScheduler;
  private readonly surfaces = new WeakMap<SurfaceProgram, SceneObject>();
  private conditions: Conditions;
  private position: Position | undefined;
  private seconds: number | undefined;
  private arrivalsDrawn = 0;
  private writers: Writers | undefined;
  /** By the conditions under which they were made. */
  private readonly timelines = new Map<string, Timeline>();

  constructor(private readonly options: SimulationOptions) {
    const { files, conditions, eye, textures = true, geometry = true, everyViewer, plain, painter } = options;
    const { drawList: list, diagnostics, variables } = this;
    this.conditions = conditions;
    this.position = eye;
    this.loader = new Loader(files, list, diagnostics, conditions.season, textures);
    const shared = { resources: this.loader, diagnostics, variables };
    this.scheduler = new FrameScheduler({
      ...shared,
      list,
      eye: eye && new Eye(),
      geometry,
      tally: options.tally,
      everyViewer,
      plain,
      painter,
    });
    this.prober = new FrameScheduler({ ...shared, list: new DrawList(), eye: new Eye(), geometry: false });
    this.batch = new Batch(files, this.scheduler);
    this.setLens(720, 60);
  }

  /** The object list in use. */
  get list(): ObjectList | undefined {
    return this.active?.list;
  }

  /** Whether something that a frame asked for has not been drawn yet. */
  get loading(): boolean {
    return this.loader.busy || this.loader.arrivals !== this.arrivalsDrawn;
  }

  /** Whether the picture may change with the clock alone. */
  get animated(): boolean {
    return this.vehicles !== undefined || this.scheduler.usesClock;
  }

  /** In the last frame: the fragments in each category and in radsort, and those that were run and not replayed. */
  get counts(): { categories: number[]; sorted: number; reruns: number } {
    const { categories, sortedCount, reruns } = this.scheduler;
    return { categories: [...categories.ran], sorted: sortedCount, reruns };
  }

  setConditions(conditions: Conditions): void {
    this.conditions = conditions;
  }

  /** Moves the eye of a simulation that has one. */
  setEye(position: Position): void {
    this.position = position;
  }

  /** Scenery chooses its level of detail by the picture's height in pixels and its field of view. */
  setLens(rows: number, fovDegrees: number): void {
    this.variables.set(
      PseudoVariable.focalPixels,
      Math.round(rows / 2 / Math.tan((fovDegrees / 2) * RADIANS_PER_DEGREE)),
    );
  }

  /** Undefined stands for a still picture. */
  setClock(seconds: number | undefined): void {
    this.seconds = seconds;
  }

  /** The material of a texture that no file names, such as the backdrop's. */
  materialNamed(name: string): number {
    return this.loader.lastingMaterial(name);
  }

  /** Builds a list's meshes, and swaps it in with the last step. Ending it early leaves the list in use as it was. */
  *useList(list: ObjectList, onProgress?: (fraction: number) => void): Steps<void> {
    const { files, plain } = this.options;
    const keepsVehicles = this.vehicles && boxContains(this.vehicles.block.keepBox, list.centre);
    const dynamic = keepsVehicles ? undefined : yield* findDynamicBlock(files, list.centre);
    if (!this.active) this.setScene(list.ground.heightAt(list.centre));
    const next = new ActiveList(list, this.scheduler);
    try {
      yield* next.adopt(this.active, files);
      if (!plain) yield* next.buildMeshes(onProgress);
      next.takeOver();
      const replaces = this.active !== undefined;
      this.active = next;
      if (replaces && !plain) this.loader.freeUnused();
    } finally {
      next.abandon();
    }
    if (keepsVehicles || (dynamic && dynamic.block === this.vehicles?.block)) return;
    this.vehicles?.release();
    this.vehicles =
      dynamic && new Vehicles(dynamic.file, dynamic.block, this.scheduler, this.diagnostics, plain === true);
  }

  /** Draws one frame of the list in use, with the ground plane at that height. It never waits for what is missing. */
  frame(planeMetres: number): void {
    const { scheduler, active, seconds } = this;
    this.arrivalsDrawn = this.loader.arrivals;
    this.setScene(planeMetres);
    scheduler.beginFrame();
    if (this.options.plain) active?.runPlainly();
    else active?.run();
    this.vehicles?.run(seconds ?? 0, this.conditions);
    scheduler.endFrame();
    if (seconds !== undefined) scheduler.categories.tick(seconds);
  }

  /**
   * Repeats a frame until nothing is missing and it leaves the variables as the frame before did.
   * That takes at least two, since an object may test what a later one writes.
   */
  async settle(frame: () => void): Promise<void> {
    const { loader, variables } = this;
    for (let frames = 0, digest = Number.NaN; frames < MOST_SETTLING_FRAMES; ) {
      variables.beginTrial();
      frame();
      if (loader.busy) {
        // The simulator never ran a frame that lacked a library object, so what this one wrote must not last.
        variables.rollBack();
        await loader.idle();
        continue;
      }
      variables.keepTrial();
      if (variables.digest === digest) return;
      digest = variables.digest;
      frames++;
    }
  }

  /** Settles a list as a still picture would, starting afresh, and tells what the wanted bodies did. It needs an eye. */
  async runList(list: ObjectList, wanted?: (body: Body) => boolean): Promise<ObjectRun<Body>[]> {
    this.active?.release();
    this.active = undefined;
    this.forgetWrites();
    await finish(this.useList(list));
    const observed = this.objects.flatMap((object, index) => {
      const body = list.bodies[index];
      return body && wanted?.(body) ? [{ body, object }] : [];
    });
    for (const { object } of observed) object.observe();
    await this.settle(() => this.frame(list.ground.heightAt(this.position ?? list.centre)));
    return observed.map(({ body, object }) =>
      new Observer(body, object, list.ground, this.loader).finish(this.drawList),
    );
  }

  /**
   * Settles a batch of objects, and tells what they did. The batch before is freed.
   * With an eye they share a frame, as in an object list, and start from fresh variables.
   * A search for faults returns nothing, and leaves them in `diagnostics`.
   */
  async run<S extends CodeUnit>(units: readonly S[], { alsoAtNight = false } = {}): Promise<ObjectRun<S>[]> {
    const { batch, variables, conditions, options } = this;
    if (this.position) this.forgetWrites();
    this.setScene(0);
    // A search tries the ground's height as it does any variable, so only meshes need the real one.
    const unstated = options.everyViewer && options.geometry === false ? undefined : "scan";
    await batch.replace(units, options.ground ?? (this.position ? await this.groundAt(this.position) : unstated));
    for (const { object } of batch.members) object.observe();
    if (options.everyViewer) {
      for (const { object, ground } of batch.members) {
        this.standOn(ground, object.pose);
        if (await explore(object, this.scheduler, this.loader, variables)) continue;
        const report = this.diagnostics.about(object.program.file?.path ?? "(seeds)");
        report("note", "too-many-tests", object.offset, "the code was not run in every way that its tests can go");
      }
      return [];
    }
    await this.settleBatch(batch.members);
    const observers = batch.members.map(({ object, ground }, i) => new Observer(units[i], object, ground, this.loader));
    if (alsoAtNight) {
      this.conditions = { ...conditions, time: "night" };
      variables.beginTrial();
      await this.settleBatch(batch.members.filter(({ object }) => usesGlobals(object)));
      variables.rollBack();
      this.conditions = conditions;
      for (const observer of observers) observer.addNight();
    }
    return observers.map((observer) => observer.finish(this.drawList));
  }

  /** The seeds and flattens round a place. */
  groundAt(at: LatLon): Promise<Ground> {
    return this.batch.groundAt(at);
  }

  /** Metres above sea level: the flatten or the seed, unless elevated surfaces set a height, when the last one wins. */
  groundUnder(
    at: Position,
    list: { surfaces: readonly SurfaceProgram[]; ground: Terrain } | undefined = this.list,
  ): number {
    const { prober, surfaces } = this;
    if (!list) return 0;
    let metres = list.ground.heightAt(at);
    if (list.surfaces.length === 0) return metres;
    this.variables.setConditions(this.conditions);
    prober.inputs.viewer?.moveTo(at, metres);
    prober.inputs.ground = list.ground;
    prober.beginFrame();
    for (let i = 0; i < list.surfaces.length; i++) {
      const program = list.surfaces[i];
      let object = surfaces.get(program);
      if (!object) {
        object = objectOf({ ...program, at: boxCentre(program.box) });
        surfaces.set(program, object);
      }
      prober.update(object.body, object.fileNumber);
      metres = object.body.elevation ?? metres;
    }
    return metres;
  }

  /** Metres above the ground plane of the mountains and elevation meshes that the last frame drew at a place. */
  terrainAt(at: LatLon): number {
    return this.scheduler.terrain.heightAt(at);
  }

  /** Where a vertex of the draw list comes from. */
  sourceOf(vertex: number): Provenance | undefined {
    return provenanceOf(this.objects, this.loader, vertex);
  }

  /** Stops loading, for a simulation that will not be drawn again. */
  close(): void {
    this.loader.close();
    this.scheduler.categories.collect();
  }

  private get objects(): SceneObject[] {
    return [...(this.active?.objects ?? []), ...(this.vehicles?.objects ?? [])];
  }

  /** Sets all that the simulator itself would: the eye, and the variables that scenery only reads. */
  private setScene(planeMetres: number): void {
    const { variables, conditions, position } = this;
    if (position) this.scheduler.inputs.viewer?.moveTo(position, planeMetres);
    this.loader.setSeason(conditions.season);
    variables.setConditions(conditions);
    variables.setClock(this.seconds);
    variables.setGround(planeMetres);
  }

  /** Undoes what scenery has written since the last call. */
  private forgetWrites(): void {
    this.variables.rollBack();
    this.variables.beginTrial();
  }

  private standOn(ground: Terrain | undefined, at: LatLon): void {
    this.scheduler.inputs.ground = ground ?? SEA_LEVEL;
    this.variables.setGround(ground?.heightAt(at) ?? 0);
  }

  private runBatch(members: Batch["members"]): void {
    const { scheduler, position } = this;
    const ground = members[0]?.ground ?? SEA_LEVEL;
    this.setScene(position ? ground.heightAt(position) : 0);
    if (position) {
      scheduler.inputs.ground = ground;
      scheduler.runTogether(members.map(({ object }) => object));
      return;
    }
    // With no eye, no two objects need ever share a list, so each has a frame and a ground to itself.
    for (const member of members) {
      this.standOn(member.ground, member.object.pose);
      scheduler.runAlone(member.object);
    }
  }

  private async settleBatch(members: Batch["members"]): Promise<void> {
    this.variables.follow(this.options.wholeScenery ? await this.timeline() : undefined);
    await this.settle(() => this.runBatch(members));
    this.variables.follow(undefined);
  }

  /** What the objects of all the files write in a frame that holds them all. */
  private async timeline(): Promise<Timeline> {
    const { variables, timelines } = this;
    const key = JSON.stringify(this.conditions);
    const known = timelines.get(key);
    if (known) return known;
    this.writers ??= await Writers.find(this.options.files, this.loader, variables);
    const { writers } = this;
    variables.beginTrial();
    await this.settle(() => {
      this.setScene(0);
      writers.frame();
    });
    variables.rollBack();
    const timeline = writers.timeline();
    timelines.set(key, timeline);
    return timeline;
  }
}
