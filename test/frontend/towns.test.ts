import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Towns, townRadiusMetres } from "../../src/frontend/base-world/towns.js";
import { distanceMetres } from "../../src/geo/position.js";

test("the nearest town is the one whose edge is nearest, of all that there are", async () => {
  const hundredths = fc.integer({ min: -60, max: 60 });
  const town = fc.record({ north: hundredths, east: hundredths, thousands: fc.constantFrom(5, 80, 20_000) });
  await fc.assert(
    fc.asyncProperty(fc.array(town, { minLength: 1 }), hundredths, hundredths, async (list, north, east) => {
      list.sort((a, b) => a.north - b.north);
      const stored = {
        names: list.map((_, index) => String(index)),
        countries: list.map(() => "GH"),
        north: list.map((each, index) => each.north - (list[index - 1]?.north ?? 0)),
        east: list.map((each) => each.east),
        thousands: list.map((each) => each.thousands),
      };
      const towns = await Towns.read(async () => gzipSync(JSON.stringify(stored)));
      const at = { lat: north / 100, lon: east / 100 };
      const metres = list.map(
        (each) =>
          distanceMetres(at, { lat: each.north / 100, lon: each.east / 100 }) - townRadiusMetres(1000 * each.thousands),
      );
      expect(metres[towns.nearest(at).name]).toBe(Math.min(...metres));
    }),
  );
});
