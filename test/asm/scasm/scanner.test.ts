import fc from "fast-check";
import { expect, test } from "vitest";
import { Scanner } from "../../../src/asm/scasm/scanner.js";
import { code, errorsOf, HEADER, hex, inArea, objectsIn, run } from "./support.js";

const scannerOf = (text) => new Scanner({ text, nameAt: 0, argumentsAt: 0, argumentsEnd: text.length });

test("a decimal is read as JavaScript reads it, to the last bit, and no further", () => {
  const number = fc.stringMatching(/^(\d{1,12}(\.\d{0,12})?|\.\d{1,20})$/);
  fc.assert(
    fc.property(number, fc.constantFrom("", " 1", ":30", "e2"), (text, after) => {
      const scanner = scannerOf(text + after);
      expect([scanner.decimal(), scanner.at]).toEqual([Number(text), text.length]);
    }),
    { numRuns: 2000 },
  );
});

test("a number that an operator or an exponent follows is read whole", () => {
  expect(code("Dwd( -2+5 1e2 1.5*2 +7 --1 0x10 )")).toBe("030064000300070001001000");
});

test.each(["N47:", "N47:30:", "N47:1:2:3", "N.", "47.1.2", "N"])("%s is no latitude", (latitude) => {
  const [error] = errorsOf(run(inArea(`RefPoint( rel : 1 ${latitude} E8 )`)));
  expect(error).toMatchObject({ line: 4, column: 19, message: expect.stringContaining("expected a latitude") });
});

test("a block holds nothing of the blocks before it, and changes none of them", () => {
  const area = (lines) => `Area( 5 N47 E8 10 )\n${lines}\nEndA\n`;
  const entry = (word) => `ObjID( 1 2 3 ${word} )\nLibObj( PWR 1 )\nDwx( ${word} ${word} )\nEndObj\n`;
  const last = "RefPoint( rel : 1 N47 E8 )";
  const { bytes } = run(HEADER + entry("ABCD") + entry("1234") + area(`Dwx( ${"FFFF ".repeat(40)})`) + area(last));
  const { codeOffset, end } = objectsIn(bytes)[1];
  expect(hex(bytes.subarray(codeOffset, end))).toBe(code(last));
  expect(hex(bytes)).toMatch(/cdabcdab.*34123412/);
});
