import type { Rect } from '../../core/map/boxes.ts';

const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'font-size',
  'font-weight',
  'font-style',
];

/** What only the page needs. Without the first two, nothing looks selected or dimmed. */
const SELECTION = ['data-lit', 'aria-current'];
const FOR_THE_PAGE = /^(class|role|tabindex|color|data-|aria-)/;

const MARGIN = 16;

/** YAML can spell characters that XML cannot hold. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The whole map in the present theme, with its styles written into it. */
export function standaloneSvg(svg: SVGSVGElement, bounds: Rect): string {
  const copy = document.importNode(svg, true);
  const elements = [copy, ...copy.querySelectorAll('*')];
  for (const element of elements) for (const name of SELECTION) element.removeAttribute(name);
  copy.querySelector('g')?.removeAttribute('transform');

  svg.after(copy);
  const { backgroundColor, fontFamily } = getComputedStyle(copy);
  const paints = new Map(
    elements.map((element) => {
      const style = getComputedStyle(element);
      const resolved = (name: string) =>
        style.getPropertyValue(name).replace('currentcolor', style.color);
      return [element, PAINT.map(resolved)];
    }),
  );
  copy.remove();

  for (const [element, paint] of paints) {
    const inherited = element.parentElement ? paints.get(element.parentElement) : undefined;
    for (const name of element.getAttributeNames())
      if (FOR_THE_PAGE.test(name) || PAINT.includes(name)) element.removeAttribute(name);
    PAINT.forEach((name, at) => {
      if (paint[at] !== inherited?.[at]) element.setAttribute(name, paint[at] ?? '');
    });
  }
  const [x, y] = [bounds.x - MARGIN, bounds.y - MARGIN];
  const [width, height] = [bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN];
  const ground = document.createElementNS(svg.namespaceURI, 'rect');
  const set = (element: Element, values: object) =>
    Object.entries(values).forEach(([name, value]) => element.setAttribute(name, String(value)));
  set(ground, { x, y, width, height, fill: backgroundColor });
  set(copy, { width, height, viewBox: `${x} ${y} ${width} ${height}`, 'font-family': fontFamily });
  copy.prepend(ground);
  return new XMLSerializer().serializeToString(copy).replace(NOT_XML, '\uFFFD');
}
