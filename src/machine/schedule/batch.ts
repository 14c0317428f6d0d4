import { finish } from "../../base/steps.js";
import { viewOf } from "../../format/codec/units.js";
import { parkedParameters } from "../../format/container/model-parameters.js";
import type { FileList, ListedFile } from "../../frontend/files/file-list.js";
import { type Ground, scanGround } from "../../frontend/ground/ground.js";
import { distanceMetres, type LatLon } from "../../geo/position.js";
import { standOnGround } from "../model.js";
import { bodyProgram } from "../vm/program.js";
import { SceneObject } from "../vm/scene-object.js";
import type { FrameScheduler } from "./frame-scheduler.js";

/** One scan of the ground serves for objects this far from its middle. */
const GROUND_REACH_METRES = 20_000;
/** A file may list its objects from one end of a region to the other and back, so this many scans are kept. */
const MOST_SCANS = 64;

/** Code to be run outside any object list: an object of a file, a library entry, or a seed object. */
export interface CodeUnit {
  code: Uint8Array;
  /** Absent for a seed object. */
  file?: ListedFile;
  offset?: number;
  codeOffset?: number;
  /** Absent for a library entry, which is drawn at latitude 0, longitude 0, one metre to a unit. */
  at?: LatLon;
  model?: boolean;
}

export function objectOf({ code, file, offset = 0, codeOffset = 0, at }: CodeUnit, model?: Uint8Array): SceneObject {
  const program = bodyProgram(viewOf(code), 0, code.length, file, codeOffset);
  return new SceneObject(
    program,
    offset,
    at ?? { lat: 0, lon: 0 },
    model && parkedParameters(viewOf(model), file?.layer.modelColours),
  );
}

/** Objects that belong to no object list. They may lie anywhere on Earth, so each has a ground of its own. */
export class Batch {
  members: { object: SceneObject; ground: Ground | undefined }[] = [];
  /** The latest comes first. */
  private readonly scans: { centre: LatLon; ground: Ground }[] = [];

  constructor(
    private readonly files: FileList,
    private readonly scheduler: FrameScheduler,
  ) {}

  async groundAt(at: LatLon): Promise<Ground> {
    const { scans } = this;
    const known = scans.find(({ centre }) => distanceMetres(centre, at) <= GROUND_REACH_METRES);
    if (known) return known.ground;
    const ground = await finish(scanGround(this.files, at, new Set()));
    if (scans.unshift({ centre: at, ground }) > MOST_SCANS) scans.pop();
    return ground;
  }

  /** Frees the members, and takes these in their place. The ground is that given, or is scanned under each, or is none. */
  async replace(units: readonly CodeUnit[], ground: Ground | "scan" | undefined): Promise<void> {
    for (const { object } of this.members) this.scheduler.release(object);
    this.members = [];
    for (const unit of units) {
      const model = unit.model && unit.file ? await this.files.load(unit.file) : undefined;
      const object = model ? standOnGround(objectOf(unit, model), this.scheduler) : objectOf(unit);
      this.members.push({ object, ground: unit.at && (ground === "scan" ? await this.groundAt(unit.at) : ground) });
    }
  }
}
