// The sections whose records are one statement each.

import { channelMegahertz, NAV_CHANNELS } from "../../../format/codec/frequencies.js";
import { type Layout, tagOf } from "../../../format/codec/layout.js";
import { FIRST_SEED_LEVEL, type Header } from "../../../format/container/header.js";
import { EXCLUSIONS, MISC, NAV, POLYGON_ITEM, RECORD } from "../../../format/container/layouts.js";
import { type Latband, Section, sizesOf } from "../../../format/container/section.js";
import { readMisc } from "../../../format/records/misc.js";
import { holdsSeeds, readSeeds } from "../../../format/records/seeds.js";
import { recordOf } from "../../scasm/commands/index.js";
import { SEED_COMMANDS } from "../../scasm/commands/terrain.js";
import { syntax } from "../../scasm/syntax.js";
import type { Row } from "../print.js";
import { surfaceRows } from "./blocks.js";
import { INDENT, rawRows, rowsOf, statement } from "./rows.js";
import type { Speller } from "./speller.js";

const { NAV_CHANNEL, NDB_STATION, ATIS_STATION, MENU_AREA, MENU_ENTRY, MISC_RECORD, BAND_ELEMENT } = RECORD;
const { DME_POSITION } = NAV;
const STATIONS = { VOR: NAV.VOR_STATION, ILS: NAV.ILS_STATION, ILS2: NAV.ILS_STATION_WIDTH };
const EXCLUDERS = { Exclude: EXCLUSIONS.EXCLUSION, Exception: EXCLUSIONS.EXCEPTION };
const MARKERS = { inner: "IM", middle: "MM", outer: "OM" };

/** The rows of one section. `meet` is told of the latband of each record. */
export type SectionRows = (speller: Speller, header: Header, meet: (band: Latband) => void) => Iterable<Row>;

/** `megahertz` is the first argument of a VOR or an ILS, whose record does not hold it. */
function* recordRows(
  speller: Speller,
  name: string,
  start: number,
  end: number,
  megahertz?: string,
): Generator<Row, void> {
  const spelt = speller.record(name, start, end);
  if (!spelt) return;
  if (megahertz) spelt.rows[0].words.unshift(megahertz);
  speller.needs.addStatement(spelt);
  yield* speller.explain(name, `${megahertz ? "MHz " : ""}${recordOf(name).usage}`);
  yield* rowsOf(spelt);
}

function formAt<Form extends Layout>(view: DataView, at: number, forms: Record<string, Form>): [string, Form] {
  return Object.entries(forms).find(([, form]) => tagOf(form) === view.getUint8(at)) as [string, Form];
}

/** A DME's site is disguised as a jump, so the list steps over it. */
function* dmeRows(speller: Speller, section: Section, start: number, megahertz: string): Generator<Row, void> {
  const { view } = speller;
  const isDme = (at: number): boolean =>
    at + DME_POSITION.size <= view.byteLength &&
    view.getUint8(at) === tagOf(DME_POSITION) &&
    section.base + DME_POSITION.read(view, at).next === at + DME_POSITION.size;
  for (let at = start; isDme(at) && section.holds(at, DME_POSITION.size); at += DME_POSITION.size) {
    yield* recordRows(speller, "DMEPos", at, at + DME_POSITION.size, megahertz);
  }
}

export const navRows: SectionRows = function* (speller, { pointers, lowestChannel, highestChannel }, meet) {
  const { view, gaps } = speller;
  const section = new Section(view, pointers.nav, "VOR and ILS", gaps.report);
  if (!section.readable) return;
  for (let channel = lowestChannel; channel <= Math.min(highestChannel, NAV_CHANNELS - 1); channel++) {
    const entry = section.base + NAV_CHANNEL.size * (channel - lowestChannel);
    if (!section.holds(entry, NAV_CHANNEL.size)) return;
    const latbands = section.base + NAV_CHANNEL.read(view, entry).latbands;
    if (latbands === section.base || !section.reaches(entry, latbands)) continue;
    const megahertz = channelMegahertz(channel).toFixed(2);
    for (const band of section.latbands(latbands)) {
      meet(band);
      yield* dmeRows(speller, section, band.list, megahertz);
      for (const at of section.records(band.list, sizesOf(...Object.values(STATIONS)))) {
        const [name, { size }] = formAt<Layout>(view, at, STATIONS);
        yield* recordRows(speller, name, at, at + size, megahertz);
        yield* dmeRows(speller, section, at + size, megahertz);
      }
    }
  }
};

export const ndbRows: SectionRows = function* (speller, { pointers }, meet) {
  const section = new Section(speller.view, pointers.ndb, "NDB", speller.gaps.report);
  for (const { offset, band } of section.banded(sizesOf(NDB_STATION))) {
    meet(band);
    yield* recordRows(speller, "NDB", offset, offset + NDB_STATION.size);
  }
};

export const atisRows: SectionRows = function* (speller, { pointers }, meet) {
  const section = new Section(speller.view, pointers.com, "ATIS", speller.gaps.report);
  for (const { offset, band } of section.banded(section.statedSizes(ATIS_STATION))) {
    meet(band);
    yield* recordRows(speller, "ATIS", offset, offset + section.length(offset + ATIS_STATION.at.length, 2));
  }
};

export const menuRows: SectionRows = function* (speller, { pointers }) {
  const section = new Section(speller.view, pointers.menu, "airport menu", speller.gaps.report);
  const endOf = (at: number): number => at + section.length(at + MENU_AREA.at.length, 2);
  for (const menu of section.records(section.base, section.statedSizes(MENU_AREA))) {
    const rows = [...recordRows(speller, "Menu", menu, endOf(menu))];
    const entries = section.base + MENU_AREA.read(speller.view, menu).entries;
    yield* rows.length > 0 ? rows : rowsOf(statement("Menu", menu, "Airports"));
    if (!section.reaches(menu, entries)) continue;
    for (const at of section.records(entries, section.statedSizes(MENU_ENTRY))) {
      yield* recordRows(speller, "MenuEntry", at, endOf(at));
    }
  }
};

export const exclusionRows: SectionRows = function* (speller, { pointers }) {
  const section = new Section(speller.view, pointers.exclusions, "exclusion", speller.gaps.report);
  for (const at of section.records(section.base, sizesOf(...Object.values(EXCLUDERS)))) {
    const [name, { size }] = formAt<Layout>(speller.view, at, EXCLUDERS);
    yield* recordRows(speller, name, at, at + size);
  }
};

/** The part of a Block that a SEED_ENTITY and an element of a SEED_BAND have in common. */
const SEED_CODE = syntax("texture:hex8 flags:hex8 class:hex altitude:altitude24");

export const seedRows: SectionRows = function* (speller, { seedPointers }) {
  const { view, gaps } = speller;
  for (const [index, pointer] of seedPointers.entries()) {
    const level = FIRST_SEED_LEVEL + index;
    if (pointer !== 0 && !holdsSeeds(view, pointer, level))
      gaps.add("FS2002's traffic or terrain is left out", pointer);
    let lastRow: number | undefined;
    for (const { offset, codeOffset, row, column } of readSeeds(view, pointer, level, gaps.report)) {
      yield* speller.explain("Synth", SEED_COMMANDS.Synth.usage);
      yield* speller.explain("Block", SEED_COMMANDS.Block.usage);
      if (row !== lastRow) yield* rowsOf(statement("Synth", offset, index + 1, row));
      lastRow = row;
      const spelt = speller.record("Block", codeOffset, codeOffset + BAND_ELEMENT.size, SEED_CODE);
      spelt?.rows[0].words.unshift(String(column));
      if (spelt) yield* rowsOf(spelt);
    }
  }
};

/** By kind, the bytes of an item before its corners, and those of each corner. */
const POLYGON_SIZES: Record<number, [number, number]> = { 1: [10, 8], 2: [10, 8], 3: [18, 8], 5: [8, 8], 7: [6, 12] };

/** An Area16N holds items that each state how many corners they have. */
function* polygonRows(speller: Speller, offset: number): Generator<Row, void> {
  const { view } = speller;
  const end = offset + MISC.MISC_POLYGON.read(view, offset).end;
  yield { at: offset, text: "Area16N" };
  speller.open("Area16N");
  let at = offset + MISC.MISC_POLYGON.at.kind;
  while (at + POLYGON_ITEM.size <= end) {
    const { kind, corners } = POLYGON_ITEM.read(view, at);
    const [head, corner] = POLYGON_SIZES[kind] ?? [end - at, 0];
    const spelt = speller.inside(kind, at, Math.min(end, at + head + corner * corners));
    if (!spelt) break;
    speller.needs.addStatement(spelt);
    yield* rowsOf(spelt, INDENT);
    at = spelt.end;
  }
  yield* rawRows(view, at, end);
  yield { text: "End16" };
}

/** SCASM groups these by kind, so they are written in its order. */
export const miscellaneousRows: SectionRows = function* (speller, { pointers }, meet) {
  const { view, gaps } = speller;
  const { markers, landMe, timeZones, surfaces, flattens, unknown } = readMisc(view, pointers.misc, gaps.report);
  for (const band of new Section(view, pointers.misc, "", () => {}).latbands()) meet(band);
  const isPolygon = (at: number): boolean => view.getUint16(at, true) === tagOf(MISC.MISC_POLYGON);
  for (const offset of [...flattens, ...unknown].map((each) => each.offset).sort((a, b) => a - b)) {
    if (isPolygon(offset)) yield* polygonRows(speller, offset);
    else gaps.add("A record of no known kind is left out", offset);
  }
  const rowsAt = (name: string, at: number) => recordRows(speller, name, at, at + MISC_RECORD.read(view, at).end);
  for (const { offset, kind } of markers) yield* rowsAt(MARKERS[kind], offset);
  for (const { offset } of landMe) yield* rowsAt("LandMe", offset);
  for (const { offset } of timeZones) yield* rowsAt("TimeZone", offset);
  for (const { offset, codeOffset, end } of surfaces) yield* surfaceRows(speller, offset, codeOffset, end);
};
