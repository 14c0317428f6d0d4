import { type Box, boxCentre } from "../geo/box.js";
import { type LatLon, wrapDegrees } from "../geo/position.js";

/** The smallest box round some points, across the 180th meridian if that is smaller. */
export function extentOf(points: readonly LatLon[]): Box | undefined {
  if (points.length === 0) return undefined;
  const lats = new Float64Array(points.map(({ lat }) => lat)).sort();
  const lons = new Float64Array(points.map(({ lon }) => wrapDegrees(lon))).sort();
  const last = points.length - 1;
  // The box leaves out the widest gap between neighbouring longitudes.
  let gap = { degrees: lons[0] + 360 - lons[last], west: lons[0], east: lons[last] };
  for (let i = 0; i < last; i++) {
    if (lons[i + 1] - lons[i] > gap.degrees) gap = { degrees: lons[i + 1] - lons[i], west: lons[i + 1], east: lons[i] };
  }
  return { north: lats[last], south: lats[0], east: gap.east, west: gap.west };
}

export function extentOfBoxes(boxes: readonly Box[]): Box | undefined {
  return extentOf(
    boxes.flatMap((box) => [{ lat: box.south, lon: box.west }, boxCentre(box), { lat: box.north, lon: box.east }]),
  );
}

/** Where some files lie. Seeds and time zones cover whole regions, so only files with objects count, if there are any. */
export function extentOfFiles(files: readonly { objects: number; extent?: Box }[]): Box | undefined {
  const withObjects = files.filter(({ objects }) => objects > 0);
  return extentOfBoxes((withObjects.length > 0 ? withObjects : files).flatMap(({ extent }) => extent ?? []));
}
