import { finish } from "../../base/steps.js";
import { type ComStation, readComStations } from "../../format/records/com.js";
import { Excludes } from "../../format/records/exclusions.js";
import type { Marker } from "../../format/records/misc.js";
import { type NavStation, type Ndb, readNavStations, readNdbs } from "../../format/records/navaids.js";
import type { ExclusionSource } from "../files/exclusions.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { cachedParser, hasSection, parsedMisc, pointerOf } from "../files/parsed.js";

/** `file` is the path. */
export type Station = (NavStation | Ndb | ComStation) & { file: string };

const RADIO_SECTIONS = ["nav", "ndb", "com"] as const;
export type RadioSection = (typeof RADIO_SECTIONS)[number];

export const SECTION_OF_KIND = { vor: "nav", ils: "nav", ndb: "ndb", com: "com" } as const;

function inFile(stations: readonly (NavStation | Ndb | ComStation)[], { path }: ListedFile): Station[] {
  return stations.map((station) => Object.assign(station, { file: path }));
}

const PARSED = {
  nav: cachedParser((view, file, report) =>
    inFile(file.header ? readNavStations(view, file.header, report) : [], file),
  ),
  ndb: cachedParser((view, file, report) => inFile(readNdbs(view, pointerOf(file, "ndb"), report), file)),
  com: cachedParser((view, file, report) => inFile(readComStations(view, pointerOf(file, "com"), report), file)),
};

export async function stationsIn(files: FileList, file: ListedFile, section: RadioSection): Promise<Station[]> {
  if (!hasSection(file, section)) return [];
  if (!file.modern) return (await finish(PARSED[section](files, file))).records;
  const { comStations, parsedNavStations, parsedNdbs } = await import("../modern/navigation.js");
  if (section === "com") return comStations(files, file);
  return (await (section === "nav" ? finish(parsedNavStations(files, file)) : finish(parsedNdbs(files, file)))).records;
}

export async function markersOf(files: FileList, file: ListedFile): Promise<Marker[]> {
  if (!hasSection(file, "misc")) return [];
  if (!file.modern) return (await finish(parsedMisc(files, file))).records.markers;
  return (await finish((await import("../modern/navigation.js")).parsedMarkers(files, file))).records;
}

/** All of a file's VORs, ILSs, NDBs and COM stations, wherever they are. */
export async function stationsOf(files: FileList, file: ListedFile): Promise<Station[]> {
  let stations: Station[] = [];
  for (const section of RADIO_SECTIONS) stations = stations.concat(await stationsIn(files, file, section));
  return stations;
}

/** No exclusion removes a station of FS2004 or later. */
export function stationExcluder(files: FileList, file: ListedFile, station: Station): ExclusionSource | undefined {
  if (file.modern) return undefined;
  return files.exclusions.excluding(file, Excludes[SECTION_OF_KIND[station.kind]], station);
}

/** A frequency to as many places as a radio tells apart. A COM radio drops the third decimal. */
export function tunedFrequency(section: RadioSection, frequency: number): number {
  if (section === "com") return Math.floor(Math.round(1000 * frequency) / 10) / 100;
  return section === "nav" ? Math.round(100 * frequency) / 100 : Math.round(10 * frequency) / 10;
}

/** It has two decimals, or three where it needs them: "118.10" and "118.725". */
export function megahertzText(megahertz: number): string {
  return megahertz.toFixed(3).replace(/0$/, "");
}

export function describeFrequency(section: RadioSection, frequency: number): string {
  return section === "ndb" ? `${frequency} kHz` : `${megahertzText(frequency)} MHz`;
}

/** "VOR ORD (Orchard Field)" */
export function describeStation({ kind, ident, name }: Pick<Station, "kind" | "ident" | "name">): string {
  return [kind.toUpperCase(), ident, name && `(${name})`].filter(Boolean).join(" ");
}
