import type { StoredBand } from "../../../format/container/file-writer.js";
import type { Output } from "../output.js";
import { type Spelling, shortest, uncut } from "../spelling.js";
import type { StoredBox } from "../state.js";
import { degreesOf, metresToMove, movedBy, type StoredPosition, storedLatitude, storedLongitude } from "../units.js";
import type { FieldKind } from "./field.js";

type PositionSize = 2 | 3 | 4 | 6;

/** How many bits each size of latitude and of longitude drops; the longest gain some. */
const DROPPED_BITS = { 2: [16, 16], 3: [8, 8], 4: [7, 0], 6: [-9, -16] };
/** Within this distance of its Area, a position is spelt from there, so that the Area's line moves all that it holds. */
const MOST_RELATIVE_METRES = 50_000;
const MOST_DECIMALS = 9;

/** Divides by 2 to the power of `bits`, which may be negative, and rounds down. */
function dropBits(value: number, bits: number): number {
  return Math.floor(bits < 0 ? value * (1 << -bits) : value / (1 << bits));
}

function putLatitude(out: Output, lat: number, size: PositionSize): void {
  out.put(dropBits(lat, DROPPED_BITS[size][0]), size);
}

function putLongitude(out: Output, lon: number, size: PositionSize): void {
  out.put(dropBits(lon, DROPPED_BITS[size][1]), size);
}

/** The top 16 bits of a latitude, which a latband holds. */
export function bandOf({ south, north }: Pick<StoredBox, "south" | "north">): StoredBand {
  return { south: dropBits(south, DROPPED_BITS[2][0]), north: dropBits(north, DROPPED_BITS[2][0]) };
}

export function putPosition(out: Output, { lat, lon }: StoredPosition, size: PositionSize): void {
  putLatitude(out, lat, size);
  putLongitude(out, lon, size);
}

export function putBox(out: Output, { north, south, east, west }: StoredBox, size: PositionSize): void {
  for (const lat of [north, south]) putLatitude(out, lat, size);
  for (const lon of [east, west]) putLongitude(out, lon, size);
}

/** Degrees and minutes near `estimate`, with the fewest decimals that fit. */
function degreesAndMinutes(estimate: number, hemispheres: string, fits: (degrees: number) => boolean): string {
  const sign = estimate < 0 ? -1 : 1;
  for (let decimals = 0; ; decimals++) {
    const total = Number((Math.abs(estimate) * 60).toFixed(decimals));
    const degrees = Math.floor(total / 60);
    const minutes = (total - 60 * degrees).toFixed(decimals);
    if (decimals < MOST_DECIMALS && !fits(sign * (degrees + Number(minutes) / 60))) continue;
    return `${hemispheres[sign < 0 ? 1 : 0]}${degrees}:${Number(minutes) < 10 ? "0" : ""}${minutes}`;
  }
}

/** The middle of the whole units that give `stored` once `dropped` bits are gone. */
function middleOf(stored: number, dropped: number): number {
  return dropped === 0 ? uncut(stored) : (stored + 0.5) * 2 ** dropped;
}

/** A latitude beyond a pole, as some headers have, is spelt as the pole. */
export function latitudeText(stored: number, dropped = 0): string {
  const { lat } = degreesOf({ lat: middleOf(stored, dropped), lon: 0 });
  if (Math.abs(lat) >= 90) return lat > 0 ? "N90:00" : "S90:00";
  return degreesAndMinutes(lat, "NS", (degrees) => dropBits(storedLatitude(degrees), dropped) === stored);
}

export function longitudeText(stored: number, dropped = 0): string {
  const { lon } = degreesOf({ lat: 0, lon: middleOf(stored, dropped) });
  return degreesAndMinutes(lon, "EW", (degrees) => dropBits(storedLongitude(degrees), dropped) === stored);
}

/** Other compilers fill the low bits of a 48-bit position, which are worth less than a centimetre. */
export function takeFinePosition(from: Spelling): StoredPosition {
  from.loosen(from.at, 2);
  const lat = dropBits(from.signed(6), -DROPPED_BITS[6][0]);
  from.loosen(from.skip(2), 2);
  return { lat, lon: from.signed(4) };
}

function sayPosition(from: Spelling, position: StoredPosition): void {
  const origin = from.state.areaOrigin;
  if (origin) {
    const { north, east } = metresToMove(origin, { lat: uncut(position.lat), lon: uncut(position.lon) });
    if (Math.hypot(north, east) < MOST_RELATIVE_METRES) {
      from.say("d");
      from.say(shortest([north], (metres) => movedBy(origin, metres, 0).lat === position.lat));
      from.say(shortest([east], (metres) => movedBy(origin, 0, metres).lon === position.lon));
      return;
    }
  }
  from.say(latitudeText(position.lat), longitudeText(position.lon));
}

const position = (size: PositionSize): FieldKind => ({
  size: 2 * size,
  usage: "latitude longitude",
  write: (args, out) => putPosition(out, args.position(), size),
  spell: (from) => {
    const [latBits, lonBits] = DROPPED_BITS[size];
    if (size === 6) sayPosition(from, takeFinePosition(from));
    else from.say(latitudeText(from.signed(size), latBits), longitudeText(from.signed(size), lonBits));
  },
});

const box = (size: PositionSize, asWritten = false): FieldKind => ({
  size: 4 * size,
  usage: "north south east west",
  write: (args, out) => putBox(out, asWritten ? args.boxAsWritten() : args.box(), size),
  spell: (from) => {
    const [latBits, lonBits] = DROPPED_BITS[size];
    from.say(latitudeText(from.signed(size), latBits), latitudeText(from.signed(size), latBits));
    from.say(longitudeText(from.signed(size), lonBits), longitudeText(from.signed(size), lonBits));
  },
});

const angularLatitude = (lat: number): number => storedLongitude(degreesOf({ lat, lon: 0 }).lat);

export const POSITION_FIELDS: Record<string, FieldKind> = {
  position24: position(3),
  position32: position(4),
  position48: position(6),
  box16: box(2),
  box24: box(3),
  box32: box(4),
  unsortedBox24: box(3, true),
  latitude32: {
    size: 4,
    usage: "latitude",
    write: (args, out) => putLatitude(out, args.latitude(), 4),
    spell: (from) => from.say(latitudeText(from.signed(4), DROPPED_BITS[4][0])),
  },
  /** The latitude is in 1/128 m, as SCASM itself holds it. */
  menuPosition: {
    ...position(4),
    write: (args, out) => {
      const { lat, lon } = args.position();
      out.putEach([lat, lon], 4);
    },
    spell: (from) => from.say(latitudeText(from.signed(4)), longitudeText(from.signed(4))),
  },
  /** The latitude is an angle, in the units of a longitude. */
  angularPosition: {
    ...position(4),
    write: (args, out) => {
      const { lat, lon } = args.position();
      out.putEach([angularLatitude(lat), lon], 4);
    },
    spell: (from) => {
      const stored = from.signed(4);
      const near = storedLatitude(degreesOf({ lat: 0, lon: uncut(stored) }).lon);
      const lat = [near, near + 1, near - 1].find((each) => angularLatitude(each) === stored);
      from.say(latitudeText(lat ?? near), longitudeText(from.signed(4)));
    },
  },
  position64: {
    ...position(4),
    size: 16,
    write: (args, out) => {
      const { lat, lon } = args.position();
      out.zeros(2);
      putLatitude(out, lat, 6);
      out.putEach([0, lon], 4);
    },
    spell: (from) => {
      from.loosen(from.at, 4);
      from.skip(2);
      from.say(latitudeText(dropBits(from.signed(6), -DROPPED_BITS[6][0])));
      from.loosen(from.skip(4), 4);
      from.say(longitudeText(from.signed(4)));
    },
  },
};
