// The keys and on-screen buttons that steer a character.
import { find } from './dom.js';
import { onPageKey } from './keys.js';

export class Controls<Action extends string> {
  /** The action of each key and button that is down. */
  readonly #held = new Map<string | Element, string>();
  /** A tap may be over before the next step, and still has to count. */
  readonly #tapped = new Set<string>();

  /** `keys` lists each action's key codes. A button names its action in `data-hold`. */
  constructor(root: HTMLElement, keys: Record<Action, string[]>) {
    onPageKey(find(root, 'canvas', HTMLElement), ({ code }) => {
      const bound = Object.entries<string[]>(keys).find(([, codes]) => codes.includes(code));
      if (bound) this.#press(code, bound[0]);
      return bound !== undefined;
    });
    document.addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
    for (const button of root.querySelectorAll<HTMLElement>('[data-hold]')) this.#holdBy(button);
  }

  #holdBy(button: HTMLElement): void {
    const action = button.dataset.hold ?? '';
    button.addEventListener('pointerdown', (event) => {
      button.setPointerCapture(event.pointerId);
      this.#press(button, action);
    });
    button.addEventListener('lostpointercapture', () => this.#held.delete(button));
    button.addEventListener('click', (event) => {
      const byKeyboard = event.detail === 0;
      if (byKeyboard) this.#tapped.add(action);
    });
  }

  #press(source: string | Element, action: string): void {
    this.#held.set(source, action);
    this.#tapped.add(action);
  }

  /** Whether an action was tapped since this was last asked. A key that repeats taps again. */
  tapped(action: Action): boolean {
    return this.#tapped.delete(action);
  }

  /** Whether an action is held, or was tapped. */
  wants(action: Action): boolean {
    return this.tapped(action) || [...this.#held.values()].includes(action);
  }

  /** -1, 0 or 1. */
  axis(less: Action, more: Action): number {
    return Number(this.wants(more)) - Number(this.wants(less));
  }
}
