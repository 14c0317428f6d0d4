// Works out what the shape of one object's code proves, without running it.
import { OPCODES } from "../format/code/opcodes.js";
import { dataNamed, type Instruction, jumpOffsets, walkCode } from "../format/code/walk.js";
import { endlessCycles, type Waiting } from "./cycles.js";

/** An offset of 0 is left out, because the walk has already reported it if it is a fault. */
function targetsOf(view: DataView, instruction: Instruction): number[] {
  return jumpOffsets(view, instruction)
    .filter(Boolean)
    .map((offset) => instruction.at + offset);
}

/** Returns the address that an instruction stores to, whatever the variable base, or undefined if it stores nothing. */
export function storedBy(view: DataView, { at, code }: Instruction): number | undefined {
  const { head, sets } = OPCODES[code];
  const copy = head.fields.find(({ name, kind }) => name === "to" && kind === "variable");
  const operand = sets ? head.at.variable : (copy?.at ?? head.at.output);
  return operand === undefined ? undefined : view.getUint16(at + operand, true);
}

/** Finds the instruction that closes each loop that can run for ever, and says whether the loop is one of calls. */
export function endlessLoops(
  view: DataView,
  instructions: readonly Instruction[],
): { at: number; recursive: boolean }[] {
  const leadsBack = (each: Instruction): boolean => jumpOffsets(view, each).some((offset) => offset < 0);
  if (!instructions.some(leadsBack)) return [];
  // Unless the code or a library object stores something, a test that has led round the loop will do so every time.
  const mayStore = (each: Instruction): boolean =>
    storedBy(view, each) !== undefined || OPCODES[each.code].flow === "library";
  const testsMayChange = instructions.some(mayStore);
  const graph = new Map<number, Waiting<number> & { isCall: boolean }>();
  for (const instruction of instructions) {
    const { at, code, length } = instruction;
    const { flow, final } = OPCODES[code];
    const leadsTo = [...(flow === "queue" ? [] : targetsOf(view, instruction)), ...(final ? [] : [at + length])];
    // A call must both return and go on. A test that may change needs only one way that ends.
    const needed = flow !== "call" && testsMayChange ? Math.min(leadsTo.length, 1) : leadsTo.length;
    graph.set(at, { leadsTo, needed, isCall: flow === "call" });
  }
  return endlessCycles(graph).map((cycle) => {
    const call = cycle.find((at, index) => {
      const node = graph.get(at);
      return node?.isCall && node.leadsTo[0] === cycle[(index + 1) % cycle.length];
    });
    return { at: call ?? cycle.reduce((a, b) => Math.max(a, b)), recursive: call !== undefined };
  });
}

function shows({ code }: Instruction): boolean {
  const { draws, flow } = OPCODES[code];
  return flow === "library" || draws === "polygon" || draws === "runway" || draws === "shape";
}

/** Finds the start of each stretch that nothing leads to, but that is sound code and would draw. */
export function unreachableDrawing(view: DataView, instructions: readonly Instruction[]): number[] {
  if (instructions.every(({ at, length }, index) => at + length === (instructions[index + 1]?.at ?? view.byteLength)))
    return [];
  const data = new Set(dataNamed(view, instructions).map(({ at }) => at));
  const starts: number[] = [];
  let covered = 0;
  for (const { at, length } of [...instructions, { at: view.byteLength, length: 0 }]) {
    if (at > covered && !data.has(covered)) {
      let isSound = true;
      // Its jumps may well lead out of the stretch, but bytes that do not decode are data.
      const dead = walkCode(view, covered, at, (_severity, code) => {
        isSound &&= code === "jump-outside-object";
      });
      if (isSound && dead.some(shows)) starts.push(covered);
    }
    covered = Math.max(covered, at + length);
  }
  return starts;
}
