// What is not code becomes code here, as seeds do in the SDK. Nothing after the front end knows a file's era.

import { LatbandError, type Report } from "../../base/diagnostic.js";
import { EVERY_LATITUDE } from "../../format/container/section.js";
import type { ObjectHeader, Translation } from "../../format/records/objects.js";
import type { LatLon } from "../../geo/position.js";

/** A record of FS2004 or later that draws something. It is the only way by which one reaches the object list. */
export interface TranslatedObject extends Translation {
  /** Where the record lies in its file. An object is known by its offset, so no two of a file should share one. */
  offset: number;
  end: number;
  at: LatLon;
  /** How far away it is still listed. By default, that is as far as the object scan reaches. */
  rangeKilometres?: number;
  /** The bits of an exclusion's mask, any of which hides it. By default none does. */
  excludedBy?: number;
}

const FURTHEST_KILOMETRES = 100;

/** Makes a translation write its code only once. A record that asks for more than code can hold gets none. */
export function writtenOnce(translation: Translation, offset: number, report: Report): Translation {
  let written: Uint8Array | undefined;
  const code = (): Uint8Array => {
    try {
      written ??= translation.code();
    } catch (error) {
      if (!(error instanceof LatbandError)) throw error;
      report("error", "bad-record", offset, `${translation.title} is not drawn: ${error.message}`);
      written = new Uint8Array(0);
    }
    return written;
  };
  return { ...translation, code };
}

export function headerOf(object: TranslatedObject, report: Report): ObjectHeader {
  const { offset, end, at, rangeKilometres = FURTHEST_KILOMETRES, excludedBy = 0 } = object;
  return {
    offset,
    codeOffset: offset,
    end: Math.max(end, offset + 1),
    at: { lat: at.lat, lon: at.lon },
    kind: "near-far",
    range: Math.min(Math.ceil(rangeKilometres), FURTHEST_KILOMETRES),
    leastRange: 0,
    band: EVERY_LATITUDE,
    excludedBy,
    translation: writtenOnce(object, offset, report),
  };
}
