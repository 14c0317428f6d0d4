import fc from "fast-check";
import { expect, test } from "vitest";
import { countLeading, grown } from "../../src/math/arrays.js";
import { hashBytes } from "../../src/math/hash.js";
import { clamp, shareBetween } from "../../src/math/scalar.js";
import { cross, normalised } from "../../src/math/vector.js";

test("hashBytes gives FNV-1a's published values", () => {
  expect(hashBytes(Buffer.from("a")) >>> 0).toBe(0xe40c292c);
  expect(hashBytes(Buffer.from("foobar")) >>> 0).toBe(0xbf9cf968);
});

test("a grown array keeps its kind and its numbers", () => {
  expect(grown(Float64Array.of(0.5, 2), 3)).toStrictEqual(Float64Array.of(0.5, 2, 0));
});

test("shares stay between 0 and 1, even over a range of no width", () => {
  expect([1, 3, 9].map((value) => shareBetween(value, 2, 6))).toEqual([0, 0.25, 1]);
  expect([1, 2, 3].map((value) => shareBetween(value, 2, 2))).toEqual([0, 0, 1]);
  expect([-5, 1, 5].map((value) => clamp(value, -2, 2))).toEqual([-2, 1, 2]);
});

test("vectors follow the textbook", () => {
  expect(cross([1, 2, 3], [4, 5, 6])).toEqual([-3, 6, -3]);
  expect(normalised([3, 0, 4])).toEqual([0.6, 0, 0.8]);
  expect(normalised([0, 0, 0])).toEqual([0, 0, 0]);
});

test("countLeading counts as a filter does", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(20)), fc.nat(21), (numbers, bound) => {
      const below = (number) => number < bound;
      expect(countLeading(Int32Array.from(numbers).sort(), below)).toBe(numbers.filter(below).length);
    }),
  );
});
