// Places in the files of FS2004 and later. Both angles are unsigned, and latitude grows southward from the pole.

import type { Box } from "../../geo/box.js";
import { type LatLon, type Position, wrapDegrees } from "../../geo/position.js";
import { layout, type Values } from "../codec/layout.js";

/** The fields of a point, and of a position with its altitude in millimetres, for use in layouts. */
export const LL = "lon:u32 lat:u32";
export const POS = `${LL} altitude:s32` as const;

const DEGREES_PER_LON = 360 / (3 * 2 ** 28);
const DEGREES_PER_LAT = 180 / 2 ** 29;
const { at: AT } = layout(POS);

export const WHOLE_WORLD: Box = { north: 90, south: -90, east: 180, west: -180 };

export function pointOf({ lon, lat }: Values<typeof LL>): LatLon {
  return { lat: 90 - lat * DEGREES_PER_LAT, lon: wrapDegrees(lon * DEGREES_PER_LON - 180) };
}

export function positionOf(stored: Values<typeof POS>): Position {
  const { lat, lon } = pointOf(stored);
  return { lat, lon, altitudeMetres: stored.altitude / 1000 };
}

export function pointAt(view: DataView, at: number): LatLon {
  return pointOf({ lon: view.getUint32(at + AT.lon, true), lat: view.getUint32(at + AT.lat, true) });
}

export function storedPosition({ lat, lon, altitudeMetres = 0 }: LatLon & Partial<Position>): Values<typeof POS> {
  return {
    lon: Math.round((lon + 180) / DEGREES_PER_LON),
    lat: Math.round((90 - lat) / DEGREES_PER_LAT),
    altitude: Math.round(1000 * altitudeMetres),
  };
}

/**
 * The box of a QMID, which names a cell of a quadtree. Its highest bit tells the level, and the bits below it are
 * those of the cell's column and row, in turns. A number that names no cell is taken for the whole world.
 */
export function boxOfCell(qmid: number): Box {
  const level = (30 - Math.clz32(qmid)) / 2;
  if (!Number.isInteger(level) || level < 1) return WHOLE_WORLD;
  let [column, row] = [0, 0];
  for (let bit = 0; bit < level; bit++) {
    column |= ((qmid >>> (2 * bit)) & 1) << bit;
    row |= ((qmid >>> (2 * bit + 1)) & 1) << bit;
  }
  const side = 2 ** (30 - level);
  const [north, west] = [90 - row * side * DEGREES_PER_LAT, column * side * DEGREES_PER_LON - 180];
  if (north <= -90 || west >= 180) return WHOLE_WORLD;
  return { north, south: north - side * DEGREES_PER_LAT, east: Math.min(180, west + side * DEGREES_PER_LON), west };
}
