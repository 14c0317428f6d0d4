import { oneForEachCause } from "../base/causes.js";
import { Diagnostics, LatbandError } from "../base/diagnostic.js";
import { yieldToHost } from "../base/yield.js";
import type { FileList, ListedFile } from "../frontend/files/file-list.js";
import { boundsOf } from "../frontend/files/parsed.js";
import { type AirportRunway, runwaysAmong } from "../frontend/navigation/airport-runways.js";
import { type SurveyOptions, survey } from "../frontend/survey.js";
import { boxAround, boxesOverlap } from "../geo/box.js";
import type { SourceFile } from "../sources/source.js";
import { decodeTexture } from "../texture/decode.js";
import { checkAirports } from "./airport-check.js";
import { CodeCheck } from "./code-check.js";
import { Conflicts } from "./conflicts.js";
import { withoutContext } from "./context.js";
import { ExclusionUse } from "./exclusion-use.js";
import type { Finding, Reporter } from "./findings.js";
import { libraryFindings, missingTextureFindings } from "./lacks.js";
import { Needs } from "./needs.js";
import { checkPlacement } from "./placement.js";
import { routinesOf } from "./routines.js";
import { RunCheck } from "./run-check.js";
import { noteUnknownLayouts, UnreadKinds } from "./unread.js";

export type { Finding };

/** A file that only lends is read only if an exclusion or exception may be meant for what it holds. */
function filesToRead({ files, exclusions }: FileList): ListedFile[] {
  const boxes = [
    ...exclusions.excluders.flatMap(({ layer, box }) => (layer.context ? [] : [box])),
    ...files.flatMap(({ layer, exceptions }) => (layer.context ? [] : exceptions.map(({ at }) => boxAround(at, 1)))),
  ];
  return files.filter((file) => !file.layer.context || boxes.some((box) => boxesOverlap(box, boundsOf(file) ?? box)));
}

async function textureFaults(source: SourceFile): Promise<Finding[]> {
  if (/\.pal$/i.test(source.path)) return [];
  try {
    decodeTexture(await source.read());
    return [];
  } catch (error) {
    if (!(error instanceof LatbandError)) throw error;
    return [{ severity: "error", code: "bad-texture", file: source.path, offset: 0, message: error.message }];
  }
}

function inOrder(a: Finding, b: Finding): number {
  return a.file === b.file ? a.offset - b.offset : a.file < b.file ? -1 : 1;
}

/**
 * Reads all of every file in use, runs its code, and lists damage, conflicts and what is missing, by file and offset.
 * It includes the file list's own diagnostics.
 */
export async function check(files: FileList, options: SurveyOptions = {}): Promise<Finding[]> {
  const findings = new Diagnostics();
  const reporter: Reporter = (file, at) => (severity, code, offset, message) => {
    const finding: Finding = { severity, code, file: file.path, offset, message };
    findings.add(at ? Object.assign(finding, { at: { lat: at.lat, lon: at.lon } }) : finding);
  };
  const code = new CodeCheck(reporter);
  const runs = new RunCheck(files);
  const conflicts = new Conflicts(files, reporter);
  const exclusions = new ExclusionUse(files);
  const needs = new Needs(files);
  const unread = new UnreadKinds();

  for await (const contents of survey(files, filesToRead(files), options)) {
    exclusions.add(contents);
    if (contents.file.layer.context) continue;
    const runways: AirportRunway[] = [];
    needs.addFile(contents);
    for (const routine of routinesOf(contents, reporter)) {
      code.add(routine);
      needs.addRoutine(routine);
      if (routine.object)
        for (const each of runwaysAmong(files, routine.object, routine.instructions)) runways.push(each);
      await yieldToHost(options.signal);
    }
    code.endFile();
    await runs.add(contents, options.signal);
    conflicts.add(contents, runways);
    checkPlacement(contents, reporter);
    noteUnknownLayouts(contents, reporter);
    unread.add(contents);
  }
  const recursiveIds = code.end();
  await checkAirports(files, reporter);

  const textures = needs.resolveTextures();
  const lacks = [...libraryFindings(await needs.resolveLibraryObjects()), ...missingTextureFindings(textures)];
  for (const finding of [...lacks, ...unread.findings()]) findings.add(finding);
  for (const finding of await runs.findings(findings.all, recursiveIds)) findings.add(finding);
  for (const source of textures.found) {
    for (const fault of await textureFaults(source)) findings.add(fault);
    await yieldToHost(options.signal);
  }
  for (const finding of [...exclusions.findings(), ...files.diagnostics.all]) findings.add(finding);
  return oneForEachCause(withoutContext(files.layers, findings.all)).sort(inOrder);
}
