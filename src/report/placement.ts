// Bounds and latbands only select: content that lies outside them is missed by the searches that should find it.

import { counted } from "../base/wording.js";
import { bandMeets, type Latband } from "../format/container/section.js";
import type { Contents } from "../frontend/contents.js";
import { MARKER_SEARCH_METRES, STATION_SEARCH_METRES } from "../frontend/navigation/radios.js";
import { NEAR_METRES, OUTER_METRES } from "../frontend/objects/object-scan.js";
import { type Box, boxAround, boxCentre, boxContains, boxesOverlap } from "../geo/box.js";
import { EQUATOR_METRES_PER_DEGREE, type LatLon } from "../geo/position.js";
import { describeBox, describePoint } from "../geo/wording.js";
import type { Reporter } from "./findings.js";

interface Item extends LatLon {
  offset: number;
  band?: Latband;
  /** Only a seed has a level. */
  level?: number;
}

interface Group {
  noun: string;
  /** How far from the viewer the search for such items reaches. */
  searchMetres: number;
  items: readonly Item[];
}

const HALF_EQUATOR_METRES = 180 * EQUATOR_METRES_PER_DEGREE;
/** Authors round their bounds, and nothing is lost by so little. */
const SLACK_METRES = 1000;

export function placedItems({ objects, stations, misc, seeds }: Contents): Group[] {
  const placed = objects.filter(({ model }) => !model).map(({ at, offset, band }) => ({ offset, band, ...at }));
  const surfaces = misc.surfaces.map(({ box, offset, band }) => ({ offset, band, ...boxCentre(box) }));
  return [
    { noun: "object", searchMetres: OUTER_METRES, items: placed },
    { noun: "station", searchMetres: STATION_SEARCH_METRES, items: stations },
    { noun: "marker beacon", searchMetres: MARKER_SEARCH_METRES, items: misc.markers },
    { noun: "elevated surface", searchMetres: NEAR_METRES, items: surfaces },
    { noun: "seed", searchMetres: OUTER_METRES, items: seeds },
  ];
}

/** A seed is inside the bounds if any part of it is. */
function reaches(bounds: Box, item: Item, metres: number): boolean {
  if (boxContains(bounds, item)) return true;
  const halfSideMetres = item.level ? HALF_EQUATOR_METRES / (1 << item.level) : 0;
  return boxesOverlap(bounds, boxAround(item, metres + halfSideMetres));
}

export function checkPlacement(contents: Contents, reporter: Reporter): void {
  const { file } = contents;
  if (!file.header) return;
  const { bounds } = file.header;
  for (const { noun, searchMetres, items } of placedItems(contents)) {
    const outside = items.filter((item) => !reaches(bounds, item, SLACK_METRES));
    const lost = outside.filter((item) => !reaches(bounds, item, searchMetres));
    const banded = items.filter((item) => item.band && !bandMeets(item.band, boxAround(item, searchMetres)));
    const some = (found: Item[]): string => `${counted(found.length, noun)}, the first at ${describePoint(found[0])}`;
    const where = `the header's bounds (${describeBox(bounds)})`;
    if (lost.length > 0) {
      const message = `so far outside ${where} that the file is not opened there: ${some(lost)}`;
      reporter(file, lost[0])("warning", "outside-bounds", lost[0].offset, message);
    } else if (outside.length > 0) {
      const message = `outside ${where}, and so not found from as far away: ${some(outside)}`;
      reporter(file, outside[0])("note", "outside-bounds", outside[0].offset, message);
    }
    if (banded.length > 0) {
      const message = `so far outside their latband that it is not read there: ${some(banded)}`;
      reporter(file, banded[0])("warning", "outside-latband", banded[0].offset, message);
    }
  }
}
