// The world's towns of over 5,000 people, by which places are named and found.

import { distanceMetres, type LatLon, METRES_PER_DEGREE_NORTH } from "../../geo/position.js";
import { countLeading } from "../../math/arrays.js";
import { type ReadBaseWorld, readJson } from "./tiles.js";

export interface Town extends LatLon {
  name: string;
  /** Its name in English. */
  country: string;
  population: number;
}

/** The towns run from south to north, with one list for each field. Positions are in hundredths of a degree. */
interface StoredTowns {
  names: string[];
  /** These are the two-letter codes of ISO 3166. */
  countries: string[];
  /** Each is the change from the town before. */
  north: number[];
  east: number[];
  thousands: number[];
}

/** A town is taken to be a disc with this many people to a square kilometre. */
const PEOPLE_PER_SQUARE_KILOMETRE = 5000;

export function townRadiusMetres(population: number): number {
  return 1000 * Math.sqrt(population / PEOPLE_PER_SQUARE_KILOMETRE / Math.PI);
}

/** Drops case, accents and punctuation, which people leave out when they type a name. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

export class Towns {
  private readonly lats: number[] = [];
  private readonly greatestRadius: number;
  private readonly countryNames = new Intl.DisplayNames("en", { type: "region" });
  private foldedNames: string[] | undefined;

  private constructor(private readonly stored: StoredTowns) {
    let north = 0;
    for (const change of stored.north) {
      north += change;
      this.lats.push(north / 100);
    }
    this.greatestRadius = townRadiusMetres(1000 * stored.thousands.reduce((a, b) => Math.max(a, b), 0));
  }

  static async read(read: ReadBaseWorld): Promise<Towns> {
    return new Towns(await readJson(read, "towns.bin"));
  }

  /** Distance counts from a town's edge, so that a place inside a city is not named after a suburb. */
  nearest(at: LatLon): Town {
    const { lats, stored } = this;
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    // The search goes north and then south from the place's latitude, until no town further on could be nearer.
    const start = countLeading(lats, (lat) => lat < at.lat) - 1;
    for (const step of [1, -1]) {
      for (let i = start + Math.max(step, 0); i >= 0 && i < lats.length; i += step) {
        if (Math.abs(lats[i] - at.lat) * METRES_PER_DEGREE_NORTH - this.greatestRadius >= least) break;
        const radius = townRadiusMetres(1000 * stored.thousands[i]);
        const metres = distanceMetres(at, { lat: lats[i], lon: stored.east[i] / 100 }) - radius;
        if (metres < least) [best, least] = [i, metres];
      }
    }
    return this.town(best);
  }

  /** Finds towns by the start of their name, and after a comma of their country's. Whole names and large towns lead. */
  find(text: string, most: number): Town[] {
    const [name, country = ""] = text.split(",").map(folded);
    if (name.length < 2) return [];
    this.foldedNames ??= this.stored.names.map(folded);
    const { foldedNames, stored } = this;
    const isWhole = (i: number): number => Number(foldedNames[i] === name);
    const isInCountry = (code: string): boolean =>
      !country || code.toLowerCase() === country || folded(this.countryNames.of(code) ?? "").startsWith(country);
    return [...foldedNames.keys()]
      .filter((i) => foldedNames[i].startsWith(name) && isInCountry(stored.countries[i]))
      .sort((a, b) => isWhole(b) - isWhole(a) || stored.thousands[b] - stored.thousands[a])
      .slice(0, most)
      .map((i) => this.town(i));
  }

  private town(index: number): Town {
    const { names, countries, east, thousands } = this.stored;
    return {
      name: names[index],
      country: this.countryNames.of(countries[index]) ?? countries[index],
      lat: this.lats[index],
      lon: east[index] / 100,
      population: 1000 * thousands[index],
    };
  }
}
