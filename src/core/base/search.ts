/** By bisection, how many items pass a test that only a run at the start of the list passes. */
export function countWhile<T>(items: readonly T[], test: (item: T, index: number) => boolean) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && test(item, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
