// Counts and names what a file holds besides its objects.

import type { AirportRecord } from "../format/modern/airport/parts.js";
import type { Contents } from "../frontend/contents.js";
import type { FileList } from "../frontend/files/file-list.js";
import { holdsAirports } from "../frontend/files/listed-file.js";

type Counted =
  | "seeds"
  | "runways"
  | "helipads"
  | "aprons"
  | "taxiPaths"
  | "parkingStands"
  | "frequencies"
  | "vors"
  | "ils"
  | "ndbs"
  | "atis"
  | "markers"
  | "facilities"
  | "menuEntries"
  | "landMeRunways"
  | "elevatedSurfaces"
  | "flattens"
  | "timeZones"
  | "movingObjects"
  | "exclusions"
  | "exceptions";

/** How many of each other thing a file holds. What it has none of is absent. */
export type Holdings = Partial<Record<Counted, number>>;

/** The file's own records, before those of other layers add to them or delete from them. */
export async function airportRecordsOf(files: FileList, { file, view }: Contents): Promise<AirportRecord[]> {
  if (!holdsAirports(file)) return [];
  return (await import("../format/modern/airport/airports.js")).readAirports(view, files.reportOn(file));
}

function total<T>(holders: readonly T[], list: (holder: T) => readonly unknown[]): number {
  return holders.reduce((sum, holder) => sum + list(holder).length, 0);
}

export function holdingsOf(
  { file, seeds, stations, misc, facilities, menu, dynamic }: Contents,
  airports: readonly AirportRecord[],
  drawnRunways: number,
): Holdings {
  const stationCount = (wanted: string): number => stations.filter(({ kind }) => kind === wanted).length;
  const parts = airports.map((airport) => airport.parts);
  const networks = parts.flatMap((each) => each.networks);
  const counts: Record<Counted, number> = {
    seeds: seeds.length,
    runways: file.modern ? total(parts, ({ runways }) => runways) : drawnRunways,
    helipads: total(parts, ({ helipads }) => helipads),
    aprons: total(parts, ({ aprons }) => aprons),
    taxiPaths: total(networks, ({ paths }) => paths),
    parkingStands: total(networks, ({ stands }) => stands),
    frequencies: total(parts, ({ frequencies }) => frequencies),
    vors: stationCount("vor"),
    ils: stationCount("ils"),
    ndbs: stationCount("ndb"),
    atis: file.modern ? 0 : stationCount("com"),
    markers: misc.markers.length,
    facilities: facilities.length,
    menuEntries: menu.length,
    landMeRunways: misc.landMe.length,
    elevatedSurfaces: misc.surfaces.length,
    flattens: misc.flattens.length,
    timeZones: misc.timeZones.length,
    movingObjects: total(dynamic, ({ declarations }) => declarations),
    exclusions: file.exclusions.length,
    exceptions: file.exceptions.length,
  };
  const held: Holdings = {};
  for (const name of Object.keys(counts) as Counted[]) if (counts[name] > 0) held[name] = counts[name];
  return held;
}

export function airportNames({ facilities, misc, menu }: Contents, airports: readonly AirportRecord[]): string[] {
  const coded = [
    ...facilities.filter(({ isAirport }) => isAirport),
    ...airports.map(({ name, ident }) => ({ name, icao: ident })),
  ];
  const named = coded.map(({ name, icao }) => (name && icao ? `${name} (${icao})` : (icao ?? name)));
  const others = [...misc.landMe.map(({ airport }) => airport), ...menu.map(({ area }) => area)];
  return [...new Set([...named, ...others].map((name) => name.trim()).filter(Boolean))].sort();
}
