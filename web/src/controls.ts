// The keys and on-screen buttons that steer the knight.

const KEYS: Partial<Record<string, string>> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'jump',
  KeyW: 'jump',
  Space: 'jump',
};

export class Controls {
  readonly #held = new Set<string>();
  /** A tap may be over before the next step, and still has to count. */
  readonly #tapped = new Set<string>();

  constructor(root: HTMLElement, blast: () => void) {
    document.addEventListener('keydown', (event) => {
      if (root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === 'KeyB') blast();
      const action = KEYS[event.code];
      const owner = event.code === 'Space' ? 'button' : 'input';
      if (!action || (event.target as Element).matches(owner)) return;
      event.preventDefault();
      this.#press(action);
    });
    document.addEventListener('keyup', (event) => this.#held.delete(KEYS[event.code] ?? ''));
    addEventListener('blur', () => this.#held.clear());
    for (const button of root.querySelectorAll<HTMLElement>('[data-hold]')) this.#holdBy(button);
  }

  #holdBy(button: HTMLElement): void {
    const action = button.dataset.hold ?? '';
    button.addEventListener('pointerdown', (event) => {
      button.setPointerCapture(event.pointerId);
      this.#press(action);
    });
    button.addEventListener('lostpointercapture', () => this.#held.delete(action));
    button.addEventListener('click', (event) => {
      const byKeyboard = event.detail === 0;
      if (byKeyboard) this.#tapped.add(action);
    });
  }

  #press(action: string): void {
    this.#held.add(action);
    this.#tapped.add(action);
  }

  /** Whether an action is held, or was tapped since this was last asked. */
  wants(action: 'left' | 'right' | 'jump'): boolean {
    return this.#tapped.delete(action) || this.#held.has(action);
  }
}
