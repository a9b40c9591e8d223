// Shows the demo that the address names, and runs only that one.
import { version } from 'hitmask';
import { type Demo, find, setText } from './dom.js';
import { startShapes } from './shapes.js';
import { startSprites } from './sprites.js';
import { startSwarm } from './swarm.js';
import { startTerrain } from './terrain.js';
import { startTorch } from './torch.js';
import { startYours } from './yours.js';

const STARTERS: Record<string, (root: HTMLElement) => Demo | Promise<Demo>> = {
  shapes: startShapes,
  sprites: startSprites,
  yours: startYours,
  terrain: startTerrain,
  torch: startTorch,
  swarm: startSwarm,
};
const NAMES = Object.keys(STARTERS);
const LONGEST_FRAME = 0.1;

const section = (name: string): HTMLElement => find(document, `[data-demo=${name}]`, HTMLElement);
const pause = find(document, '#pause', HTMLButtonElement);
const demos = new Map<string, Demo | undefined>();
let current = NAMES[0];
let paused = false;

function setPaused(value: boolean): void {
  paused = value;
  setText(pause, paused ? 'Play' : 'Pause');
}

function start(name: string): void {
  if (demos.has(name)) return;
  demos.set(name, undefined);
  void Promise.resolve(STARTERS[name](section(name))).then((demo) => demos.set(name, demo));
}

function route(): void {
  current = NAMES.find((name) => location.hash === `#${name}`) ?? NAMES[0];
  for (const name of NAMES) {
    section(name).hidden = name !== current;
    find(document, `nav [href="#${name}"]`, HTMLElement).ariaCurrent =
      name === current ? 'page' : null;
  }
  // The knight moves only when told to, and would seem broken if he did not.
  if (current === 'terrain' || current === 'torch') setPaused(false);
  start(current);
}

function run(last: number): void {
  requestAnimationFrame((now) => {
    run(now);
    // A window can be squeezed to nothing for a moment.
    if (find(section(current), 'canvas', HTMLElement).clientHeight === 0) return;
    demos.get(current)?.(paused ? 0 : Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME));
  });
}

setText(find(document, '#version', HTMLElement), version);
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
pause.addEventListener('click', () => setPaused(!paused));
addEventListener('hashchange', route);
route();
run(performance.now());
// It takes a file that is dropped on any demo.
start('yours');
