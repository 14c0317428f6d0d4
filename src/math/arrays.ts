type NumberArray = Uint8Array | Int32Array | Float32Array | Float64Array;

/** Copies a typed array into a new one of the same kind that has room for `length` numbers. */
export function grown<T extends NumberArray>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** Counts the items that pass a test, in a list where those come before all the others. It halves, and so is quick. */
export function countLeading<T>(sorted: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
