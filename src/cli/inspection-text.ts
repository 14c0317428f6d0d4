// What `inspect` prints without `--json`.

import {
  extentOfFiles,
  type FileReport,
  type Holdings,
  type Inspection,
  type LayerReport,
  latestEra,
  type NotRead,
} from "../api/reports.js";
import { counted } from "../base/wording.js";
import { type Box, boxCentre, boxWidthDegrees } from "../geo/box.js";
import { METRES_PER_DEGREE_NORTH, metresPerDegreeEast } from "../geo/position.js";
import { kilometres } from "../geo/wording.js";
import { labelled } from "./table.js";

const MOST_NAMED = 12;

type Held = keyof Holdings | "objects" | "libraryObjects";

const NOUNS: Record<Held, [one: string, many?: string]> = {
  objects: ["object"],
  libraryObjects: ["library object"],
  seeds: ["seed"],
  runways: ["runway"],
  helipads: ["helipad"],
  aprons: ["apron"],
  taxiPaths: ["taxi path"],
  parkingStands: ["parking stand"],
  frequencies: ["frequency", "frequencies"],
  vors: ["VOR"],
  ils: ["ILS", "ILS"],
  ndbs: ["NDB"],
  atis: ["ATIS", "ATIS"],
  markers: ["marker beacon"],
  facilities: ["facility", "facilities"],
  menuEntries: ["menu entry", "menu entries"],
  landMeRunways: ["Land Me runway"],
  elevatedSurfaces: ["elevated surface"],
  flattens: ["flatten"],
  timeZones: ["time zone"],
  movingObjects: ["moving object"],
  exclusions: ["exclusion"],
  exceptions: ["exception"],
};
const KINDS = Object.keys(NOUNS) as Held[];

function list(names: readonly (string | undefined)[]): string {
  const all = [...new Set(names)].filter(Boolean);
  const more = all.length - MOST_NAMED;
  return (more > 1 ? [...all.slice(0, MOST_NAMED), `and ${more} more (--json lists all)`] : all).join(", ");
}

function describeHoldings(files: readonly FileReport[]): string {
  const totals = new Map<Held, number>();
  const add = (kind: Held, count = 0): void => {
    if (count > 0) totals.set(kind, count + (totals.get(kind) ?? 0));
  };
  for (const { objects, libraryObjects, holds } of files) {
    add("objects", objects);
    add("libraryObjects", libraryObjects);
    for (const kind of Object.keys(holds) as (keyof Holdings)[]) add(kind, holds[kind]);
  }
  return KINDS.filter((kind) => totals.has(kind))
    .map((kind) => counted(totals.get(kind) ?? 0, ...NOUNS[kind]))
    .join(", ");
}

function describePlace(box: Box | undefined): string | undefined {
  if (!box) return undefined;
  const { lat, lon } = boxCentre(box);
  const point = `${Math.abs(lat).toFixed(4)}° ${lat < 0 ? "S" : "N"} ${Math.abs(lon).toFixed(4)}° ${lon < 0 ? "W" : "E"}`;
  const across = Math.max(
    boxWidthDegrees(box) * metresPerDegreeEast(lat),
    (box.north - box.south) * METRES_PER_DEGREE_NORTH,
  );
  return across < 100 ? point : `${point}, ${kilometres(across)} across`;
}

function fileLine(file: FileReport): string {
  const holdings = describeHoldings([file]) || file.sections.join(", ") || "nothing";
  if (file.era) {
    return `${file.kind === "model" ? "a model" : holdings}${file.why ? `; not used: ${file.why}` : ""}`;
  }
  return `not used: ${file.why}`;
}

function describeOrder({ config }: LayerReport): string | undefined {
  if (!config) return undefined;
  return config.listed ? `as ${config.path} gives it` : `not listed in ${config.path}, but loaded too`;
}

function describeBorrowed({ borrowed }: LayerReport): string[] {
  return borrowed.map(({ from, textures, libraryObjects }) => {
    const objects = libraryObjects.length > 0 ? counted(libraryObjects.length, "library object") : "";
    return `from ${from}: ${list([objects, ...textures])}`;
  });
}

function describeNotRead({ kind, files, bounds }: NotRead): string {
  const place = bounds ? ` at ${describePlace(bounds)}` : "";
  return `${kind}${place}: ${files.length > 1 ? counted(files.length, "file") : files[0]}`;
}

function layerText(layer: LayerReport, files: readonly FileReport[], stock: ReadonlySet<string>): string {
  const all = (pick: (file: FileReport) => string[]): string[] => [...new Set(files.flatMap(pick))].sort();
  const era = latestEra(files.map((file) => file.era));
  const textures = all((file) => file.textures);
  const calls = all((file) => file.libraryCalls);
  const missing = all((file) => file.missing);
  const summary = {
    Order: describeOrder(layer),
    Where: describePlace(extentOfFiles(files)),
    Near: layer.place?.near,
    Airports: list(all((file) => file.airports)),
    Era: era && `${era} or later`,
    Compiler: list(files.map(({ compiler }) => compiler)),
    Text: list(files.map(({ text }) => text)),
    Holds: describeHoldings(files),
    Variables: [...new Set(files.flatMap((file) => file.variables))].join(", "),
    Needs: list([
      textures.length > 0 ? counted(textures.length, "texture") : "",
      calls.length > 0 ? counted(calls.length, "library object") : "",
    ]),
    Borrows: describeBorrowed(layer),
    Stock: list(textures.filter((name) => stock.has(name))),
    Missing: list(missing),
  };
  const table = files.map((file) => [file.file, fileLine(file)]);
  const width = table.reduce((widest, [path]) => Math.max(widest, path.length), 0);
  const rows = table.map(([path, line]) => `    ${path.padEnd(width)}  ${line}`);
  return [layer.title, labelled(summary, "  "), `  ${counted(files.length, "file")}`, ...rows]
    .filter(Boolean)
    .join("\n");
}

export function inspectionText({ files, layers, stockTextures, stockObjects, notRead }: Inspection): string {
  const stock = new Set(stockTextures);
  let next = 0;
  const texts = layers.flatMap((layer) => {
    next += layer.files;
    return layer.files > 0 ? [layerText(layer, files.slice(next - layer.files, next), stock)] : [];
  });
  const off = layers.filter(({ active }) => !active);
  const whole = labelled({
    "Switched off": list(off.map(({ title, config }) => (config ? `${title} (in ${config.path})` : title))),
    "Stand-ins": list(stockObjects),
    "Not read": notRead.map(describeNotRead),
  });
  return [...texts, whole].filter(Boolean).join("\n\n");
}
