import { finish } from "../base/steps.js";
import { viewOf } from "../format/codec/units.js";
import { FIRST_SEED_LEVEL } from "../format/container/header.js";
import { type DynamicBlock, readDynamic } from "../format/records/dynamic.js";
import type { Facility } from "../format/records/facilities.js";
import type { MenuEntry } from "../format/records/menus.js";
import type { Misc } from "../format/records/misc.js";
import { holdsSeeds, readSeeds } from "../format/records/seeds.js";
import { readVariation } from "../format/records/variation.js";
import { boxCentre } from "../geo/box.js";
import type { LatLon } from "../geo/position.js";
import { boxOfCells } from "../geo/seed-grid.js";
import type { FileList, ListedFile } from "./files/file-list.js";
import { parsedMisc, pointerOf } from "./files/parsed.js";
import { autogenOf } from "./modern/autogen.js";
import type { Unread } from "./modern/unread.js";
import { facilitiesOf, menuOf } from "./navigation/facilities.js";
import { markersOf, type Station, stationsOf } from "./navigation/stations.js";
import { type LibraryObject, libraryObjectsOf } from "./objects/library.js";
import { objectsOf, type SceneryObject } from "./objects/objects.js";

/** Every section of one file, read. Damage goes to the file list's diagnostics. */
export interface Contents {
  file: ListedFile;
  view: DataView;
  objects: SceneryObject[];
  library: LibraryObject[];
  stations: Station[];
  misc: Misc;
  menu: MenuEntry[];
  facilities: Facility[];
  dynamic: DynamicBlock[];
  /** The middle of each seed. */
  seeds: (LatLon & { offset: number; level: number })[];
  /** What FS2000 and FS2002 keep under the header's last seed pointers. */
  laterSections: { name: string; pointer: number }[];
  /** The kinds of content that it holds and latband does not read, for files of either format. */
  unread: Unread[];
}

const LATER_SECTIONS: Record<number, string> = { 12: "traffic", 13: "traffic", 14: "safe altitudes", 15: "terrain" };
/** Up to FS2004, one section holds mesh, land class, roads and water alike. */
const UNREAD_SECTIONS: Record<string, Unread["kind"]> = { traffic: "traffic", terrain: "FS2000 terrain" };

function readSeedSections(
  files: FileList,
  file: ListedFile,
  view: DataView,
): Pick<Contents, "seeds" | "laterSections"> {
  const seeds: Contents["seeds"] = [];
  const laterSections: Contents["laterSections"] = [];
  for (const [index, pointer] of (file.header?.seedPointers ?? []).entries()) {
    const level = FIRST_SEED_LEVEL + index;
    if (pointer !== 0 && !holdsSeeds(view, pointer, level))
      laterSections.push({ name: LATER_SECTIONS[level], pointer });
    for (const { offset, row, column } of readSeeds(view, pointer, level, files.reportOn(file))) {
      const { lat, lon } = boxCentre(boxOfCells({ level, southRow: row, westColumn: column, rows: 1, columns: 1 }));
      seeds.push({ lat, lon, offset, level });
    }
  }
  return { seeds, laterSections };
}

function unreadInLegacy({ header }: ListedFile, sections: Contents["laterSections"]): Unread[] {
  const kinds = new Set(sections.flatMap(({ name }) => UNREAD_SECTIONS[name] ?? []));
  return Array.from(kinds, (kind) => ({ kind, bounds: header?.bounds }));
}

export async function readContents(files: FileList, file: ListedFile): Promise<Contents> {
  const view = viewOf(await files.load(file));
  const report = files.reportOn(file);
  readVariation(view, pointerOf(file, "variation"), report);
  const [objects, library] = [await objectsOf(files, file), await libraryObjectsOf(files, file)];
  const { seeds, laterSections } = readSeedSections(files, file, view);
  const { records: misc } = await finish(parsedMisc(files, file));
  const unread = file.modern
    ? (await import("./modern/unread.js")).unreadIn(file, view, file.kind === "model" ? objects : library)
    : unreadInLegacy(file, laterSections);
  // A layer's autogen is told with its first file.
  if (file.source === file.layer.scenery[0]) unread.push(...autogenOf(file.layer));
  return {
    file,
    view,
    objects,
    library,
    stations: await stationsOf(files, file),
    misc: file.modern ? { ...misc, markers: await markersOf(files, file) } : misc,
    menu: await menuOf(files, file),
    facilities: await facilitiesOf(files, file),
    dynamic: readDynamic(view, pointerOf(file, "dynamic"), report),
    seeds,
    laterSections,
    unread,
  };
}
