import { yieldToHost } from "../../base/yield.js";
import type { CapturedMesh, CapturedScene, PlacedPart, Pose } from "../../capture/scene.js";
import { ANY_PLACEMENT_BIT, bitsExcluding } from "../../format/modern/exclusions.js";
import { Excludes } from "../../format/records/exclusions.js";
import { offsetBy, RADIANS_PER_DEGREE } from "../../geo/position.js";
import { LightSplitter, type LoneLight } from "../lights.js";
import { nameOf, safeName, stemOf, UniqueNames } from "../names.js";
import { PictureWriter } from "../pictures.js";
import type { Output, Target } from "../target.js";
import type { Placed } from "./dsf.js";
import { LEVELS, Obj8Writer, type Setting, TOP_LEVEL } from "./obj8.js";
import { Sheets } from "./sheets.js";

/** A placement in X-Plane has no height and no range, so a mesh needs object files of its own for each pair. */
interface Model {
  name: string;
  rest: CapturedMesh;
  lights: LoneLight[];
  pathsBySetting: Map<string, string[]>;
}

const HIDES_BUILDINGS = bitsExcluding("library") | bitsExcluding("building");
/** Lone lights share their files if their heights agree to this. */
const LIGHT_STEP_METRES = 0.25;

/** One folder for Custom Scenery. Each object and texture is written when it is first met. */
class Package {
  private readonly sheets = new Sheets();
  private readonly writer = new Obj8Writer(this.sheets);
  private readonly splitter = new LightSplitter();
  private readonly pictures: PictureWriter;
  private readonly names = new UniqueNames();
  private readonly models = new Map<CapturedMesh, Model>();
  private readonly placed: Placed[] = [];
  /** The folder of each file's entries in X-Plane's library. */
  private readonly folders = new Map<string, string>();
  private readonly libraryLines: string[] = [];

  constructor(
    private readonly scene: CapturedScene,
    private readonly output: Output,
  ) {
    this.pictures = new PictureWriter(output);
  }

  async write(): Promise<void> {
    const { scene, output, libraryLines, sheets } = this;
    const { notes } = output;
    for await (const { objects } of scene.batches()) {
      for (const { source, placements } of objects) {
        for (const placement of placements) {
          if (source.kind === "object") this.place(placement);
          else this.offerInLibrary(placement);
        }
        if (sheets.wanted.length > 0) await this.writePictures();
      }
    }
    for (const layer of await scene.groundLayers()) {
      if (layer.mesh.submeshes.some(({ level }) => level > TOP_LEVEL)) {
        notes.lose("ground-order", layer.source, "it lies on more layers of ground than X-Plane can keep in order");
      }
      this.place(layer);
      await yieldToHost();
    }
    sheets.closePalette();
    await this.writePictures();
    await this.writeTiles();
    const airports = await scene.airports();
    const apt = airports.length > 0 && (await import("./apt/index.js")).aptDat(airports, notes);
    if (apt) output.add("Earth nav data/apt.dat", apt);
    if (libraryLines.length > 0) output.add("library.txt", `I\n800\nLIBRARY\n\n${libraryLines.join("\n")}\n`);
    for (const surface of scene.unmatchedSurfaces()) {
      notes.lose("hard-surface", surface, "no face lies at the height of this elevated surface");
    }
    await this.pictures.finish();
  }

  private place({ mesh, source, libraryId, libraryTitle, pose, rangeMetres = 0, draped = false }: PlacedPart): void {
    const model = this.modelOf(mesh, () => {
      const name = libraryTitle ? safeName(libraryTitle) : (libraryId?.replaceAll(" ", "") ?? nameOf(source));
      return draped ? `${name}_ground` : name;
    });
    this.placeModel(model, pose, { height: pose.height, rangeMetres, draped });
    if (model.lights.length === 0) return;
    const [sine, cosine] = [Math.sin(pose.heading * RADIANS_PER_DEGREE), Math.cos(pose.heading * RADIANS_PER_DEGREE)];
    for (const { mesh: light, x, y, z } of model.lights) {
      const at = { heading: 0, ...offsetBy(pose, cosine * x - sine * z, -sine * x - cosine * z) };
      const height = LIGHT_STEP_METRES * Math.max(1, Math.round((pose.height + y) / LIGHT_STEP_METRES));
      this.placeModel(
        this.modelOf(light, () => "light"),
        at,
        { height, rangeMetres, draped: false },
      );
    }
  }

  private modelOf(mesh: CapturedMesh, name: () => string): Model {
    let model = this.models.get(mesh);
    if (!model) {
      model = { name: name(), ...this.splitter.split(mesh), pathsBySetting: new Map() };
      this.models.set(mesh, model);
    }
    return model;
  }

  private placeModel({ name, rest, pathsBySetting }: Model, at: Omit<Pose, "height">, setting: Setting): void {
    if (rest.submeshes.length === 0) return;
    const key = `${Math.round(100 * setting.height)} ${setting.rangeMetres} ${setting.draped}`;
    const paths = pathsBySetting.get(key) ?? this.writeObjects(name, rest, setting);
    pathsBySetting.set(key, paths);
    for (const path of paths) this.placed.push({ path, lat: at.lat, lon: at.lon, heading: at.heading });
  }

  private offerInLibrary({ mesh, source, draped = false }: PlacedPart): void {
    const folder = this.folders.get(source.file.path) ?? safeName(stemOf(source.file.path));
    this.folders.set(source.file.path, folder);
    for (const path of this.writeObjects(nameOf(source), mesh, { height: 0, rangeMetres: 0, draped })) {
      this.libraryLines.push(`EXPORT ${path.replace("objects", `latband/${folder}`)} ${path}`);
    }
  }

  private async writePictures(): Promise<void> {
    for (const { name, make } of this.sheets.wanted.splice(0)) await this.pictures.add(`textures/${name}`, make());
  }

  private async writeTiles(): Promise<void> {
    const { notes } = this.output;
    if (this.placed.length === 0 && this.scene.exclusions.length === 0) return;
    const tiles = new (await import("./dsf.js")).Tiles();
    for (const object of this.placed) tiles.place(object);
    for (const exclusion of this.scene.exclusions) {
      if (exclusion.mask & ~(Excludes.objects | ANY_PLACEMENT_BIT))
        notes.lose("exclusion", exclusion, "an overlay cannot exclude radio stations");
      if (exclusion.mask & HIDES_BUILDINGS && !tiles.exclude(exclusion.box)) {
        notes.lose("exclusion", exclusion, "this exclusion is so wide that it is kept only in tiles that are used");
      }
    }
    for (const [path, bytes] of tiles.files()) this.output.add(path, bytes);
  }

  private writeObjects(name: string, mesh: CapturedMesh, setting: Setting): string[] {
    return this.writer.write(mesh, setting).map((bytes) => {
      const path = `objects/${this.names.take(name)}.obj`;
      this.output.add(path, bytes);
      return path;
    });
  }
}

export const target: Target = {
  carries: {
    records: ["exclusions", "elevated surfaces", "airports"],
    meshes: true,
    // X-Plane has no sprites, and its own lines and plain dots are obsolete.
    linesAndSprites: false,
    hardFaces: true,
    ownTerrain: true,
    wholeEntries: true,
    draping: LEVELS,
    nativeAirports: true,
    nativeRunways: { note: "X-Plane draws the airport from apt.dat, with its own surfaces, markings and lights" },
  },
  write: (scene, output) => new Package(scene, output).write(),
};
