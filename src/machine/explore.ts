// A search for faults must reach the code that only some viewers run: at night, from afar, or once a flag is set.

import type { Loader } from "./loader.js";
import type { FrameScheduler } from "./schedule/frame-scheduler.js";
import type { SceneObject } from "./vm/scene-object.js";
import type { Variables } from "./vm/variables.js";

const MOST_CASES = 200;

/** Values for some variables, by address. */
type Case = ReadonlyMap<number, number>;

function keyOf(values: Case): string {
  let key = "";
  for (const address of [...values.keys()].sort((a, b) => a - b)) key += `${address}=${values.get(address)} `;
  return key;
}

/** The cases still to run. Those with a value that none has had come first, since mere mixtures soon multiply. */
class Cases {
  readonly withNewValue: Case[] = [];
  private readonly mixtures: Case[] = [];
  private readonly keys = new Set([""]);
  private readonly suggested = new Set<string>();

  take(): Case | undefined {
    return this.withNewValue.shift() ?? this.mixtures.shift();
  }

  /** Adds a case that differs from `from` in one variable, which holds `usual` unless a case sets it. */
  add(from: Case, address: number, value: number, usual: number): void {
    const { size } = this.suggested;
    const isNew = value !== usual && this.suggested.add(`${address}=${value}`).size > size;
    const list = isNew ? this.withNewValue : this.mixtures;
    if (list.length >= MOST_CASES) return;
    const next = new Map(from).set(address, value);
    if (value === usual) next.delete(address);
    const key = keyOf(next);
    if (!this.keys.has(key)) list.push(next);
    this.keys.add(key);
  }
}

const USUAL: Case = new Map();

/**
 * Runs an observed object once for each case. Every test that a run makes suggests a value with which it would come
 * out otherwise. Each case is a whole run, so its tests never contradict each other.
 * Returns false if there was no room to try some suggested value at all, or if the object kept passing limits.
 */
export async function explore(
  object: SceneObject,
  scheduler: FrameScheduler,
  loader: Loader,
  variables: Variables,
): Promise<boolean> {
  let cases: Cases | undefined;
  let dropsSuggestions = false;
  for (let count = 0; count < MOST_CASES; count++) {
    const values = count === 0 ? USUAL : cases?.take();
    if (!values) break;
    variables.beginTrial();
    for (const [address, value] of values) variables.write(address, value);
    for (let arrivals = -1; arrivals !== loader.arrivals; ) {
      arrivals = loader.arrivals;
      scheduler.runAlone(object);
      if (loader.busy) await loader.idle();
    }
    variables.rollBack();
    for (const { trace } of [object.body, ...object.fragments]) {
      if (trace?.dropsSuggestions) dropsSuggestions = true;
      for (const [address, value] of trace?.suggestions ?? []) {
        cases ??= new Cases();
        cases.add(values, address, value, variables.word(address));
      }
    }
    if (object.isHopeless) return false;
    if (!object.fatalFault) continue;
    object.fatalFault = undefined;
    object.observe();
  }
  return !dropsSuggestions && !cases?.withNewValue.length;
}
