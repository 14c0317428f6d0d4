import { type Field, isText, type Layout } from "../../format/codec/layout.js";
import { type Placement, storeColour, storeNumber, storeReal, storeWithFraction, textBytes } from "./fields.js";
import type { Image } from "./image.js";
import { Pending } from "./symbols.js";
import { type Argument, Fault, type Token } from "./tokens.js";

/** A built-in macro that writes one record. */
export interface RecordMacro {
  name: string;
  head: Layout;
  /** The layout of what further arguments repeat. */
  item?: Layout;
  /** How many items there must be, as in FACET4. */
  items?: number;
  /** The lines that come next, as many as its argument `n` says. */
  followedBy?: RecordMacro;
  /** The macro that ends the block which this one starts. It fills in the count, or else the length. */
  closedBy?: string;
  /** The block's count is its length in units of this many bytes. */
  unit?: number;
}

export function isWorkedOut({ kind }: Field): boolean {
  return kind.startsWith("size") || kind.startsWith("count");
}

/** The fields that source gives in order. Options that need no name come last. */
function positionalFields({ fields }: Layout): Field[] {
  const required = fields.filter((field) => field.preset === undefined && !isWorkedOut(field));
  return [...required, ...fields.filter(({ trailing }) => trailing)];
}

export function signatureOf({ head, item }: RecordMacro): string {
  const names = (layout: Layout): string[] =>
    positionalFields(layout).map(({ name, trailing }) => (trailing ? `[${name}]` : name));
  return [...names(head), ...(item ? [...names(item), "..."] : [])].join(", ");
}

/** Fields and the arguments that fill them. With `fraction`, one argument fills two. */
type Binding = Map<Field, Argument & { fraction?: Field }>;

function bindOptions(macro: RecordMacro, args: Argument[], binding: Binding): void {
  for (let last = args.at(-1); last?.tokens[1]?.key === "="; last = args.at(-1)) {
    const [name, sign, ...tokens] = last.tokens;
    const options = macro.head.fields.filter((field) => field.name && field.preset !== undefined);
    const field = options.find((option) => option.name.toUpperCase() === name.key);
    const known = options.length > 0 ? `; it has ${options.map((option) => option.name).join(", ")}` : "";
    if (!field) throw new Fault(name, `${macro.name} has no option ${name.text}${known}`);
    if (binding.has(field)) throw new Fault(name, `${name.text} is given twice`);
    binding.set(field, { tokens, place: tokens[0] ?? sign });
    args.pop();
  }
}

function isInDegrees(image: Image, argument: Argument): boolean {
  const value = image.parse(argument);
  return typeof value !== "number" && !(value instanceof Pending) && value.unit === "DEG";
}

/** Returns how many arguments the layout took, or -1 if there were too few. */
function bindInOrder(image: Image, layout: Layout, args: readonly Argument[], from: number, binding: Binding): number {
  const fields = positionalFields(layout);
  let next = from;
  // A position whose latitude is in degrees has no arguments for its fractions.
  let inDegrees = false;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    const argument = args[next];
    if (!argument) return field.trailing ? next - from : -1;
    next++;
    if (field.trailing && argument.tokens.length === 0) continue;
    const hasFraction = fields[index + 1]?.name.endsWith("Fraction");
    if (hasFraction && field.kind === "lat32") inDegrees = isInDegrees(image, argument);
    binding.set(field, hasFraction && inDegrees ? { ...argument, fraction: fields[++index] } : argument);
  }
  return next - from;
}

function miscount(macro: RecordMacro, call: Token, args: readonly Argument[]): Fault {
  const decimalComma = args.some(
    ({ place }, index) => place.kind === "number" && !place.spaced && args[index - 1]?.tokens.at(-1)?.kind === "number",
  );
  const hint =
    decimalComma && args.some(({ place }, index) => index > 0 && place.spaced)
      ? "; a decimal number takes a point, not a comma"
      : "";
  const times = macro.items === undefined ? "" : ` (${macro.items} times)`;
  const found = args.length === 1 ? "1 argument was" : `${args.length} arguments were`;
  return new Fault(call, `${call.text} takes ${signatureOf(macro) || "nothing"}${times}, but ${found} given${hint}`);
}

/** Writes a record or one of its items. An item is given the record's `head`, from which its jumps are measured. */
function write(
  image: Image,
  layout: Layout,
  binding: Binding,
  count: number,
  call: Token,
  head?: Placement,
): Placement {
  const last = layout.fields.at(-1);
  const tail = last?.kind === "string" ? textBytes(image, last, binding.get(last)) : [];
  const size = layout.size + tail.length;
  const record = { at: image.take(size, call), size };
  for (const field of layout.fields) {
    const argument = binding.get(field);
    const at = record.at + field.at;
    if (isText(field)) {
      image.storeBytes(at, field.kind === "string" ? tail : textBytes(image, field, argument));
    } else if (!argument) {
      // A fraction with no argument of its own is stored with its whole part.
      if (field.name.endsWith("Fraction")) continue;
      const value = field.preset ?? (field.measures === "record" ? size + field.bias : count);
      image.whenKnown([], () =>
        field.kind === "f32" ? image.view.setFloat32(at, value, true) : image.store(at, field.width, value, call),
      );
    } else if (field.kind === "f32") {
      storeReal(image, at, argument);
    } else if (field.kind === "colour32" || field.kind === "argb") {
      storeColour(image, field, argument, at);
    } else if (argument.fraction) {
      storeWithFraction(image, [field, argument.fraction], image.parse(argument), record.at, argument.place);
    } else {
      storeNumber(image, field, image.parse(argument), at, head ?? record, argument.place);
    }
  }
  return record;
}

/** Writes one call of the macro, and returns where it went. */
export function writeRecord(image: Image, macro: RecordMacro, call: Token, given: readonly Argument[]): Placement {
  const args = [...given];
  const head: Binding = new Map();
  bindOptions(macro, args, head);
  let used = bindInOrder(image, macro.head, args, 0, head);
  const items: Binding[] = [];
  while (macro.item && used >= 0 && used < args.length) {
    items.push(new Map());
    const taken = bindInOrder(image, macro.item, args, used, items[items.length - 1]);
    used = taken < 0 ? taken : used + taken;
  }
  if (used !== args.length || items.length !== (macro.items ?? items.length)) throw miscount(macro, call, args);
  const record = write(image, macro.head, head, items.length, call);
  for (const item of items) write(image, macro.item as Layout, item, 0, call, record);
  return record;
}
