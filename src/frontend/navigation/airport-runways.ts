// The places where a file may describe a runway, each brought to one form.

import { OPCODES } from "../../format/code/opcodes.js";
import { reciprocalName, runwayName } from "../../format/code/runway-name.js";
import { INVISIBLE_SURFACE, Marking, type Runway, readRunway, surfaceName } from "../../format/code/runways.js";
import { type Instruction, walkCode } from "../../format/code/walk.js";
import { viewOf } from "../../format/codec/units.js";
import type { ModernRunway } from "../../format/modern/airport/parts.js";
import type { FacilityRunway } from "../../format/records/facilities.js";
import type { LandMeRunway } from "../../format/records/misc.js";
import {
  bearingDegrees,
  compassDegrees,
  distanceMetres,
  eastMetres,
  type LatLon,
  METRES_PER_FOOT,
  northMetres,
  offsetBy,
  type Position,
  RADIANS_PER_DEGREE,
  wrapDegrees,
} from "../../geo/position.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { holdsAirports, offsetInFile } from "../files/listed-file.js";
import { objectsOf, type SceneryObject, whyExcluded } from "../objects/objects.js";

/** A place to fly to. The heading is true. */
export interface Start extends Position {
  name: string;
  heading: number;
}

/** The position is its centre. */
export interface AirportRunway extends Position {
  /** "06/24" */
  name: string;
  /** True, from the first end toward the second. */
  heading: number;
  lengthFeet: number;
  widthFeet?: number;
  surface?: string;
  /** Each faces along the runway. */
  ends: Start[];
  /** Where it is described. Only a `drawn` runway can be seen, and the first of those is the most fully marked. */
  sources: { kind: "facility" | "drawn" | "land-me"; file: string; offset: number }[];
}

/** Authors draw aprons, taxiways, bases and hard ground with the runway instruction too. */
export interface DrawnStrip {
  runway: AirportRunway;
  /** A `runway` has a runway's shape, and marks, lights or a fitting number. A `plain` strip has only the shape. */
  role: "runway" | "plain" | "piece";
  /** The more marks and lights it has, the greater this is. */
  detail: number;
  paintsNumbers: boolean;
  /** The longest blast pad or overrun. */
  padMetres: number;
}

const SHORTEST_RUNWAY_FEET = 100 / METRES_PER_FOOT;
const LEAST_LENGTH_PER_WIDTH = 3;
const WIDEST_TAXIWAY_FEET = 75;
/** A runway's number is magnetic, and variation is less than this nearly everywhere. */
export const MOST_VARIATION_DEGREES = 35;

function layOut(
  { lat, lon, altitudeMetres }: Position,
  names: readonly string[],
  heading: number,
  lengthFeet: number,
): Omit<AirportRunway, "sources"> {
  const ends = names.map((name, end) => {
    const facing = compassDegrees(heading + 180 * end);
    return {
      name,
      ...pointOn({ lat, lon, heading: facing }, 0, -halfLength({ lengthFeet })),
      altitudeMetres,
      heading: facing,
    };
  });
  return { name: names.join("/"), lat, lon, altitudeMetres, heading, lengthFeet, ends };
}

/** In metres. */
export function halfLength({ lengthFeet }: { lengthFeet: number }): number {
  return (lengthFeet * METRES_PER_FOOT) / 2;
}

/** In metres. It is 0 if the width is not known. */
export function halfWidth({ widthFeet = 0 }: { widthFeet?: number }): number {
  return (widthFeet * METRES_PER_FOOT) / 2;
}

/** The point that lies so many metres to the right of a place and ahead of it. */
export function pointOn(from: LatLon & { heading: number }, right: number, ahead: number): LatLon {
  const [sine, cosine] = [Math.sin(from.heading * RADIANS_PER_DEGREE), Math.cos(from.heading * RADIANS_PER_DEGREE)];
  return offsetBy(from, right * cosine + ahead * sine, ahead * cosine - right * sine);
}

/** The reverse of `pointOn`. */
export function seenFrom(from: LatLon & { heading: number }, point: LatLon): { right: number; ahead: number } {
  const [sine, cosine] = [Math.sin(from.heading * RADIANS_PER_DEGREE), Math.cos(from.heading * RADIANS_PER_DEGREE)];
  const [east, north] = [eastMetres(from, point), northMetres(from, point)];
  return { right: east * cosine - north * sine, ahead: east * sine + north * cosine };
}

export function facilityRunway(runway: FacilityRunway, file: string): AirportRunway {
  const { names, heading, lengthFeet, widthFeet, surface, offset } = runway;
  const sources: AirportRunway["sources"] = [{ kind: "facility", file, offset }];
  return { ...layOut(runway, names, heading, lengthFeet), widthFeet, surface, sources };
}

export function landMeRunway({ ends, offset }: LandMeRunway, file: string): AirportRunway {
  const [first, second] = ends;
  const middle = offsetBy(first, eastMetres(first, second) / 2, northMetres(first, second) / 2);
  const centre = { ...middle, altitudeMetres: (first.altitudeMetres + second.altitudeMetres) / 2 };
  const lengthFeet = Math.round(distanceMetres(first, second) / METRES_PER_FOOT);
  const laidOut = layOut(centre, [first.name, second.name], bearingDegrees(first, second), lengthFeet);
  return { ...laidOut, sources: [{ kind: "land-me", file, offset }] };
}

export function modernRunway(runway: ModernRunway, file: string): AirportRunway {
  const { centre, ends, heading, lengthFeet, widthFeet, surfaceName: surface, offset } = runway;
  return {
    ...layOut(centre, [ends[0].name, ends[1].name], heading, lengthFeet),
    lengthFeet: Math.round(lengthFeet),
    widthFeet: Math.round(widthFeet),
    surface,
    sources: [{ kind: "drawn", file, offset }],
  };
}

function detailOf({ markings, edgeLights, centreLights, ends }: Runway): number {
  const marks = [...(markings & ~Marking.shoulders).toString(2)].filter((bit) => bit === "1").length;
  const approaches = ends.filter(({ approach }) => approach.flags || approach.system || approach.vasiType).length;
  return 2 * marks + Math.sign(edgeLights) + Math.sign(centreLights) + approaches;
}

/** Whether its number is one that its author chose for a runway on its heading. */
function isNumbered({ ends, heading, widthFeet }: Runway): boolean {
  const number = Number.parseInt(ends[0].name, 10);
  // A strip that is given no number has 36, so that one counts only if it is too wide for a taxiway.
  const isChosen = number !== 36 || widthFeet > WIDEST_TAXIWAY_FEET;
  return isChosen && Math.abs(wrapDegrees(10 * number - heading)) < MOST_VARIATION_DEGREES;
}

function roleOf(drawn: Runway): DrawnStrip["role"] {
  const { lengthFeet, widthFeet, surface, markings } = drawn;
  // However short it is, a strip that shows a number is meant to be landed on.
  if (markings & Marking.numbers && lengthFeet > widthFeet) return "runway";
  if (lengthFeet < Math.max(SHORTEST_RUNWAY_FEET, LEAST_LENGTH_PER_WIDTH * widthFeet)) return "piece";
  return detailOf(drawn) > 0 || (isNumbered(drawn) && surface !== INVISIBLE_SURFACE) ? "runway" : "plain";
}

function stripOf(drawn: Runway, file: string, offset: number): DrawnStrip {
  const { centre, ends, heading, lengthFeet, widthFeet, surface, markings } = drawn;
  const paintsNumbers = (markings & Marking.numbers) !== 0;
  const number = Math.round(heading / 10) % 36 || 36;
  const keepsNumber = paintsNumbers || ends[0].name !== "36" || isNumbered(drawn);
  const names = keepsNumber ? [ends[0].name, ends[1].name] : [runwayName(number, 0), reciprocalName(number, 0)];
  const sources: AirportRunway["sources"] = [{ kind: "drawn", file, offset }];
  const runway = { ...layOut(centre, names, heading, lengthFeet), widthFeet, surface: surfaceName(surface), sources };
  const padFeet = Math.max(...ends.flatMap((end) => [end.blastPadFeet, end.overrun?.lengthFeet ?? 0]));
  return { runway, role: roleOf(drawn), detail: detailOf(drawn), paintsNumbers, padMetres: padFeet * METRES_PER_FOOT };
}

function stripsAmong(files: FileList, object: SceneryObject, instructions: readonly Instruction[]): DrawnStrip[] {
  const runways = instructions.filter((instruction) => OPCODES[instruction.code]?.draws === "runway");
  if (runways.length === 0 || whyExcluded(files, object)) return [];
  const { code, codeOffset, file } = object;
  const view = viewOf(code);
  return runways
    .map(({ at }) => stripOf(readRunway(view, at), file.path, offsetInFile(file, codeOffset, at)))
    .filter(({ runway }) => runway.lengthFeet > 0);
}

/** The runways among an object's instructions, unless a higher layer excludes it. */
export function runwaysAmong(
  files: FileList,
  object: SceneryObject,
  instructions: readonly Instruction[],
): AirportRunway[] {
  return stripsAmong(files, object, instructions).flatMap(({ runway, role }) => (role === "runway" ? [runway] : []));
}

/** What the runway instructions of a file draw. */
export async function drawnStrips(files: FileList, file: ListedFile): Promise<DrawnStrip[]> {
  const objects = file.header || holdsAirports(file) ? await objectsOf(files, file) : [];
  return objects.flatMap((object) => {
    if (object.translation && object.translation.airportPart !== "runway") return [];
    // Faults of the code are for `check` to report.
    const instructions = walkCode(viewOf(object.code), 0, object.code.length, () => undefined);
    return stripsAmong(files, object, instructions);
  });
}

/** The strips of a file that have a runway's shape, as they are drawn. */
export async function drawnRunways(files: FileList, file: ListedFile): Promise<AirportRunway[]> {
  return (await drawnStrips(files, file)).flatMap(({ runway, role }) => (role === "piece" ? [] : [runway]));
}

const ALIGNED_DEGREES = 10;
/** Even two narrow strips are taken for one when their centre lines are this close. */
const SAME_LINE_METRES = 10;

/** Whether they point the same way, or opposite ways. */
export function areAligned(a: { heading: number }, b: { heading: number }): boolean {
  return Math.abs(wrapDegrees(2 * (a.heading - b.heading))) < 2 * ALIGNED_DEGREES;
}

/** Whether the middle of the narrower lies on the line of the wider. */
export function shareLine(a: AirportRunway, b: AirportRunway): boolean {
  return areAligned(a, b) && Math.abs(seenFrom(a, b).right) < Math.max(halfWidth(a), halfWidth(b), SAME_LINE_METRES);
}

/** Whether one is drawn over the other, and covers most of it. */
export function isSameRunway(a: AirportRunway, b: AirportRunway): boolean {
  const [shorter, longer] = [halfLength(a), halfLength(b)].sort((x, y) => x - y);
  return shareLine(a, b) && shorter >= longer / 2 && Math.abs(seenFrom(a, b).ahead) < longer / 2;
}
