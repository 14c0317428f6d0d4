import type { Report } from "../../base/diagnostic.js";
import { type Steps, wait } from "../../base/steps.js";
import { viewOf } from "../../format/codec/units.js";
import { readModel } from "../../format/container/model.js";
import { EVERY_LATITUDE } from "../../format/container/section.js";
import { type ObjectHeader, readObjects } from "../../format/records/objects.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { cachedListParser, type Parsed, placeOfModel, pointerOf } from "../files/parsed.js";

function modelAsObject(view: DataView, file: ListedFile, report: Report): ObjectHeader[] {
  const chunk = readModel(view, report);
  return chunk
    ? [{ ...chunk, at: placeOfModel(file), kind: "near-far", range: 255, leastRange: 0, band: EVERY_LATITUDE }]
    : [];
}

const parsedLegacyObjects = cachedListParser((view, file, report) =>
  file.kind === "model" ? modelAsObject(view, file, report) : readObjects(view, pointerOf(file, "objects"), report),
);

const translatedObjects = new WeakMap<Uint8Array, ObjectHeader[]>();
let translator: typeof import("../modern/objects.js") | undefined;

/** The objects of a file of any kind. They last for as long as the file stays in the cache. */
export function* parsedObjects(files: FileList, file: ListedFile): Steps<Parsed<ObjectHeader[]>> {
  if (!file.modern) return yield* parsedLegacyObjects(files, file);
  translator ??= yield* wait(import("../modern/objects.js"));
  const bytes = yield* files.loadInSteps(file);
  const records = translatedObjects.get(bytes) ?? (yield* translator.modernObjects(files, file, viewOf(bytes)));
  translatedObjects.set(bytes, records);
  return { bytes, records };
}
