import { yieldToHost } from "../base/yield.js";
import { OPCODES } from "../format/code/opcodes.js";
import { variableName } from "../format/code/variables.js";
import { variablesNamed } from "../format/code/walk.js";
import type { FileKind, SectionName } from "../format/container/header.js";
import type { Contents } from "../frontend/contents.js";
import type { FileList, ListedFile } from "../frontend/files/file-list.js";
import { boundsOf } from "../frontend/files/parsed.js";
import { facilityPosition } from "../frontend/navigation/facilities.js";
import { type SurveyOptions, survey } from "../frontend/survey.js";
import { type Box, boxCentre } from "../geo/box.js";
import type { LatLon } from "../geo/position.js";
import type { Layer } from "../sources/source.js";
import { type Era, eraOf } from "./era.js";
import { extentOf } from "./extent.js";
import { airportNames, airportRecordsOf, type Holdings, holdingsOf } from "./holdings.js";
import { describeLayers, type LayerReport } from "./layers.js";
import { idAsIn, type Need, Needs } from "./needs.js";
import { signatureOf } from "./origin.js";
import { placedItems } from "./placement.js";
import { type Routine, routinesOf } from "./routines.js";
import { type NotRead, UnreadKinds } from "./unread.js";

export interface FileReport {
  file: string;
  /** Its layer's title. */
  layer: string;
  kind: FileKind;
  /** Why it is not used. */
  why?: string;
  era?: Era;
  compiler?: string;
  /** What the compiler or author wrote into the file. */
  text?: string;
  /** The bounds that its header states. */
  bounds?: Box;
  /** The smallest box round all that the file really holds. */
  extent?: Box;
  sections: string[];
  objects: number;
  libraryObjects: number;
  holds: Holdings;
  /** Names, from its airport records, facilities, Land Me runways and menus. */
  airports: string[];
  /** The variables that its code reads, each by the SDK's name or else by its address. */
  variables: string[];
  /** Texture and palette files that its code names. */
  textures: string[];
  /** The ids that its code calls. */
  libraryCalls: string[];
  /** The textures and library ids that cannot be found. Those that have stand-ins are not counted. */
  missing: string[];
}

export interface Inspection {
  /** In scan order: the highest layer first. */
  files: FileReport[];
  missingTextures: string[];
  /** Absent from the files too, but the simulator came with them. latband draws stand-ins. */
  stockTextures: string[];
  missingLibraryObjects: string[];
  /** The names of the simulator's own objects for which latband draws stand-ins. */
  stockObjects: string[];
  /** The highest first, without those that only lend. */
  layers: LayerReport[];
  /** One for each kind of content that latband does not read. */
  notRead: NotRead[];
}

/** What all of one file's code uses. */
class CodeUse {
  highestOpcode = 0;
  runways = 0;
  readonly variables = new Set<number>();
  readonly textures = new Set<string>();
  readonly calls = new Set<string>();

  add({ file, view, instructions, textures, calls }: Routine): void {
    for (const { code } of instructions) {
      this.highestOpcode = Math.max(this.highestOpcode, code);
      if (OPCODES[code].draws === "runway") this.runways++;
    }
    const reading = instructions.filter(({ code }) => !OPCODES[code].sets);
    for (const { name } of variablesNamed(view, reading)) this.variables.add(name);
    for (const { name } of textures) this.textures.add(name.toLowerCase());
    for (const { name } of calls) this.calls.add(idAsIn(file, name));
  }
}

function sorted(names: Iterable<string>): string[] {
  return [...new Set(names)].sort();
}

function sectionsOf({ file: { header, modern }, laterSections }: Contents): string[] {
  if (!header) return [...(modern?.sections ?? []), ...(modern?.unread ?? [])];
  const later = laterSections.map(({ pointer }) => pointer);
  const hasSeeds = header.seedPointers.some((pointer) => pointer !== 0 && !later.includes(pointer));
  const named = (Object.keys(header.pointers) as SectionName[]).filter((name) => header.pointers[name]);
  return [...new Set([...(hasSeeds ? ["seeds"] : []), ...named, ...laterSections.map(({ name }) => name)])];
}

function pointsOf(contents: Contents): LatLon[] {
  const { file, misc, menu, facilities, dynamic } = contents;
  const points: LatLon[] = [...menu];
  for (const { items } of placedItems(contents)) for (const item of items) points.push(item);
  for (const position of facilities.map(facilityPosition)) if (position) points.push(position);
  for (const { ends } of misc.landMe) points.push(...ends);
  for (const { corners } of misc.flattens) for (const corner of corners) points.push(corner);
  for (const { box } of [...dynamic, ...file.exclusions]) points.push(boxCentre(box));
  return points;
}

function bareReport(file: ListedFile): FileReport {
  const { path, layer, kind, why } = file;
  return {
    file: path,
    layer: layer.title,
    kind,
    why,
    bounds: kind === "model" ? undefined : boundsOf(file),
    sections: [],
    objects: 0,
    libraryObjects: 0,
    holds: {},
    airports: [],
    variables: [],
    textures: [],
    libraryCalls: [],
    missing: [],
  };
}

async function describe(files: FileList, contents: Contents, use: CodeUse): Promise<Partial<FileReport>> {
  const airports = await airportRecordsOf(files, contents);
  const addresses = [...use.variables].sort((a, b) => a - b);
  return {
    era: eraOf(contents, use.highestOpcode, use.calls.size > 0),
    ...signatureOf(contents),
    extent: extentOf([...pointsOf(contents), ...airports]),
    sections: sectionsOf(contents),
    objects: contents.objects.length,
    libraryObjects: contents.library.length,
    holds: holdingsOf(contents, airports, use.runways),
    airports: airportNames(contents, airports),
    // A model's addresses count from its own block of parameters.
    variables: addresses.map(
      (address) => (contents.file.kind !== "model" && variableName(address)) || `0x${address.toString(16)}`,
    ),
    textures: sorted(use.textures),
    libraryCalls: sorted(use.calls),
  };
}

/** Says what each file is, where on Earth, what it holds and what it needs. Damage goes to the list's `diagnostics`. */
export async function inspect(files: FileList, options: SurveyOptions = {}): Promise<Inspection> {
  const content = files.all.filter(({ layer }) => !layer.context);
  const unread = new UnreadKinds();
  const reports = new Map(content.map((file) => [file, bareReport(file)]));
  const needs = new Needs(files);
  const readable = content.filter(({ kind, modern }) => kind === "legacy" || kind === "model" || modern);
  for await (const contents of survey(files, readable, options)) {
    const { file } = contents;
    unread.add(contents);
    const use = new CodeUse();
    if (!file.why) needs.addFile(contents);
    for (const routine of routinesOf(contents, () => files.reportOn(file))) {
      use.add(routine);
      if (!file.why) needs.addRoutine(routine);
      await yieldToHost(options.signal);
    }
    Object.assign(reports.get(file) as FileReport, await describe(files, contents, use));
  }
  const [textures, objects] = [needs.resolveTextures(), await needs.resolveLibraryObjects()];
  const lowerCase = (need: Need): Need => ({ ...need, name: need.name.toLowerCase() });
  const missingTextures = textures.missing.map(lowerCase);
  const missingObjects = objects.missing.map((need) => ({ ...need, name: idAsIn(need.file, need.name) }));
  for (const { file, name } of [...missingTextures, ...missingObjects]) reports.get(file)?.missing.push(name);
  const names = (wanted: readonly Need[]): string[] => sorted(wanted.map(({ name }) => name));
  const byLayer = Array.from(reports, ([{ layer }, report]): [Layer, FileReport] => [layer, report]);
  return {
    files: [...reports.values()],
    missingTextures: names(missingTextures),
    stockTextures: names(textures.stock.map(lowerCase)),
    missingLibraryObjects: names(missingObjects),
    stockObjects: sorted(objects.stock.map(({ name }) => objects.stockNames.get(name) ?? name)),
    layers: describeLayers(files, byLayer, { textures: textures.loans, objects: objects.loans }),
    notRead: unread.all,
  };
}
