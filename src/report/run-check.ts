// Finds the faults that only running the code shows.

import { DEFAULT_CONDITIONS, TIMES } from "../base/conditions.js";
import { type Diagnostic, Diagnostics } from "../base/diagnostic.js";
import { groupedBy } from "../base/groups.js";
import { yieldToHost } from "../base/yield.js";
import { type Contents, readContents } from "../frontend/contents.js";
import type { FileList } from "../frontend/files/file-list.js";
import { holdsOnlyLibraries } from "../frontend/objects/library.js";
import { boxCentre } from "../geo/box.js";
import { type CodeUnit, Simulation, Tally, Traffic } from "../machine/index.js";
import { countLeading } from "../math/arrays.js";
import type { Finding } from "./findings.js";
import { type Stretch, stretchesOf } from "./routines.js";

const MOST_AT_ONCE = 50;
const TRAFFIC_SECONDS = 3600;

/** One of these stands for all of a file's that have the same message. */
const ONCE_IN_FILE = ["missing-library-object", "unsupported-opcode"];
/** A run passes a limit at whichever instruction it has reached, so one of these stands for all of a routine's. */
const ONCE_IN_ROUTINE = ["endless-loop", "endless-recursion", "object-too-large"];
/** A library object may use the points or vertices of its caller, so a run of it alone does not prove these. */
const NEED_CALLER = ["undefined-point", "bad-operand"];

function stretchAt(stretches: readonly Stretch[], offset: number): Stretch | undefined {
  const stretch = stretches[countLeading(stretches, ({ codeOffset }) => codeOffset <= offset) - 1];
  return stretch?.end > offset ? stretch : undefined;
}

function byFile(diagnostics: readonly Diagnostic[]): Map<string, Diagnostic[]> {
  return groupedBy(diagnostics, ({ file }) => file);
}

/** Runs code with no meshes, and then with them the few objects whose meshes could pass a limit. */
class Search {
  private readonly tally = new Tally();
  private readonly counting: Simulation;
  private readonly building: Simulation;

  constructor(files: FileList) {
    const options = { files, conditions: DEFAULT_CONDITIONS, textures: false, everyViewer: true };
    this.counting = new Simulation({ ...options, geometry: false, tally: this.tally });
    this.building = new Simulation(options);
  }

  get faults(): Diagnostic[] {
    return [...this.building.diagnostics.all, ...this.counting.diagnostics.all];
  }

  /** The units are of one file. */
  async run(units: readonly CodeUnit[], signal?: AbortSignal): Promise<void> {
    const { doubtful } = this.tally;
    for (let first = 0; first < units.length; first += MOST_AT_ONCE) {
      const batch = units.slice(first, first + MOST_AT_ONCE);
      doubtful.clear();
      await this.counting.run(batch);
      if (doubtful.size > 0) await this.building.run(batch.filter(({ offset = 0 }) => doubtful.has(offset)));
      await yieldToHost(signal);
    }
  }
}

/** Runs all code as every viewer would. Give it each file in scan order, and then ask for `findings`. */
export class RunCheck {
  private readonly objects: Search;
  private readonly entries: Search;
  private readonly traffic = new Diagnostics();

  constructor(private readonly files: FileList) {
    this.objects = new Search(files);
    this.entries = new Search(files);
  }

  async add({ file, objects, library, misc, dynamic }: Contents, signal?: AbortSignal): Promise<void> {
    const bytes = await this.files.load(file);
    const surfaces = misc.surfaces.map(({ offset, codeOffset, end, box }) => {
      return { file, offset, codeOffset, code: bytes.subarray(codeOffset, end), at: boxCentre(box) };
    });
    await this.objects.run([...objects, ...surfaces], signal);
    await this.entries.run(library, signal);
    for (const block of dynamic) {
      for (const time of TIMES) {
        new Traffic(block, this.traffic.about(file.path)).advanceTo(TRAFFIC_SECONDS, { ...DEFAULT_CONDITIONS, time });
      }
    }
  }

  /** Returns the faults that are not among those already `known`, nor in the cycles of these library ids. */
  async findings(known: readonly Diagnostic[], recursiveIds: ReadonlySet<string>): Promise<Finding[]> {
    const { files } = this;
    const haveCallers = !holdsOnlyLibraries(files);
    const ofEntries = this.entries.faults.filter(({ code }) => !(haveCallers && NEED_CALLER.includes(code)));
    const met = byFile([...this.objects.faults, ...ofEntries, ...this.traffic.all]);
    const knownByFile = byFile(known);
    const findings: Finding[] = [];
    for (const file of files.files.filter(({ path }) => met.has(path))) {
      const stretches = stretchesOf(await readContents(files, file));
      const causeOf = ({ code, offset, message }: Diagnostic): string => {
        if (ONCE_IN_FILE.includes(code)) return message;
        return `${code} ${ONCE_IN_ROUTINE.includes(code) ? stretchAt(stretches, offset)?.codeOffset : offset}`;
      };
      const causes = new Set(knownByFile.get(file.path)?.map(causeOf));
      for (const fault of met.get(file.path) ?? []) {
        const { at, libraryId = "" } = stretchAt(stretches, fault.offset) ?? {};
        if (causes.has(causeOf(fault)) || (fault.code === "endless-recursion" && recursiveIds.has(libraryId))) continue;
        causes.add(causeOf(fault));
        findings.push(at ? { ...fault, at: { lat: at.lat, lon: at.lon } } : fault);
      }
    }
    return findings;
  }
}
