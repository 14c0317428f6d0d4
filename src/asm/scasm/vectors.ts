import { cross, dot, normalised, ORIGIN, subtract } from "../../math/vector.js";
import type { Arguments } from "./arguments.js";
import type { Block } from "./block.js";
import { shortest } from "./spelling.js";
import type { Syntax } from "./syntax.js";
import { cosine, type Point, round, sine, UNIT_LENGTH } from "./units.js";

/** A normal of length 32767, the distance from the origin times 32767, and a point on the plane. */
export interface Plane {
  normal: Point;
  distance: number;
  point: Point;
}

/** For each letter after `a`: the axis that it looks at, and the sign that the normal must have there. */
const SIDES: Record<string, readonly [axis: number, sign: number]> = {
  r: [0, 1],
  l: [0, -1],
  u: [1, 1],
  d: [1, -1],
  f: [2, 1],
  s: [2, -1],
};

export function isZero(vector: Point): boolean {
  return dot(vector, vector) === 0;
}

export function storedNormal([x, z, y]: Point, sign = 1): Point {
  const length = sign * UNIT_LENGTH;
  return [Math.trunc(length * x), Math.trunc(length * z), Math.trunc(length * y)];
}

/** Elevation and heading, as a vector of length 1. */
export function readPolar(args: Arguments): Point {
  const elevation = args.real("elevation");
  const heading = args.real("heading");
  return [cosine(elevation) * sine(heading), sine(elevation), cosine(elevation) * cosine(heading)];
}

export function readNormal(args: Arguments): Point {
  return [args.sized("normal x", 2, true), args.sized("normal z", 2, true), args.sized("normal y", 2, true)];
}

/** The letters that ask for an automatic vector, if they come next. */
export function takeAutomatic(args: Arguments): string | undefined {
  const mode = args.takeWord(/^ai?[udrlfs]?i?(bl)?$/);
  if (!mode?.endsWith("bl")) return mode;
  // Some tools write their own vector after these letters, and SCASM drops it.
  for (let dropped = 0; dropped < 4; dropped++) args.real("the vector");
  return mode.slice(0, -2);
}

export function readWrittenPlane(args: Arguments): Plane {
  return { normal: readNormal(args), distance: round(args.real("distance") * UNIT_LENGTH), point: ORIGIN };
}

/** The plane through the first three points that span one, facing away from the origin unless `mode` says otherwise. */
export function automaticPlane(args: Arguments, mode: string, indices: number[]): Plane {
  const { block } = args;
  if (indices.length < 3) args.fail("an automatic vector needs at least three points");
  const missing = indices.find((index, corner) => corner < 3 && !block.points.has(index));
  if (missing !== undefined) {
    if (block.hasErrors) return { normal: ORIGIN, distance: 0, point: ORIGIN };
    args.fail(`point ${missing} is not defined by Points or VecPoints, and the automatic vector needs it`);
  }
  const point = block.points.get(indices[0]) as Point;
  let [firstEdge, across] = [ORIGIN, ORIGIN];
  for (let corner = 1; corner < indices.length && isZero(across); corner++) {
    const edge = subtract(block.points.get(indices[corner]) ?? point, point);
    if (isZero(firstEdge)) firstEdge = edge;
    else across = cross(firstEdge, edge);
  }
  if (isZero(across)) args.fail("the points lie on one line, so they give no automatic vector");
  const unit = normalised(across);
  const distance = dot(unit, point);
  let sign = distance < 0 ? -1 : 1;
  const side = SIDES[mode[mode[1] === "i" ? 2 : 1]];
  if (side && sign * unit[side[0]] * side[1] < 0) sign = -sign;
  if (mode.includes("i")) sign = -sign;
  return { normal: storedNormal(unit, sign), distance: Math.trunc(UNIT_LENGTH * sign * distance), point };
}

/** A vector that ends a statement, in any form. `withDistance` is false where only a direction is stored. */
function readVector(args: Arguments, withDistance: boolean): Plane {
  const mode = takeAutomatic(args);
  if (mode) return automaticPlane(args, mode, args.integers("point number"));
  const polar = args.takeWord(/^[mp]$/) === "p";
  const normal = polar ? storedNormal(readPolar(args)) : readNormal(args);
  const distance = withDistance ? args.real("distance") : 0;
  if (polar) return { normal, distance: Math.trunc(distance * UNIT_LENGTH), point: ORIGIN };
  return { normal, distance: round(distance * lengthOf(normal)), point: ORIGIN };
}

/** A normal such as 0 0 1 has length 1, and its distance is scaled to match. */
function lengthOf(normal: Point): number {
  const size = Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2]);
  return size >= 1 && size <= 3 ? 1 : UNIT_LENGTH;
}

export function distanceText(stored: number, length = UNIT_LENGTH): string {
  return shortest([stored / length], (distance) => round(distance * length) === stored);
}

export function vector(withDistance: boolean): Syntax {
  return {
    usage: withDistance ? "plane" : "direction",
    write: (args, out) => {
      const { normal, distance } = readVector(args, withDistance);
      out.putEach(normal, 2);
      if (withDistance) out.put(args.fitted(distance, "the distance times 32767", 4, true), 4);
    },
    spell: (from) => {
      const normal: Point = [from.signed(2), from.signed(2), from.signed(2)];
      from.say("m", ...normal);
      if (withDistance) from.say(distanceText(from.signed(4), lengthOf(normal)));
    },
  };
}

/** Whether a stored normal is the one that SCASM makes from a polygon's first three points, or its opposite. */
export function isAutomatic({ points }: Block, indices: readonly number[], normal: readonly number[]): boolean {
  const [first, second, third] = [0, 1, 2].map((corner) => points.get(indices[corner]));
  if (!first || !second || !third) return false;
  const across = cross(subtract(second, first), subtract(third, first));
  if (isZero(across)) return false;
  return storedNormal(normalised(across)).every((part, axis) => Math.abs(part) === Math.abs(normal[axis]));
}
