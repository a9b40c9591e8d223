// Gives the keyboard to the demo on show, whichever control was clicked last.

/** False once Tab has moved the focus, since that visitor means to work the control by keys. */
let focusedByPointer = false;
addEventListener('pointerdown', () => (focusedByPointer = true), true);
addEventListener('keydown', ({ key }) => (focusedByPointer &&= key !== 'Tab'), true);

function controlNeeds({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('[type=number]')) return true;
  if (focusedByPointer) return false;
  if (key === ' ') return target.matches('button, [type=checkbox], [type=file]');
  return key.startsWith('Arrow') && target.matches('[type=range], pre');
}

/** `press` gets each key while the canvas is on show, and says if it used the key. */
export function onPageKey(canvas: HTMLElement, press: (event: KeyboardEvent) => boolean): void {
  document.addEventListener('keydown', (event) => {
    if (canvas.closest('[hidden]') || isShortcut(event) || controlNeeds(event)) return;
    if (!press(event)) return;
    event.preventDefault();
    // A button that kept the focus would fire at the next Space.
    canvas.focus({ preventScroll: true });
  });
}

export const isShortcut = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey;

/** The move that an arrow key asks for: 8 units, or 1 with Shift. */
export function arrowStep({ key, shiftKey }: KeyboardEvent): { x: number; y: number } | undefined {
  const length = shiftKey ? 1 : 8;
  const along = (less: string, more: string): number =>
    length * (Number(key === more) - Number(key === less));
  const step = { x: along('ArrowLeft', 'ArrowRight'), y: along('ArrowUp', 'ArrowDown') };
  return step.x || step.y ? step : undefined;
}
