// Small helpers over the page.

export const COLOURS = {
  hit: '#ff4d79',
  clear: '#4be3b0',
  box: '#ffc24b',
  accent: '#6aa8ff',
  text: '#e9edf8',
  page: '#0a0d16',
};

/** A demo draws one frame, `seconds` after the last: 0 while the page is paused. */
export type Demo = (seconds: number) => void;

export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills the elements marked `data-shows`. */
export function show(root: ParentNode, values: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(values)) {
    const text = typeof value === 'number' ? value.toLocaleString('en') : value;
    setText(find(root, `[data-shows="${name}"]`, HTMLElement), text);
  }
}

/** Shows a slider's value beside it, first moving it if a value is given. */
export function showSlider(
  slider: HTMLInputElement,
  value = slider.valueAsNumber,
  unit = '',
): void {
  slider.valueAsNumber = value;
  if (slider.nextElementSibling)
    setText(slider.nextElementSibling, value.toLocaleString('en') + unit);
}

/** Shows a message, or hides its place if there is none. */
export function showMessage(place: HTMLElement, message = ''): void {
  setText(place, message);
  place.hidden = message === '';
}

/** Fills a row with a button for each name. Gives the function that picks one. */
export function choices(row: Element, names: string[], picked: (index: number) => void) {
  const buttons = names.map((name, index) => {
    const button = Object.assign(document.createElement('button'), { textContent: name });
    button.addEventListener('click', () => pick(index));
    return button;
  });
  function pick(index: number): void {
    buttons.forEach((button, i) => button.setAttribute('aria-pressed', String(i === index)));
    picked(index);
  }
  row.replaceChildren(...buttons);
  return pick;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const rounded = (value: number, digits = 1): number => Number(value.toFixed(digits));
