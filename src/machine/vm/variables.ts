import { type Conditions, MAX_DENSITY, SEASONS, type Season, type TimeOfDay } from "../../base/conditions.js";
import { wordsOfSetting } from "../../base/variable-settings.js";
import { Variable } from "../../format/code/variables.js";
import type { Timeline } from "./timeline.js";

const GLOBAL_BYTES = 0x10000;

/** Addresses past the simulator's own, for other things that a run may depend on. */
export const PseudoVariable = {
  /** Pixels that one metre covers at a distance of one metre. */
  focalPixels: GLOBAL_BYTES,
  /** Four angles: the beacon counters without their steps, so that what they turn moves smoothly. */
  smoothBeacons: GLOBAL_BYTES + 1,
  /** In a search for faults, how many metres off the viewer is taken to be. */
  distance: GLOBAL_BYTES + 5,
  /** One for each file number: the custom palette that the file has loaded. */
  palettes: GLOBAL_BYTES + 6,
} as const;

/** A palette's variable holds this times the palette's number, plus the count of custom colours that dim at night. */
export const PALETTE_STEP = 128;

const DEFAULTS: readonly (readonly [address: number, value: number])[] = [
  [Variable.version_ident, 0x0800],
  [Variable.ground_texture, 1],
  [Variable.building_texture, 1],
  [Variable.aircraft_texture, 1],
  [Variable.water_texture, 1],
  [Variable.texture_avail, 1],
  [Variable.anti_alias, 1],
  [Variable.show_stars_bgl, 1],
  [Variable.bgl_zulu_year, 2000],
  [Variable.color_var, 0xf004],
  [Variable.cmfreq, 0x2280],
  [Variable.nvfreq, 0x0800],
  [Variable.pvfreq, 0x0800],
  [Variable.trans_freq, 0x1200],
  [Variable.global_winds_surface_velocity, 5],
];

const TIME_BITS: Record<TimeOfDay, number> = { day: 1, dusk: 2, night: 4 };
const HOURS: Record<TimeOfDay, number> = { day: 12, dusk: 19, night: 23 };
const DAYS_OF_YEAR: Record<Season, number> = { winter: 15, spring: 120, summer: 182, autumn: 290 };
const BEACON_STEPS = [0x0506, 0x0708, 0x090a, 0x0b0c];
const BEACON_TICKS_PER_SECOND = 3;

const POSSIBLE_VALUES = new Map<number, readonly number[]>([
  ...DEFAULTS.map(([constant]): [number, number[]] => [constant, []]),
  [Variable.tod, Object.values(TIME_BITS)],
  [Variable.season_cycl, [...SEASONS.keys()]],
  [Variable.image_complex, Array.from({ length: MAX_DENSITY + 1 }, (_, density) => density)],
]);
// The user can tune a radio to anything.
for (const radio of [Variable.cmfreq, Variable.nvfreq, Variable.pvfreq, Variable.trans_freq])
  POSSIBLE_VALUES.delete(radio);

/** All the values that the simulator gives a variable; undefined if it may hold any. */
export function valuesOf(address: number): readonly number[] | undefined {
  return POSSIBLE_VALUES.get(address);
}

export function followsClock(address: number): boolean {
  if (address >= PseudoVariable.smoothBeacons) return address < PseudoVariable.distance;
  if (address >= Variable.becon2 && address <= Variable.becon5) return true;
  return address === Variable.beacnt || address === Variable.bgl_tick18 || address === Variable.bgl_elapsed_seconds;
}

/** Hours and minutes are single bytes, which a test reads alone. */
function isByte(address: number): boolean {
  const even = address & ~1;
  return even === Variable.hour || even === Variable.bgl_zulu_minute;
}

function hashOf(address: number, value: number): number {
  const mixed = Math.imul(Math.imul(address + 1, 0x9e3779b1) ^ value, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}

/** The simulator's globals. They overlap and need not be aligned, so they are one array of bytes. */
export class Variables {
  /** Rises whenever a value changes. */
  version = 0;
  /** The `watch` bits of what has changed in this frame or the last. */
  changed = 0;
  /** A hash of all that scenery has written. Two frames that end with the same digest end with the same variables. */
  digest = 0;
  private readonly lastWritten = new Map<number, number>();
  /** For each trial in progress: what each address held before scenery first wrote to it. */
  private readonly trials: (Map<number, number> | undefined)[] = [];
  /** The moment in the frame of the fragment being run. It counts only while there is a timeline. */
  moment = -0;
  private timeline: Timeline | undefined;
  private readonly ownWrites = new Set<number>();
  private changedThisFrame = 0;
  /** The custom palettes that code has named, numbered from 1. */
  private readonly palettes = new Map<string, number>();
  private readonly paletteNames = [""];
  private readonly scripted = new Uint8Array(GLOBAL_BYTES + 1);
  private readonly watchBits = new Map<number, number>();
  private readonly bytes = new Uint8Array(GLOBAL_BYTES + 1);
  private readonly pseudo = new Map<number, number>();
  /** The conditions' own variables, which nothing else may change, and what each held before. */
  private settings: Conditions["variables"];
  private readonly held = new Map<number, number>();

  constructor() {
    for (const [address, value] of DEFAULTS) this.set(address, value);
  }

  /** While there is a timeline, a variable reads as it says at `moment`, unless the object being run has written it. */
  follow(timeline: Timeline | undefined): void {
    this.timeline = timeline;
    this.version++;
  }

  startObject(): void {
    if (this.ownWrites.size > 0) this.ownWrites.clear();
  }

  word(address: number): number {
    if (!this.timeline || this.ownWrites.has(address) || this.held.has(address)) return this.stored(address);
    return this.timeline.valueAt(address, this.moment) ?? this.stored(address);
  }

  private stored(address: number): number {
    if (address >= GLOBAL_BYTES) return this.pseudo.get(address) ?? 0;
    return isByte(address) ? this.bytes[address] : this.bytes[address] | (this.bytes[address + 1] << 8);
  }

  set(address: number, value: number): void {
    const stored = address >= GLOBAL_BYTES ? value : value & (isByte(address) ? 0xff : 0xffff);
    if (this.stored(address) === stored || this.held.has(address)) return;
    this.version++;
    // A word shares a byte with each of its neighbours.
    const reach = address < GLOBAL_BYTES ? 1 : 0;
    for (let at = address - reach; at <= address + reach; at++) {
      this.changedThisFrame |= this.watchBits.get(Math.min(at, PseudoVariable.palettes)) ?? 0;
    }
    this.changed |= this.changedThisFrame;
    if (address >= GLOBAL_BYTES) {
      this.pseudo.set(address, stored);
      return;
    }
    this.bytes[address] = stored;
    if (!isByte(address)) this.bytes[address + 1] = stored >> 8;
  }

  /** Sets a variable on behalf of scenery. The simulator itself uses `set`. */
  write(address: number, value: number): void {
    if (address < GLOBAL_BYTES) this.scripted[address] = this.scripted[address + 1] = 1;
    if (this.timeline) this.ownWrites.add(address);
    this.noteInTrial(address, this.stored(address));
    this.store(address, value);
  }

  private store(address: number, value: number): void {
    const last = this.lastWritten.get(address);
    if (last !== value) {
      this.digest ^= hashOf(address, value) ^ (last === undefined ? 0 : hashOf(address, last));
      this.lastWritten.set(address, value);
    }
    this.set(address, value);
  }

  /** From now on, what scenery writes can be undone. Trials may nest. */
  beginTrial(): void {
    this.trials.push(undefined);
  }

  /** Ends the latest trial, if there is one, and undoes its writes. */
  rollBack(): void {
    const trial = this.trials.pop();
    // Words overlap, so the oldest value must be put back last.
    if (trial) for (const [address, value] of [...trial].reverse()) this.store(address, value);
  }

  /** Ends the latest trial and keeps its writes. A trial round it can still undo them. */
  keepTrial(): void {
    const trial = this.trials.pop() ?? [];
    for (const [address, value] of trial) this.noteInTrial(address, value);
  }

  private noteInTrial(address: number, before: number): void {
    const last = this.trials.length - 1;
    if (last < 0) return;
    const trial = this.trials[last] ?? new Map();
    if (!trial.has(address)) trial.set(address, before);
    this.trials[last] = trial;
  }

  paletteNumber(name: string): number {
    const number = this.palettes.get(name) ?? this.paletteNames.push(name) - 1;
    this.palettes.set(name, number);
    return number;
  }

  paletteName(number: number): string | undefined {
    return number === 0 ? undefined : this.paletteNames[number];
  }

  /** Whether scenery has ever written to either byte of a word. */
  isScripted(address: number): boolean {
    return address < GLOBAL_BYTES && this.scripted[address] + this.scripted[address + 1] > 0;
  }

  /** The bit that `changed` shows for an address. Past the first 30 addresses, all share one. */
  watch(address: number): number {
    const key = Math.min(address, PseudoVariable.palettes);
    const bit = this.watchBits.get(key) ?? 1 << Math.min(this.watchBits.size, 30);
    this.watchBits.set(key, bit);
    return bit;
  }

  endFrame(): void {
    this.changed = this.changedThisFrame;
    this.changedThisFrame = 0;
  }

  setConditions({ time, season, density, variables }: Conditions): void {
    if (variables !== this.settings) this.hold(variables);
    this.set(Variable.tod, TIME_BITS[time]);
    this.set(Variable.hour, HOURS[time]);
    this.set(Variable.bgl_zulu_hour, HOURS[time]);
    this.set(Variable.season_cycl, SEASONS.indexOf(season));
    this.set(Variable.bgl_zulu_day, DAYS_OF_YEAR[season]);
    this.set(Variable.image_complex, density);
    this.set(Variable.image_complexity_cycl, density);
  }

  private hold(settings: Conditions["variables"]): void {
    const words = Object.entries(settings ?? {}).flatMap(([name, value]) => wordsOfSetting(name, value, Variable));
    const before = [...this.held];
    this.held.clear();
    for (const [address, value] of before.reverse()) this.set(address, value);
    for (const [address, value] of new Map(words)) {
      const old = this.stored(address);
      this.set(address, value);
      this.held.set(address, old);
    }
    this.settings = settings;
  }

  setGround(metres: number): void {
    const fixed = Math.round(metres * 256);
    this.set(Variable.gndlevl, fixed);
    this.set(Variable.gndlevl + 2, fixed >> 16);
    this.set(Variable.groundalt, fixed);
    this.set(Variable.groundalt + 2, fixed >> 16);
  }

  /** With no clock, for a still picture, every blinking light is on and nothing has turned. */
  setClock(seconds: number | undefined): void {
    const ticks = (seconds ?? 0) * BEACON_TICKS_PER_SECOND;
    this.set(Variable.beacnt, seconds === undefined ? 0xffff : 1 << (ticks & 15));
    for (let i = 0; i < BEACON_STEPS.length; i++) {
      this.set(Variable.becon2 + 2 * i, (Math.floor(ticks) * BEACON_STEPS[i]) & 0xffff);
      this.set(PseudoVariable.smoothBeacons + i, (ticks * BEACON_STEPS[i]) & 0xffff);
    }
    this.set(Variable.bgl_tick18, ((seconds ?? 0) * 18.2) & 0xffff);
    this.set(Variable.bgl_elapsed_seconds, (seconds ?? 0) & 0xffff);
  }
}
