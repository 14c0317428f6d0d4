// What the ground needs to know of the scenery that stands on it.

import { type Steps, wait } from "../../base/steps.js";
import { Head, OPCODES, Op } from "../../format/code/opcodes.js";
import { readRunway } from "../../format/code/runways.js";
import { walkCode } from "../../format/code/walk.js";
import { readLla, viewOf } from "../../format/codec/units.js";
import type { ObjectHeader } from "../../format/records/objects.js";
import { type Box, boxContains } from "../../geo/box.js";
import type { LatLon, Position } from "../../geo/position.js";
import type { Flatten } from "../../sources/source.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { holdsAirports } from "../files/listed-file.js";
import { filterFiles, mayHold, parsedMisc, readAhead } from "../files/parsed.js";
import { parsedObjects } from "../objects/parsed-objects.js";

/** What an object's code says of the ground's height. */
interface HeightClue {
  at: LatLon;
  runways: Position[];
  groundRelative: boolean;
  /** The height of its lowest reference point above sea level, which is infinite if it has none. */
  lowestMetres: number;
}

/** The files that one build looks into. */
export interface Survey {
  files: FileList;
  opened: Set<ListedFile>;
}

const OBJECTS_PER_STEP = 1000;
/** Walking this much code costs about as much as looking at one header. */
const CODE_BYTES_PER_OBJECT = 8;

/** For each file in memory, by the offset of the object. */
const knownClues = new WeakMap<Uint8Array, Map<number, HeightClue>>();
let fields: typeof import("../modern/airport/field.js") | undefined;

/** Faults in the code are reported when it runs. */
function ignore(): void {}

function clueOf(view: DataView, object: ObjectHeader): HeightClue {
  const clue: HeightClue = {
    at: object.at,
    runways: [],
    groundRelative: false,
    lowestMetres: Number.POSITIVE_INFINITY,
  };
  for (const { at, code } of walkCode(view, object.codeOffset, object.end, ignore)) {
    if (code === Op.SCALE_AGL) {
      clue.groundRelative = true;
    } else if (code === Op.SCALE || code === Op.POSITION) {
      const { altitudeMetres } = readLla(view, at + (code === Op.SCALE ? Head.SCALE : Head.POSITION).at.lla);
      clue.lowestMetres = Math.min(clue.lowestMetres, altitudeMetres);
    } else if (OPCODES[code]?.draws === "runway") {
      const { centre, lengthFeet } = readRunway(view, at);
      if (lengthFeet > 0) clue.runways.push(centre);
    }
  }
  return clue;
}

/** Calls `visit` with each object whose point is in the box. `visit` returns how many bytes of code it read. */
export function* visitObjects(
  { files, opened }: Survey,
  box: Box,
  visit: (object: ObjectHeader, bytes: Uint8Array, view: DataView) => number,
): Steps<void> {
  const scanned = yield* filterFiles(files, (file) => mayHold(file, "objects", box));
  let work = 0;
  for (const [index, file] of scanned.entries()) {
    opened.add(file);
    yield* readAhead(files, scanned, index);
    const { bytes, records } = yield* parsedObjects(files, file);
    const view = viewOf(bytes);
    for (const object of records) {
      work += 1 + (boxContains(box, object.at) ? visit(object, bytes, view) / CODE_BYTES_PER_OBJECT : 0);
      if (work < OBJECTS_PER_STEP) continue;
      work = 0;
      yield;
    }
  }
}

export function* heightCluesIn(survey: Survey, box: Box): Steps<HeightClue[]> {
  const clues: HeightClue[] = [];
  yield* visitObjects(survey, box, (object, bytes, view) => {
    // A modern airport gives its height as a flatten, and the objects round it stand on whatever ground there is.
    if (object.translation) return 0;
    const ofFile = knownClues.get(bytes) ?? new Map<number, HeightClue>();
    if (ofFile.size === 0) knownClues.set(bytes, ofFile);
    const known = ofFile.get(object.offset);
    const clue = known ?? clueOf(view, object);
    clues.push(clue);
    if (known) return 0;
    ofFile.set(object.offset, clue);
    return object.end - object.offset;
  });
  return clues;
}

/**
 * The first flatten that holds a point wins, so higher layers come first, and in each layer those of scenery.cfg.
 * A modern airport counts as one.
 */
export function* flattensNear({ files, opened }: Survey, box: Box): Steps<Flatten[]> {
  const byLayer = files.layers.map((layer) => (layer.active ? [layer.flattens] : []));
  for (const file of yield* filterFiles(files, (file) => mayHold(file, "misc", box))) {
    opened.add(file);
    byLayer[file.priority].push((yield* parsedMisc(files, file)).records.flattens);
    yield;
  }
  for (const file of yield* filterFiles(files, (file) => holdsAirports(file) && mayHold(file, "facilities", box))) {
    fields ??= yield* wait(import("../modern/airport/field.js"));
    opened.add(file);
    byLayer[file.priority].push(yield* fields.fieldsIn(files, file));
  }
  return byLayer.reverse().flat(2);
}
