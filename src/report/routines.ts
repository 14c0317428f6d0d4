import type { Report } from "../base/diagnostic.js";
import { type Instruction, libraryIdsNamed, type Named, texturesNamed, walkCode } from "../format/code/walk.js";
import { viewOf } from "../format/codec/units.js";
import type { Contents } from "../frontend/contents.js";
import type { ListedFile } from "../frontend/files/file-list.js";
import { offsetInFile } from "../frontend/files/listed-file.js";
import type { SceneryObject } from "../frontend/objects/objects.js";
import { boxCentre } from "../geo/box.js";
import type { LatLon } from "../geo/position.js";
import type { Reporter } from "./findings.js";

/** The code of an object, a library object or an elevated surface, walked. Offsets in it count from `codeOffset`. */
export interface Routine {
  file: ListedFile;
  view: DataView;
  codeOffset: number;
  at?: LatLon;
  object?: SceneryObject;
  libraryId?: string;
  instructions: Instruction[];
  textures: Named<string>[];
  calls: Named<string>[];
  /** The walk met a fault, so some of the code is unknown. */
  damaged: boolean;
  /** It takes offsets in `view`, not in the file. */
  report: Report;
}

/** Where a routine lies in its file. */
export type Stretch = Pick<Routine, "codeOffset" | "at" | "object" | "libraryId"> & { end: number; code: Uint8Array };

/** Lists each piece of a file's bytecode once, in order, however many directory entries or lists share it. */
export function stretchesOf({ file, view, objects, library, misc }: Contents): Stretch[] {
  const all: Stretch[] = [
    ...objects.map((object) => {
      const { codeOffset, end, code, model, at } = object;
      return { codeOffset, end, code, at: model ? undefined : at, object };
    }),
    ...library.map(({ codeOffset, end, code, id }) => ({ codeOffset, end, code, libraryId: id })),
    ...misc.surfaces.map(({ codeOffset, end, box }) => {
      return {
        codeOffset,
        end,
        code: new Uint8Array(view.buffer, view.byteOffset + codeOffset, end - codeOffset),
        at: boxCentre(box),
      };
    }),
  ];
  const distinct: Stretch[] = [];
  for (const stretch of all.sort((a, b) => a.codeOffset - b.codeOffset)) {
    // The records of a modern file may lie inside one another, and each has code of its own.
    if (file.modern || stretch.end > (distinct.at(-1)?.end ?? 0)) distinct.push(stretch);
  }
  return distinct;
}

export function* routinesOf(contents: Contents, reporter: Reporter): Generator<Routine> {
  const { file } = contents;
  for (const { codeOffset, code: bytes, at, object, libraryId } of stretchesOf(contents)) {
    const code = viewOf(bytes);
    const inFile = reporter(file, at);
    const report: Report = (severity, name, offset, message) =>
      inFile(severity, name, offsetInFile(file, codeOffset, offset), message);
    let damaged = false;
    const instructions = walkCode(code, 0, code.byteLength, (...fault) => {
      damaged = true;
      report(...fault);
    });
    const [textures, calls] = [texturesNamed(code, instructions), libraryIdsNamed(code, instructions)];
    yield { file, view: code, codeOffset, at, object, libraryId, instructions, textures, calls, damaged, report };
  }
}
