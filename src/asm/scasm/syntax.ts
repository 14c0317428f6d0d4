import { OPCODES } from "../../format/code/opcodes.js";
import type { Layout, NamedLayout, Offsets } from "../../format/codec/layout.js";
import type { Arguments } from "./arguments.js";
import { FIELDS, usualKind } from "./fields/index.js";
import type { Output } from "./output.js";
import { MISMATCH, type Spelling } from "./spelling.js";
import type { AssemblerState } from "./state.js";

/**
 * Arguments and their bytes. A syntax holds what is SCASM's own: the order of the arguments, their names, and how each
 * is spelt and rounded. The layouts of format/ say how wide each is and where it goes. The assembler, the disassembler
 * and the reference all work from it.
 */
export interface Syntax {
  /** The arguments, as the reference shows them. */
  usage: string;
  /** The opcodes or record types that its bytes may start with. */
  tags?: readonly number[];
  write(args: Arguments, out: Output): void;
  /** Throws MISMATCH if the bytes are not its own. */
  spell(from: Spelling): void;
}

/** A command that may stand outside any block. `record` is the syntax of the bytes that it makes or starts with. */
export interface FileCommand {
  usage: string;
  record?: Syntax;
  run(args: Arguments, state: AssemblerState): void;
}

/** Commands by name. A key holds a command's name and its other names, with spaces between. */
export type BlockCommands = Record<string, Syntax>;
export type FileCommands = Record<string, FileCommand>;

/** A command that adds one record to a section. */
export function into(sectionOf: (state: AssemblerState, args: Arguments) => Output, record: Syntax): FileCommand {
  return { usage: record.usage, record, run: (args, state) => record.write(args, sectionOf(state, args)) };
}

/** One syntax after another. Text stands for its `syntax`. */
export function sequence(...given: (string | Syntax)[]): Syntax {
  const parts = given.map((part) => (typeof part === "string" ? syntax(part) : part));
  return {
    usage: parts.flatMap(({ usage }) => usage || []).join(" "),
    tags: parts[0]?.tags,
    write: (args, out) => {
      for (const part of parts) part.write(args, out);
    },
    spell: (from) => {
      for (const part of parts) part.spell(from);
    },
  };
}

/** Bytes that take no argument, because they are filled in later. */
export function reserved(size: number): Syntax {
  return { usage: "", write: (_, out) => out.zeros(size), spell: (from) => from.skip(size) };
}

function constant(value: number, size: number): Syntax {
  return {
    usage: "",
    tags: [value],
    write: (_, out) => out.put(value, size),
    spell: (from) => from.expect(value, size),
  };
}

function compile(items: readonly string[], form: Layout | undefined, start: number): Syntax[] {
  let at = start;
  return items.map((item): Syntax => {
    const [name, kind] = item.split(":");
    const isConstant = /^[\d=]/.test(name);
    const field = FIELDS[kind ?? usualKind(isConstant ? undefined : form?.fields.find((each) => each.at === at))];
    at += field.size ?? 0;
    if (isConstant) return name === "=count" ? reserved(2) : constant(Number(name), field.size ?? 0);
    const what = name.replaceAll("-", " ");
    return {
      usage: field.usage.replace("$", name),
      write: (args, out) => field.write(args, out, what),
      spell: field.spell,
    };
  });
}

/**
 * Compiles a list of arguments, each `name:kind` with a kind from `FIELDS`. A bare name takes its kind from the field
 * of `form` that it fills, counting from `start`, and is otherwise a decimal word. A number in place of a name is
 * written as it stands. Arguments after `...` repeat until there are no more, each time filling an `item`, and `=count`
 * is the number of repeats.
 */
export function syntax(spec: string, form?: Layout, start = 0, item?: Layout): Syntax {
  const [fixed, repeats] = spec.split("...").map((part) => part.split(" ").filter(Boolean));
  const parts = compile(fixed, form, start);
  if (!repeats) return sequence(...parts);
  const countIndex = fixed.indexOf("=count");
  const beforeCount = sequence(...parts.slice(0, Math.max(countIndex, 0)));
  const fromCount = sequence(...parts.slice(Math.max(countIndex, 0)));
  const group = sequence(...compile(repeats, item, 0));
  return {
    usage: `${sequence(...parts).usage} {${group.usage}}`.trim(),
    tags: parts[0]?.tags,
    write: (args, out) => {
      beforeCount.write(args, out);
      const countAt = out.length;
      fromCount.write(args, out);
      let count = 0;
      for (; !args.done; count++) group.write(args, out);
      if (countIndex >= 0) out.patchCount(countAt, count, 2, "the number of entries");
    },
    spell: (from) => {
      beforeCount.spell(from);
      const countAt = from.at;
      fromCount.spell(from);
      const count = countIndex < 0 ? Number.POSITIVE_INFINITY : from.view.getUint16(countAt, true);
      for (let index = 0; index < count && !from.done; index++) {
        if (group.usage.includes(" ")) from.newRow();
        group.spell(from);
      }
    },
  };
}

/** A drawing instruction: its opcode, then its operands, and then whatever no list of them can say. */
export function instruction(opcode: number, operands = "", ...more: Syntax[]): Syntax {
  const { head, item } = OPCODES[opcode];
  return sequence(syntax(`${opcode} ${operands}`, head, 0, item), ...more);
}

/** An instruction whose first operand is its whole length. */
export function sizedInstruction(opcode: number, body: Syntax): Syntax {
  const whole = sequence(constant(opcode, 2), reserved(2), body);
  return {
    ...whole,
    write: (args, out) => {
      const start = out.length;
      whole.write(args, out);
      out.patchCount(start + 2, out.length - start, 2, "the instruction's length");
    },
  };
}

/** Once, and then again for as long as there are arguments. */
export function repeated(one: Syntax): Syntax {
  return {
    usage: `{${one.usage}}`,
    tags: one.tags,
    write: (args, out) => {
      do one.write(args, out);
      while (!args.done);
    },
    spell: (from) => {
      for (one.spell(from); !from.done; one.spell(from)) from.newRow();
    },
  };
}

/** A last argument that may be left out, and then stores `preset`. */
export function optional(spec: string, preset: number, size: number): Syntax {
  const given = syntax(spec);
  return {
    usage: `[${given.usage}]`,
    write: (args, out) => (args.done ? out.put(preset, size) : given.write(args, out)),
    spell: given.spell,
  };
}

/** A keyword that picks what follows. The table's keys are in lower case. */
export function choice(
  what: string,
  table: Readonly<Record<string, Syntax>>,
  inUsualCase = (word: string): string => word.toUpperCase(),
): Syntax {
  const entries = Object.entries(table);
  const forms = entries.map(([word, { usage }]) => `${word.toUpperCase()} ${usage}`.trim());
  return {
    usage: `(${forms.join(" | ")})`,
    tags: [...new Set(entries.flatMap(([, { tags = [] }]) => tags))],
    write: (args, out) => args.choice(what, table).write(args, out),
    spell: (from) => {
      const fits = ([word, form]: [string, Syntax]): boolean =>
        from.attempt(() => {
          from.say(inUsualCase(word));
          form.spell(from);
        });
      if (!entries.some(fits)) throw MISMATCH;
    },
  };
}

/** A keyword that stands for a number. */
export function keyword(what: string, size: number, values: Readonly<Record<string, number>>): Syntax {
  return choice(what, Object.fromEntries(Object.entries(values).map(([word, value]) => [word, constant(value, size)])));
}

/** For each field of a record, in the order of the arguments, the syntax that fills it and any fields after it. */
type Filling<Text extends string> = { [Field in keyof Offsets<Text>]?: string | Syntax };

/** A whole record. Its constants and its length come from its layout. Last come its `keys`, if it has any. */
export function record<Text extends string>(form: NamedLayout<Text>, filling: Filling<Text>, keys?: Syntax): Syntax {
  const steps = Object.entries(filling as Record<string, string | Syntax>).map(([field, given]) => {
    const offset = (form as NamedLayout).at[field];
    return { offset, part: typeof given === "string" ? syntax(given, form, offset) : given };
  });
  if (keys) steps.push({ offset: 0, part: keys });
  const size = form.fields.find(({ measures }) => measures === "record");
  const constants = form.fields.filter(({ name }) => name === "");
  return {
    usage: sequence(...steps.map(({ part }) => part)).usage,
    tags: constants.flatMap(({ at, preset = 0 }) => (at === 0 ? [preset] : [])),
    write: (args, out) => {
      const start = out.record(form);
      for (const { offset, part } of steps) out.overwrite(start + offset, () => part.write(args, out));
      if (size)
        out.patchCount(start + size.at, out.length - start + size.bias, size.width, "the length of this record");
    },
    spell: (from) => {
      const start = from.skip(form.size);
      let end = from.at;
      for (const { at, preset = 0, width } of constants) {
        from.at = start + at;
        from.expect(preset, width);
      }
      // What leads elsewhere in the file is filled in once the record's place is known.
      for (const { kind, at, width } of form.fields)
        if (/^(end|rest|offset|pointer)/.test(kind)) from.omit(start + at, width);
      for (const { offset, part } of steps) {
        from.at = start + offset;
        part.spell(from);
        end = Math.max(end, from.at);
      }
      from.at = end;
    },
  };
}

/** Where each of a run of layouts starts, and then where the last ends. */
export function startsOf(forms: readonly { size: number }[]): number[] {
  const starts = [0];
  for (const [index, { size }] of forms.entries()) starts.push(starts[index] + size);
  return starts;
}

/** Fields that the source names with a key, in any order: for each key and its other names, an offset and a kind. */
export type KeyedFields = Record<string, readonly [offset: number, kind: string | Syntax]>;

/** Fills in a record whose zeros are already written, and at whose start the cursor stands. */
export function keyed(fields: KeyedFields): Syntax {
  const entries = Object.entries(fields).map(([names, [offset, kind]]) => {
    const keys = names.split(" ");
    const part = typeof kind === "string" ? syntax(`${keys[0]}:${kind}`) : kind;
    return { keys, offset, part, usage: `[${keys.join("|")} ${part.usage.replace(keys[0], "n")}]` };
  });
  const table = Object.fromEntries(entries.flatMap((entry) => entry.keys.map((key) => [key.toLowerCase(), entry])));
  return {
    usage: entries.map(({ usage }) => usage).join(" "),
    write: (args, out) => {
      const start = out.length;
      while (!args.done) {
        const { offset, part } = args.choice("a key", table);
        out.overwrite(start + offset, () => part.write(args, out));
      }
    },
    spell: (from) => {
      const start = from.at;
      for (const { keys, offset, part } of entries) {
        from.attempt(() => {
          from.at = start + offset;
          from.newRow();
          from.say(keys[0]);
          part.spell(from);
          // A key whose value is zero is left out.
          if (from.isZero(start + offset, from.at)) throw MISMATCH;
        });
      }
    },
  };
}

/** A syntax's text for several floating-point fields. */
export function floats(names: string): string {
  return names.trim().replace(/\S+/g, "$&:float");
}
