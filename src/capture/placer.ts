import { Orientation } from "../drawlist/layout.js";
import { distanceMetres, type LatLon } from "../geo/position.js";
import { CATEGORY_COUNT, type ObjectRun } from "../machine/index.js";
import type { AirportFinder } from "./airports.js";
import type { Carries } from "./carries.js";
import type { HardSurfaces } from "./hard-surfaces.js";
import type { DecalGroup } from "./mesh/ground-decals.js";
import { MeshConverter } from "./mesh/mesh-converter.js";
import type { Part } from "./mesh/parts.js";
import { pavementOf } from "./mesh/pavement.js";
import type { Notes } from "./notes.js";
import type { CapturedObject, PlacedPart, Placement, Pose } from "./scene.js";
import { type FileUnit, isPlaced } from "./units.js";

/** Undraped ground has its levels this far apart, or closer if the top one would pass the greatest height. */
const LEVEL_METRES = 0.05;
const HIGHEST_LEVEL_METRES = 0.4;
/** The levels of ground are this far apart where it cannot be draped: on a lid, or in an entry that is one mesh. */
const ENTRY_LEVEL_METRES = 0.02;
/** Entries are drawn at latitude 0, longitude 0. One that lands further off than this has set its own position. */
const OWN_PLACE_METRES = 50_000;

/** The range in the object's header, or that of the part's reference point if it is less. */
function rangeOf(unit: FileUnit, { frame }: Part): number | undefined {
  if (!isPlaced(unit)) return undefined;
  return Math.min(frame.rangeMetres || Infinity, 1000 * (unit.range <= 100 ? unit.range + 1 : 100));
}

function liesOnGround({ queue, lidMetres }: Part): boolean {
  return queue !== undefined && lidMetres === 0;
}

function describePart({ unit, ground }: ObjectRun<FileUnit>, part: Part): Omit<Placement, "mesh"> {
  const { pose, frame, libraryId, queue } = part;
  const absolute = !Number.isNaN(frame.groundMetres);
  return {
    pose,
    groundMetres: absolute ? frame.groundMetres : (ground?.heightAt(pose) ?? 0),
    absolute,
    rangeMetres: rangeOf(unit, part),
    libraryId,
    libraryTitle: part.pieces[0].libraryTitle,
    sprite: frame.isSprite ? (frame.orientation === Orientation.heading ? "heading" : "heading and pitch") : undefined,
    category: queue !== undefined && liesOnGround(part) && queue < CATEGORY_COUNT ? queue : undefined,
  };
}

/** Makes a placement of each part of an object. It holds ground layers back until all have been stacked. */
export class Placer {
  private readonly converter: MeshConverter;
  private readonly onGround: { group: DecalGroup; placement: Omit<PlacedPart, "mesh"> }[] = [];

  constructor(
    private readonly carries: Carries,
    private readonly notes: Notes,
    hardSurfaces: HardSurfaces,
    private readonly airports: AirportFinder,
  ) {
    this.converter = new MeshConverter(carries, notes, (object, piece) => hardSurfaces.flagsOf(object, piece));
  }

  /** Fills in the placements of `object`. Returns whether the scene holds anything of it, in any form. */
  place(run: ObjectRun<FileUnit>, object: CapturedObject): boolean {
    const { converter, carries, notes } = this;
    const { unit } = run;
    const { source, placements } = object;
    const parts = converter.begin(run);
    if (carries.wholeEntries && !isPlaced(unit)) return this.placeWhole(parts, object);

    const groups: DecalGroup[] = [];
    const nativeOf = this.airports.nativeIn(unit);
    const isNative = nativeOf !== undefined && parts.some(({ pieces }) => pieces.some(nativeOf));
    if (isNative && carries.nativeRunways) notes.assume("runway", unit, carries.nativeRunways.note);
    for (const [rank, part] of parts.entries()) {
      const placement = { source, rank, ...describePart(run, part) };
      if (liesOnGround(part)) {
        const group = converter.decalsOf(part, part.pose, nativeOf);
        group.isAirport = isPlaced(unit) && unit.translation?.airportPart !== undefined;
        if (group.decals.length === 0) continue;
        groups.push(group);
        this.onGround.push({ group, placement });
        continue;
      }
      if (isNative) part.pieces = part.pieces.filter((piece) => !nativeOf(piece));
      else if (placement.absolute && !carries.altitudes) {
        const reason = "objects placed by altitude keep their height above the scenery's ground, which lies there";
        notes.assume("ground-height", unit, reason, `${placement.groundMetres.toFixed(0)} m above sea level`);
      }
      this.addStanding(part, part.pose);
      const mesh = converter.builder.finish();
      if (mesh) placements.push({ mesh, ...placement });
    }
    // Entries are all drawn at one place, but do not lie on one another.
    if (!isPlaced(unit)) converter.ground.stackApart(groups);
    return placements.length > 0 || groups.length > 0 || isNative;
  }

  async groundLayers(): Promise<PlacedPart[]> {
    const { draping } = this.carries;
    const { builder, ground } = this.converter;
    const groups = this.onGround.map(({ group }) => group);
    if (!(await ground.stackAll(groups, draping))) {
      this.notes.lose("ground-order", {}, "the ground has too many overlaps to keep the order of them all");
    }
    let top = 0;
    for (const { decals } of groups) for (const { level } of decals) top = Math.max(top, level);
    const step = draping ? 0 : Math.min(LEVEL_METRES, HIGHEST_LEVEL_METRES / (top + 1));
    return this.onGround.flatMap(({ group, placement }) => {
      const decals = group.decals.filter(({ native }) => !native);
      ground.copy(decals, builder, (level) => step * (level + 1));
      const mesh = builder.finish();
      return mesh ? { mesh, draped: draping !== undefined, ...placement } : [];
    });
  }

  /** Yields the triangles of the taxiways and aprons that are drawn as ground, near the places that pass a test. */
  *pavement(isWanted: (at: LatLon) => boolean): Generator<LatLon[]> {
    for (const { group, placement } of this.onGround) {
      if (placement.source.kind === "object" && isWanted(group.pose))
        yield* pavementOf(this.converter.ground.store, group);
    }
  }

  /** Adds a part that is not ground to the mesh being built. What is painted on a lid is stacked there. */
  private addStanding(part: Part, pose: Pose): void {
    const { converter } = this;
    if (part.lidMetres === 0) {
      converter.addPart(part, pose);
      return;
    }
    const group = converter.decalsOf(part, pose);
    converter.ground.stackApart([group]);
    converter.ground.copy(group.decals, converter.builder, (level) => part.lidMetres + ENTRY_LEVEL_METRES * level);
  }

  /** Makes one mesh of all the parts of an entry or a model. It is draped only if every part lies on the ground. */
  private placeWhole(parts: readonly Part[], { source, placements }: CapturedObject): boolean {
    const { converter } = this;
    const { builder, ground } = converter;
    const zero = { lat: 0, lon: 0, height: 0, heading: 0 };
    const first = parts[0]?.pose ?? zero;
    const pose = distanceMetres(zero, first) > OWN_PLACE_METRES ? { ...zero, lat: first.lat, lon: first.lon } : zero;
    const groups = parts.filter(liesOnGround).map((part) => converter.decalsOf(part, pose));
    const draping = groups.length === parts.length ? this.carries.draping : undefined;
    const step = draping ? 0 : ENTRY_LEVEL_METRES;
    ground.stackApart(groups, draping);
    for (const { decals } of groups) ground.copy(decals, builder, (level) => step * (level + 1));
    for (const part of parts) if (!liesOnGround(part)) this.addStanding(part, pose);
    const mesh = builder.finish();
    if (mesh) placements.push({ mesh, source, rank: 0, pose, groundMetres: 0, draped: draping !== undefined });
    return mesh !== undefined;
  }
}
