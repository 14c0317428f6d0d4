import { type Conditions, MAX_DENSITY, SEASONS, TIMES } from "../base/conditions.js";
import { LatbandError } from "../base/diagnostic.js";
import { frameObject } from "../capture/framing.js";
import type { FileList } from "../frontend/files/file-list.js";
import { objectsOf, type SceneryObject, whyNotListed } from "../frontend/objects/objects.js";
import type { Camera, Position } from "../geo/position.js";
import { type ObjectRun, Simulation } from "../machine/index.js";
import { describeFailedTest, type Reason } from "./failed-test.js";
import { runAsInFrame } from "./trial.js";

const MOST_TESTS_DESCRIBED = 100;

export interface Explanation {
  /** Whether the object draws anything for a viewer here, wherever that viewer is looking. */
  shown: boolean;
  /** What hides it; empty if it is shown. */
  reasons: Reason[];
  /** A view from which it does show, if one was found. */
  showsFrom?: Camera;
  /** The conditions that must change for that. */
  showsWith?: Partial<Conditions>;
}

function whyNotDrawn({ faults, failedTests, unit }: ObjectRun<SceneryObject>): Reason[] {
  const reasons = [
    ...faults.map(({ code, message }): Reason => {
      return { reason: code === "missing-library-object" ? "library" : "damage", message };
    }),
    ...failedTests
      .slice(0, MOST_TESTS_DESCRIBED)
      .map((test) => describeFailedTest(test, unit.translation !== undefined)),
  ];
  const distinct = [...new Map(reasons.map((reason) => [reason.message, reason])).values()];
  return distinct.length > 0 ? distinct : [{ reason: "empty", message: "its code draws nothing" }];
}

/** Lists every change of conditions, the smallest first. */
function changesFrom(now: Conditions): Partial<Conditions>[] {
  const densities = Array.from({ length: MAX_DENSITY + 1 }, (_, density) => density);
  densities.sort((a, b) => Math.abs(a - now.density) - Math.abs(b - now.density));
  const changes = TIMES.flatMap((time) =>
    SEASONS.flatMap((season) =>
      densities.map((density) => ({
        ...(time === now.time ? {} : { time }),
        ...(season === now.season ? {} : { season }),
        ...(density === now.density ? {} : { density }),
      })),
    ),
  );
  return changes.sort((a, b) => Object.keys(a).length - Object.keys(b).length);
}

/** Says what hides an object from a position, and looks for a view and conditions in which it shows. */
export async function whyHidden(
  files: FileList,
  object: SceneryObject,
  at: Position,
  conditions: Conditions,
  /** It has no eye, and serves to frame objects and to scan the ground. */
  scout = new Simulation({ files, conditions, textures: false }),
): Promise<Explanation> {
  const runFrom = async (eye: Position, conditions: Conditions): Promise<ObjectRun<SceneryObject>> =>
    runAsInFrame(object, { files, conditions, eye, ground: await scout.groundAt(eye) });
  const unlisted = whyNotListed(files, object, at);
  let reasons: Reason[];
  if (unlisted) reasons = [{ reason: unlisted.reason, message: unlisted.message }];
  else {
    const run = await runFrom(at, conditions);
    if (run.pieces.length > 0) return { shown: true, reasons: [] };
    reasons = whyNotDrawn(run);
    if (run.faults.some(({ severity }) => severity === "error")) return { shown: false, reasons };
  }

  for (const change of changesFrom(conditions)) {
    const changed = { ...conditions, ...change };
    const showsFrom = await frameObject(files, object, changed, scout);
    if (whyNotListed(files, object, showsFrom)) break;
    const { pieces, faults } = await runFrom(showsFrom, changed);
    // An endless loop takes long to find, and every further change would find it again.
    const loop = faults.find(({ code }) => code === "endless-loop");
    if (loop && Object.keys(change).length === 0) {
      return { shown: false, reasons: [...reasons, { reason: "damage", message: loop.message }] };
    }
    if (pieces.length === 0) continue;
    return { shown: false, reasons, showsFrom, ...(Object.keys(change).length > 0 ? { showsWith: change } : {}) };
  }
  return { shown: false, reasons };
}

export interface ObjectExplanation extends Explanation {
  file: string;
  /** Where the object's header lies in the file. */
  offset: number;
}

function tidy(path: string): string {
  return `/${path.replaceAll("\\", "/").toLowerCase()}`;
}

/** Runs `whyHidden` for each object of the files whose path ends in `name`, or for the one that holds the byte at `within`. */
export async function whyHiddenInFile(
  files: FileList,
  name: string,
  at: Position,
  conditions: Conditions,
  within?: number,
): Promise<ObjectExplanation[]> {
  const named = files.all.filter(({ path }) => tidy(path).endsWith(tidy(name)));
  if (named.length === 0) throw new LatbandError(`no file given is called ${name}`);
  const scout = new Simulation({ files, conditions, textures: false });
  const answers: ObjectExplanation[] = [];
  for (const file of named.filter(({ number }) => number >= 0)) {
    for (const object of await objectsOf(files, file)) {
      const { offset, end } = object;
      if (within !== undefined && (within < offset || within >= end)) continue;
      answers.push({ file: file.path, offset, ...(await whyHidden(files, object, at, conditions, scout)) });
    }
  }
  if (answers.length > 0) return answers;
  const [{ path, why }] = named;
  if (why) throw new LatbandError(`${path} is not in use: ${why}`);
  throw new LatbandError(`${path} has no object${within === undefined ? "" : ` at offset ${within}`}`);
}
