// The layout of a record is written as text: its fields in the order of its macro's arguments.
// Readers, writers, the interpreter, the assemblers and the disassembler all work from it.
//
//   name:kind        an argument, straight after the previous field
//   name:kind@12     the same, at offset 12
//   name:kind=0      an option, given as name=value after the arguments
//   name?:kind=0     an option that may also be given as one more argument
//   kind=21          bytes that never change
//   end:end16-11     a length that leaves out 11 bytes
//   name:text*14     text of that width
//   :xyz  name:xyz   a group of fields from GROUPS: x, y and z, or name.x, name.y and name.z
//
// The compiler reads the same text, so a misspelt field name is a type error.

import { encodeText, textAt } from "./ansi.js";

type Storage = "u8" | "u16" | "s16" | "u24" | "s24" | "u32" | "s32" | "f32";

/** How each kind of number is stored. The kind also says how a listing shows it. */
const STORAGE = {
  u8: "u8",
  u16: "u16",
  s16: "s16",
  u32: "u32",
  s32: "s32",
  f32: "f32",
  s24: "s24",
  hex8: "u8",
  hex16: "u16",
  hex32: "u32",
  angle8: "u8",
  angle16: "u16",
  angle32: "u32",
  lat16: "s16",
  lat24: "s24",
  lat32: "s32",
  lon16: "u16",
  lon24: "u24",
  lon32: "u32",
  /** Latitude in 1/128 m. */
  fineLat: "s32",
  variable: "u16",
  colour16: "u16",
  colour32: "u32",
  argb: "u32",
  category: "u16",
  scale: "u32",
  crash: "u16",
  runway: "u8",
  seedType: "u16",
  seedClass: "u16",
  model: "u16",
  /** SUPER_SCALE's power of two, or a variable plus 32. */
  power: "u16",
  /** TEXTURE's load priority, in the top two bits. */
  priority: "u8",
  /** From the first byte of the record to code that may run next. */
  jump16: "s16",
  jump32: "s32",
  /** The same, to something that does not run from here. 0 is none. */
  link16: "s16",
  link32: "s32",
  /** A variable base: 0, 1, -1, or the distance to a block of data. */
  base: "s32",
  /** The record's length with all that follows it, given in source as a label. */
  end8: "u8",
  end16: "u16",
  end32: "u32",
  /** The same, less the record itself. */
  rest32: "u32",
  /** From the start of the section, and of the file. 0 is none. */
  offset: "s32",
  pointer: "u32",
  /** Worked out by the assembler: the record's own length, and the number of its items. */
  size8: "u8",
  size16: "u16",
  size32: "u32",
  count: "u16",
  count32: "u32",
} as const satisfies Record<string, Storage>;

type NumberKind = keyof typeof STORAGE;

/** `text` is padded with NULs and `spaced` with spaces. `string` ends the record, with a NUL and NULs up to a multiple of its width. */
export type Kind = NumberKind | TextKind;

const BYTES: Record<Storage, number> = { u8: 1, u16: 2, s16: 2, u24: 3, s24: 3, u32: 4, s32: 4, f32: 4 };

const GROUPS = {
  xyz: "x:s16 y:s16 z:s16",
  xyzf: "x:f32 y:f32 z:f32",
  normal: "nx:s16 ny:s16 nz:s16",
  plane: ":normal d:s32",
  pbh: "pitch:angle16 bank:angle16 heading:angle16",
  lla: "lat:lat32@2 latFraction:hex16@0 lon:lon32@8 lonFraction:hex16@6 alt:s32@14 altFraction:hex16@12",
  lla64: "lat:lat32@4 latFraction:hex32@0 lon:lon32@12 lonFraction:hex32@8 alt:s32@20 altFraction:hex32@16",
  id: "id1:hex32 id2:hex32 id3:hex32 id4:hex32",
  approach: "flags:hex8 system:u8 strobes:u8 vasi:u8 glideAngle:angle16 vasiX:s16 vasiZ:s16 spacing:s16",
  point24: "lat:lat24 lon:lon24",
  place24: "lat:lat24 lon:lon24 alt:s16",
  point32: "lat:lat32 lon:lon32",
  box16: "north:lat16 south:lat16 east:lon16 west:lon16",
  box24: "north:lat24 south:lat24 east:lon24 west:lon24",
  box32: "north:lat32 south:lat32 east:lon32 west:lon32",
} as const;

type Group = keyof typeof GROUPS;
type TextKind = "text" | "spaced" | "string";

// These types take a layout's text apart as `parse` does. An entry is a name and the type of its value.
type Words<Text, Found = never> = Text extends `${infer Word} ${infer Rest}` ? Words<Rest, Found | Word> : Found | Text;
type Before<Text, Mark extends string> = Text extends `${infer Head}${Mark}${string}` ? Head : Text;
type Entries<Text, Prefix extends string = ""> =
  Words<Text> extends infer Word
    ? Word extends `${infer Name}:${infer Kind}`
      ? Entry<Before<Name, "?">, Before<Before<Before<Before<Kind, "=">, "@">, "-">, "*">, Prefix>
      : never
    : never;
type Entry<Name extends string, Kind, Prefix extends string> = Kind extends Group
  ? Name extends ""
    ? [`${Prefix}${Kind}`, "group"] | Entries<(typeof GROUPS)[Kind], Prefix>
    : [Name, "group"] | Entries<(typeof GROUPS)[Kind], `${Name}.`>
  : [`${Prefix}${Name}`, Kind extends TextKind ? string : number];

/** The stored value of each field of a layout, by name. */
export type Values<Text extends string> = string extends Text
  ? Record<string, number | string>
  : { [Each in Entries<Text> as Each[1] extends "group" ? never : Each[0]]: Each[1] };

/** The offset of each field, and of each group. A group with no name of its own goes by that of its kind. */
export type Offsets<Text extends string> = string extends Text
  ? Readonly<Record<string, number>>
  : { readonly [Each in Entries<Text> as Each[0]]: number };

export interface Field {
  /** Empty for bytes that never change. */
  name: string;
  kind: Kind;
  /** How a number is stored. Text has none. */
  storage?: Storage;
  at: number;
  /** In bytes; of a `string`, the multiple that it is padded to. */
  width: number;
  /** What it holds when source does not say. For a `string`, its one character, or 0 for no bytes at all. */
  preset?: number;
  /** An option that needs no name in source. */
  trailing: boolean;
  /** Whether it is the length of the record alone, or of the block that the record heads. */
  measures?: "record" | "block";
  /** Added to a length before it is stored. */
  bias: number;
}

/** A layout as seen by the tools that treat every record alike. */
export interface Layout {
  fields: readonly Field[];
  /** In bytes, without any `string`. */
  size: number;
}

/** A layout whose field names the compiler knows. */
export interface NamedLayout<Text extends string = string> extends Layout {
  /** Offsets from the start of the record. If a name is used twice, this is the first. */
  at: Offsets<Text>;
  /** Every field of the record at `record`. Those that lie past `end` read as 0 or as no text. */
  read(view: DataView, record: number, end?: number): Values<Text>;
  /** Writes the fields that are given, and the presets of the others, over zeros. Numbers that do not fit wrap. */
  write(view: DataView, record: number, values: Partial<Values<Text>>): void;
}

const FIELD = /^(?:(\w*)(\?)?:)?(\w+)(?:\*(\d+))?(-\d+)?(?:@(\d+))?(?:=(-?\w+))?$/;

type Parsed = Layout & { at: Record<string, number> };
const PARSED_GROUPS: Record<string, Parsed> = {};

function parse(text: string): Parsed {
  const fields: Field[] = [];
  const offsets: Record<string, number> = {};
  let at = 0;
  let size = 0;
  for (const word of text.split(" ").filter(Boolean)) {
    const [, name = "", mark, kind, stated, bias = 0, offset, preset] = FIELD.exec(word) as RegExpExecArray;
    if (offset) at = Number(offset);
    if (kind in GROUPS) {
      PARSED_GROUPS[kind] ??= parse(GROUPS[kind as Group]);
      const group = PARSED_GROUPS[kind];
      const prefix = name && `${name}.`;
      offsets[name || kind] ??= at;
      for (const key in group.at) offsets[prefix + key] ??= at + group.at[key];
      for (const field of group.fields) fields.push({ ...field, name: prefix + field.name, at: at + field.at });
      at += group.size;
    } else {
      const storage = STORAGE[kind as NumberKind];
      const width = stated ? Number(stated) : BYTES[storage];
      const value = preset === undefined ? undefined : Number(preset);
      fields.push({
        name,
        kind: kind as Kind,
        storage,
        at,
        width,
        preset: value,
        trailing: mark === "?",
        measures: kind.startsWith("size") ? "record" : kind.startsWith("end") ? "block" : undefined,
        bias: Number(bias),
      });
      if (name) offsets[name] ??= at;
      if (kind !== "string") at += width;
    }
    size = Math.max(size, at);
  }
  return { fields, size, at: offsets };
}

/**
 * @example
 * const POINT = layout("u8=4 x:s16 name:text*8");
 * POINT.at.x; // 1
 * POINT.read(view, 100); // { x: -3, name: "mast" }
 */
export function layout<const Text extends string>(text: Text): NamedLayout<Text> {
  const { fields, size, at } = parse(text);
  // Copying an object of the right shape is faster than adding each field to an empty one.
  let blank: Values<string> | undefined;
  const untyped: NamedLayout = {
    fields,
    size,
    at,
    read(view, record, end = view.byteLength) {
      blank ??= Object.fromEntries(fields.flatMap(({ name }) => (name ? [[name, 0]] : [])));
      const values = { ...blank };
      for (const field of fields) {
        if (!field.name) continue;
        const room = end - record - field.at;
        if (!isText(field)) values[field.name] = room < field.width ? 0 : readField(view, record, field);
        else values[field.name] = readText(view, record, field, room);
      }
      return values;
    },
    write: (view, record, values) => writeFields(view, record, untyped, values),
  };
  return untyped as NamedLayout<Text>;
}

/** One layout for each text, under the same names. */
export function layouts<const Texts extends Record<string, string>>(
  texts: Texts,
): { readonly [Name in keyof Texts]: NamedLayout<Texts[Name]> } {
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, layout(text)])) as never;
}

/** The number that a record starts with, which tells it from its neighbours. */
export function tagOf({ fields }: Layout): number {
  return fields[0].preset as number;
}

export function isText(field: Field): boolean {
  return field.storage === undefined;
}

export function isSigned(field: Field): boolean {
  return field.storage?.[0] === "s";
}

/** The number in a field of the record at `record`. */
export function readField(view: DataView, record: number, field: Field): number {
  const at = record + field.at;
  switch (field.storage) {
    case "u8":
      return view.getUint8(at);
    case "u16":
      return view.getUint16(at, true);
    case "s16":
      return view.getInt16(at, true);
    case "u24":
      return (view.getUint8(at + 2) << 16) | view.getUint16(at, true);
    case "s24":
      return (view.getInt8(at + 2) << 16) | view.getUint16(at, true);
    case "u32":
      return view.getUint32(at, true);
    case "s32":
      return view.getInt32(at, true);
    default:
      return view.getFloat32(at, true);
  }
}

export function writeField(view: DataView, record: number, field: Field, value: number): void {
  const at = record + field.at;
  if (field.kind === "f32") view.setFloat32(at, value, true);
  else for (let byte = 0; byte < field.width; byte++) view.setUint8(at + byte, value >> (8 * byte));
}

export function writeFields(view: DataView, record: number, { fields }: Layout, values: Partial<Values<string>>): void {
  for (const field of fields) {
    const value = values[field.name] ?? (isText(field) ? undefined : field.preset);
    if (typeof value === "string") writeText(view, record, field, value);
    else if (typeof value === "number") writeField(view, record, field, value);
  }
}

/** The text without its padding. `room` is how much of the record is left. */
function readText(view: DataView, record: number, { kind, at, width }: Field, room: number): string {
  return textAt(view, record + at, kind === "string" ? room : Math.min(width, room)).trim();
}

function writeText(view: DataView, record: number, { kind, at, width }: Field, text: string): void {
  const bytes = encodeText(kind === "spaced" ? text.padEnd(width) : text);
  const length = kind === "string" ? bytes.length : Math.min(bytes.length, width);
  for (let index = 0; index < length; index++) view.setUint8(record + at + index, bytes[index]);
}
