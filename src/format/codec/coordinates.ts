// The container's forms of position. Latitudes count metres from the equator, and longitudes fractions of a turn.

import type { Box } from "../../geo/box.js";
import { type LatLon, METRES_PER_DEGREE_NORTH, type Position } from "../../geo/position.js";
import { layout } from "./layout.js";
import { DEGREES_PER_ANGLE32 } from "./units.js";

export function int24(view: DataView, at: number): number {
  return (view.getInt8(at + 2) << 16) | view.getUint16(at, true);
}

export function lat32(view: DataView, at: number): number {
  return view.getInt32(at, true) / METRES_PER_DEGREE_NORTH;
}

/** Degrees from -180 to 180: a longitude, or any other signed angle. */
export function angle32(view: DataView, at: number): number {
  return view.getInt32(at, true) * DEGREES_PER_ANGLE32;
}

function lat24(view: DataView, at: number): number {
  return (2 * int24(view, at)) / METRES_PER_DEGREE_NORTH;
}

function lon24(view: DataView, at: number): number {
  return 256 * int24(view, at) * DEGREES_PER_ANGLE32;
}

const PLACE24 = layout(":place24").at;
const BOX24 = layout(":box24").at;
const BOX32 = layout(":box32").at;

/** A `point24` group, which is good to about 2 m. */
export function readPoint24(view: DataView, at: number): LatLon {
  return { lat: lat24(view, at + PLACE24.lat), lon: lon24(view, at + PLACE24.lon) };
}

/** A `place24` group, whose altitude is in whole metres above sea level. */
export function readPosition24(view: DataView, at: number): Position {
  const { lat, lon } = readPoint24(view, at);
  return { lat, lon, altitudeMetres: view.getInt16(at + PLACE24.alt, true) };
}

export function readBox24(view: DataView, at: number): Box {
  const [north, south] = [lat24(view, at + BOX24.north), lat24(view, at + BOX24.south)];
  return { north, south, east: lon24(view, at + BOX24.east), west: lon24(view, at + BOX24.west) };
}

export function readBox32(view: DataView, at: number): Box {
  const [north, south] = [lat32(view, at + BOX32.north), lat32(view, at + BOX32.south)];
  return { north, south, east: angle32(view, at + BOX32.east), west: angle32(view, at + BOX32.west) };
}
