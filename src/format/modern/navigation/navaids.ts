// The navaids of FS2004 and later, read into the forms that the old format's have.

import type { Report } from "../../../base/diagnostic.js";
import { compassDegrees, type Position } from "../../../geo/position.js";
import { METRES_PER_NAUTICAL_MILE } from "../../../geo/wording.js";
import { layouts } from "../../codec/layout.js";
import { EVERY_LATITUDE } from "../../container/section.js";
import type { Marker } from "../../records/misc.js";
import type { NavStation, Ndb, Transmitter } from "../../records/navaids.js";
import { nameAmong } from "../airport/airports.js";
import { endName, identOf, textOfCode, variationOf } from "../airport/codes.js";
import { areSound, isNear, passOver } from "../airport/reading.js";
import { HEAD, type ModernRecord, readRecord, recordsOf, subRecordsOf, subsectionsOf } from "../container.js";
import { POS, positionOf } from "../positions.js";

const STATION = "range:f32 variation:f32 ident:u32 owner:u32";

export const NAVAID = layouts({
  VOR: `${HEAD} type:u8 flags:hex8 ${POS} hertz:u32 ${STATION}`,
  NDB: `${HEAD} type:u16 hertz:u32 ${POS} ${STATION}`,
  TACAN: `${HEAD} ${POS} channel:u32 flags:hex8 ${STATION}`,
  MARKER: `id:hex16 size:size16 heading:angle8@6 type:u8 ${POS} ident:u32 owner:u32`,
  LOCALISER: `${HEAD} number:u8 designator:u8 course:f32 width:f32`,
  GLIDE_SLOPE: `${HEAD} u16=0 ${POS} range:f32 degrees:f32`,
  DME: `${HEAD} u16=0 ${POS} range:f32`,
});

const NavaidId = {
  vor: 0x13,
  localiser: 0x14,
  glideSlope: 0x15,
  dme: 0x16,
  ndb: 0x17,
  marker: 0x18,
  tacan: 0xa0,
};
const VorFlag = { bearing: 1, backCourse: 4 } as const;
const TacanFlag = { bandY: 1, bearing: 2 } as const;
const VOR_CLASSES = [undefined, "terminal", "low", "high", undefined, "vot"];
const NDB_CLASSES = ["compass locator", "mh", "h", "hh"];
/** A back course marker lights the lamp of an inner one. */
const MARKER_KINDS = ["inner", "middle", "outer", "inner"] as const;
const REGION_BITS = 11;
const LONGEST_RANGE_METRES = 2_000_000;

type Stored = Record<"lon" | "lat" | "altitude" | "range" | "ident" | "owner", number>;

function transmitter(
  view: DataView,
  { offset }: ModernRecord,
  stored: Stored,
  parts: readonly ModernRecord[],
  report: Report,
): Omit<Transmitter, "frequency"> | undefined {
  const { range, ident, owner } = stored;
  const position = positionOf(stored);
  if (position.lat < -90 || !(range >= 0 && range < LONGEST_RANGE_METRES))
    return passOver({ report }, offset, "a navaid");
  return {
    ident: identOf(ident),
    name: nameAmong(view, parts),
    ...position,
    offset,
    band: EVERY_LATITUDE,
    range: range / METRES_PER_NAUTICAL_MILE,
    rangeMetres: range,
    region: textOfCode(owner & (2 ** REGION_BITS - 1)),
    airport: textOfCode(owner >>> REGION_BITS),
  };
}

function addAntennas(view: DataView, station: NavStation, parts: readonly ModernRecord[], report: Report): void {
  // An antenna at 0 N 0 E stands at its station.
  const site = (stored: Record<"lon" | "lat" | "altitude", number>): Position => {
    const { lat, lon, altitudeMetres } = isNear({ centre: station }, positionOf(stored)) ? positionOf(stored) : station;
    return { lat, lon, altitudeMetres };
  };
  for (const part of parts) {
    if (part.id === NavaidId.dme) {
      const stored = readRecord(NAVAID.DME, view, part, "a DME", report);
      if (stored) station.dme = site(stored);
    } else if (part.id === NavaidId.glideSlope) {
      const stored = readRecord(NAVAID.GLIDE_SLOPE, view, part, "a glide slope", report);
      if (stored && areSound(stored.degrees)) station.glideSlope = { ...site(stored), degrees: stored.degrees };
    }
  }
}

function readVor(view: DataView, record: ModernRecord, report: Report): NavStation | undefined {
  const stored = readRecord(NAVAID.VOR, view, record, "a VOR or ILS", report);
  const parts = [...subRecordsOf(view, record, NAVAID.VOR.size, report)];
  const common = stored && transmitter(view, record, stored, parts, report);
  if (!common) return undefined;
  const station: NavStation = {
    kind: "vor",
    ...common,
    frequency: Math.round(stored.hertz / 10_000) / 100,
    class: VOR_CLASSES[stored.type],
    variationDegrees: variationOf(stored.variation),
    givesBearing: (stored.flags & VorFlag.bearing) !== 0,
  };
  const part = parts.find(({ id }) => id === NavaidId.localiser);
  if (part) {
    const localiser = readRecord(NAVAID.LOCALISER, view, part, "a localiser", report);
    if (!localiser) return undefined;
    const { number, designator, course, width } = localiser;
    if (!areSound(course, width)) return passOver({ report }, part.offset, "a localiser");
    const backCourse = (stored.flags & VorFlag.backCourse) !== 0;
    Object.assign(station, { kind: "ils", givesBearing: true, runway: endName(number, designator) });
    station.localiser = { course: compassDegrees(course), backCourse, widthDegrees: width };
  }
  addAntennas(view, station, parts, report);
  return station;
}

/** The VHF frequency that is paired with a TACAN channel. Those of channels 1 to 16 and 60 to 69 are beyond a NAV radio. */
function pairedMegahertz(channel: number, bandY: boolean): number {
  const hundredths = channel < 17 ? 13_430 : channel < 60 ? 10_630 : channel < 70 ? 12_730 : 10_530;
  return (hundredths + 10 * channel + (bandY ? 5 : 0)) / 100;
}

function readTacan(view: DataView, record: ModernRecord, report: Report): NavStation | undefined {
  const stored = readRecord(NAVAID.TACAN, view, record, "a TACAN", report);
  const parts = [...subRecordsOf(view, record, NAVAID.TACAN.size, report)];
  const common = stored && transmitter(view, record, stored, parts, report);
  if (!common) return undefined;
  const bandY = (stored.flags & TacanFlag.bandY) !== 0;
  const station: NavStation = {
    kind: "vor",
    ...common,
    frequency: pairedMegahertz(stored.channel, bandY),
    channel: `${stored.channel}${bandY ? "Y" : "X"}`,
    variationDegrees: variationOf(stored.variation),
    givesBearing: (stored.flags & TacanFlag.bearing) !== 0,
    dme: positionOf(stored),
  };
  addAntennas(view, station, parts, report);
  return station;
}

function readNdb(view: DataView, record: ModernRecord, report: Report): Ndb | undefined {
  const stored = readRecord(NAVAID.NDB, view, record, "an NDB", report);
  const common =
    stored && transmitter(view, record, stored, [...subRecordsOf(view, record, NAVAID.NDB.size, report)], report);
  return (
    common && {
      kind: "ndb",
      ...common,
      frequency: Math.round(stored.hertz / 100) / 10,
      variationDegrees: variationOf(stored.variation),
      class: NDB_CLASSES[stored.type],
    }
  );
}

/** VORs, ILSs, DMEs and TACANs. */
export function readModernNavStations(view: DataView, report: Report): NavStation[] {
  return [...recordsOf(view, "vors", report), ...recordsOf(view, "tacans", report)].flatMap((record) => {
    const read = record.id === NavaidId.vor ? readVor : record.id === NavaidId.tacan ? readTacan : undefined;
    return read?.(view, record, report) ?? [];
  });
}

export function readModernNdbs(view: DataView, report: Report): Ndb[] {
  const records = [...recordsOf(view, "ndbs", report)].filter(({ id }) => id === NavaidId.ndb);
  return records.flatMap((record) => readNdb(view, record, report) ?? []);
}

/** Sources differ on whether the heading takes in the top byte of the size, so markers are stepped over by their layout. */
export function readModernMarkers(view: DataView, report: Report): Marker[] {
  const markers: Marker[] = [];
  for (const { start, end } of subsectionsOf(view, "markers", report)) {
    for (let offset = start; offset + NAVAID.MARKER.size <= end; offset += NAVAID.MARKER.size) {
      const stored = NAVAID.MARKER.read(view, offset);
      const [kind, position] = [MARKER_KINDS[stored.type], positionOf(stored)];
      if (stored.id !== NavaidId.marker || !kind || position.lat < -90) passOver({ report }, offset, "a marker beacon");
      else markers.push({ offset, band: EVERY_LATITUDE, kind, ...position, heading: (stored.heading * 360) / 256 });
    }
  }
  return markers;
}
