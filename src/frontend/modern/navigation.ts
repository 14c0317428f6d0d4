// The stations of a modern file. It is loaded only when such a file is met.

import { finish } from "../../base/steps.js";
import { EVERY_LATITUDE } from "../../format/container/section.js";
import { readModernMarkers, readModernNavStations, readModernNdbs } from "../../format/modern/navigation/navaids.js";
import type { ComStation } from "../../format/records/com.js";
import { METRES_PER_NAUTICAL_MILE } from "../../geo/wording.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { cachedParser } from "../files/parsed.js";
import { airportsIn } from "./airport/merge.js";

/** A frequency's record gives no range. */
const COM_NAUTICAL_MILES = 60;

export const parsedNavStations = cachedParser((view, { path }, report) =>
  readModernNavStations(view, report).map((station) => ({ ...station, file: path })),
);
export const parsedNdbs = cachedParser((view, { path }, report) =>
  readModernNdbs(view, report).map((station) => ({ ...station, file: path })),
);
export const parsedMarkers = cachedParser((view, _, report) => readModernMarkers(view, report));

/** Each frequency of a file that no higher layer deletes is a station at its airport's reference point. */
export async function comStations(files: FileList, file: ListedFile): Promise<(ComStation & { file: string })[]> {
  return (await finish(airportsIn(files, file))).flatMap(
    ({ ident, lat, lon, altitudeMetres, variationDegrees, frequencies }) =>
      frequencies
        .filter((frequency) => frequency.file === file)
        .map(({ offset, kind, megahertz, name }) => ({
          kind: "com",
          ident,
          name: `${name} ${kind}`.trim(),
          frequency: megahertz,
          lat,
          lon,
          altitudeMetres,
          offset,
          band: EVERY_LATITUDE,
          range: COM_NAUTICAL_MILES,
          rangeMetres: COM_NAUTICAL_MILES * METRES_PER_NAUTICAL_MILE,
          airport: ident,
          variationDegrees,
          runways: [],
          file: file.path,
        })),
  );
}
