/** What the keyboard can rest on. */
export const STOPS = '[data-stop]';

const DIRECTIONS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const apart = (a1: number, a2: number, b1: number, b2: number) => Math.max(b1 - a2, a1 - b2, 0);

/** Where a key leads from a stop: to the nearest in an arrow's direction, or through all in turn. */
export function stopAfter(key: string, from: SVGElement, svg: SVGElement): SVGElement | undefined {
  const stops = [...svg.querySelectorAll<SVGElement>(STOPS)];
  const at = stops.indexOf(from);
  const inTurn = { Home: 0, End: -1, PageUp: at - 1, PageDown: (at + 1) % stops.length }[key];
  if (inTurn !== undefined) return stops.at(inTurn);
  const [dx, dy] = DIRECTIONS[key] ?? [];
  if (dx === undefined || dy === undefined) return undefined;

  const a = from.getBoundingClientRect();
  let [best, least] = [from, Infinity];
  for (const stop of stops) {
    const b = stop.getBoundingClientRect();
    const across = apart(a.left, a.right, b.left, b.right);
    const down = apart(a.top, a.bottom, b.top, b.bottom);
    const [x, y] = [b.left + b.right - a.left - a.right, b.top + b.bottom - a.top - a.bottom];
    const isAhead =
      dx * x + dy * y > 2 && (dx ? across > 0 || down === 0 : down > 0 || across === 0);
    const distance = (dx ? across + 3 * down : down + 3 * across) + Math.hypot(x, y) / 100;
    if (isAhead && distance < least) [best, least] = [stop, distance];
  }
  return best;
}
