import { countLeading } from "../../../math/arrays.js";
import { hexText } from "../../scasm/spelling.js";
import type { Row } from "../print.js";
import { labelName, subjectOf } from "./label-names.js";
import { INDENT, rawRows, rowsOf, type Spelt } from "./rows.js";

/** A spelling gives every jump as SCASM's literal distance, and labels take the place of those afterwards. */
const DISTANCE = /^:\[(-?\d+)]$/;
const PATCHED_WORD = /^adrpat\[(.*)]$/;

/** The statements of one block. Bytes that no statement stands for are raw data. */
export class Program {
  private readonly labels = new Map<number, string>();
  /** How many arguments are labels. */
  references = 0;

  constructor(
    private readonly view: DataView,
    private readonly start: number,
    readonly end: number,
    /** In order, with no overlap. */
    readonly statements: readonly Spelt[],
    /** Comments for raw data, by offset. */
    private readonly notes = new Map<number, string>(),
  ) {
    const uses = new Map<string, number>();
    const named = new Map<number, string>();
    for (const from of statements) {
      for (const word of from.rows[0].words) {
        const target = this.targetOf(from, word.replace(PATCHED_WORD, "$1"));
        if (target === undefined) continue;
        this.references++;
        const index = this.indexAt(target);
        const isInsideOne = statements[index]?.at < target;
        if (target < start || target >= end || isInsideOne || named.has(target)) continue;
        named.set(target, statements[index]?.at === target ? labelName(from, statements, index) : "data");
      }
    }
    const taken = new Set<string>();
    for (const [target, name] of [...named].sort(([a], [b]) => a - b)) {
      let [label, use] = [name, uses.get(name) ?? 1];
      while (taken.has(label)) label = `${name}_${++use}`;
      uses.set(name, use);
      taken.add(label);
      this.labels.set(target, label);
    }
  }

  get labelCount(): number {
    return this.labels.size;
  }

  /** What it draws, as far as that can be named. */
  get subjects(): string[] {
    return [...new Set(this.statements.flatMap((each) => subjectOf(each) ?? []))];
  }

  *rows(): Generator<Row, void> {
    const { labels, statements, notes, view } = this;
    const stops = [...new Set([...labels.keys(), ...notes.keys(), this.end])].sort((a, b) => a - b);
    for (let at = this.start, next = 0, stop = 0; at < this.end; ) {
      if (labels.has(at)) yield { text: `:${labels.get(at)}` };
      const spelt = statements[next];
      if (spelt?.at === at) {
        yield* rowsOf(spelt, INDENT, (word) => this.wordFor(spelt, word));
        [at, next] = [spelt.end, next + 1];
        continue;
      }
      while (stops[stop] <= at) stop++;
      const rawEnd = Math.min(stops[stop], spelt?.at ?? this.end);
      yield* rawRows(view, at, rawEnd, notes.get(at));
      at = rawEnd;
    }
  }

  private targetOf({ at }: Spelt, word: string): number | undefined {
    const distance = word[0] === ":" ? DISTANCE.exec(word)?.[1] : undefined;
    return distance === undefined ? undefined : at + Number(distance);
  }

  /** The index of the first statement that ends after an offset. */
  private indexAt(offset: number): number {
    return countLeading(this.statements, ({ end }) => end <= offset);
  }

  private wordFor(from: Spelt, word: string): string {
    const patched = from.name === "Dwx" ? PATCHED_WORD.exec(word)?.[1] : undefined;
    const target = this.targetOf(from, patched ?? word);
    if (target === undefined) return word;
    const label = target === this.end ? "" : this.labels.get(target);
    if (!patched) return label === undefined ? word : `:${label}`;
    return label === undefined ? hexText((target - from.at) & 0xffff, 4) : `adrpat[:${label}]`;
  }
}
