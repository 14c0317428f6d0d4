import { finish } from "../../base/steps.js";
import type { ObjectHeader } from "../../format/records/objects.js";
import { distanceMetres, type LatLon } from "../../geo/position.js";
import { describeBox, kilometres } from "../../geo/wording.js";
import { describeExclusionSource, type ExclusionSource } from "../files/exclusions.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { boundsOf, codeOf, hasSection } from "../files/parsed.js";
import { excluderOf, NEAR_METRES, ObjectScan, OUTER_METRES, type Refusal, rangeCode } from "./object-scan.js";
import { parsedObjects } from "./parsed-objects.js";

export { libraryObjectsOf } from "./library.js";

export interface SceneryObject extends ObjectHeader {
  file: ListedFile;
  code: Uint8Array;
  model?: boolean;
}

export interface NotListed {
  reason: Refusal;
  message: string;
  /** The exclusion or exception. */
  by?: ExclusionSource;
}

/** All of a file's objects, wherever they are. A model is one object. */
export async function objectsOf(files: FileList, file: ListedFile): Promise<SceneryObject[]> {
  const model = file.kind === "model";
  if (!model && !hasSection(file, "objects")) return [];
  const { bytes, records } = await finish(parsedObjects(files, file));
  return records.map((header) => ({ file, code: codeOf(header, bytes), model, ...header }));
}

function rangeMessage({ at, range, leastRange }: SceneryObject, viewer: LatLon): string {
  const metres = distanceMetres(viewer, at);
  const away = `it is ${kilometres(metres)} away`;
  const code = rangeCode(metres);
  if (code < leastRange) return `${away}, and its header's least range is ${leastRange} km`;
  if (code > range && range <= 100) return `${away}, and its header's range is ${range} km`;
  return `${away}, and the object scan reaches ${kilometres(OUTER_METRES)} north, south, east and west`;
}

/** The exclusion or exception that keeps an object out of every list, wherever the viewer is. */
export function whyExcluded(files: FileList, object: SceneryObject): NotListed | undefined {
  const excluder = excluderOf(files, object.file, object);
  if (excluder) {
    const message = `an exclusion in a higher layer covers its header's point: ${describeExclusionSource(excluder)}`;
    return { reason: "exclusion", message, by: excluder };
  }
  const by = files.exclusions.excepting(object);
  return by && { reason: "exception", message: `an exception in ${describeExclusionSource(by)} names it`, by };
}

/** Why the object scan at a place leaves an object out; undefined if it lists it. */
export function whyNotListed(files: FileList, object: SceneryObject, at: LatLon): NotListed | undefined {
  const { file, band, kind } = object;
  const scan = new ObjectScan(files, at);
  const outside = `more than ${kilometres(OUTER_METRES)} from here`;
  const bounds = boundsOf(file);
  if (bounds && !scan.opens(file)) {
    return {
      reason: "bounds",
      message: `its file's header bounds (${describeBox(bounds)}) are ${outside}`,
    };
  }
  const reason = scan.refusal(file, object);
  switch (reason) {
    case "latband":
      return { reason, message: `its latband (${band.south.toFixed(3)} to ${band.north.toFixed(3)}) is ${outside}` };
    case "near-far": {
      const where = `${kind === "near" ? "within" : "beyond"} ${kilometres(NEAR_METRES)} north, south, east or west`;
      return { reason, message: `it is a ${kind} object, listed only ${where} of the viewer` };
    }
    case "range":
      return { reason, message: rangeMessage(object, at) };
    default:
      return whyExcluded(files, object);
  }
}
