// Four pairs of simple shapes that light up when the answer is yes.
import { type Question, type Shape, type Vec, circle, contains, overlaps, rect } from 'hitmask';
import { distance, point } from 'hitmask';
import { COLOURS, type Demo, find, setText } from './dom.js';
import { arrowStep, isShortcut } from './keys.js';
import { GRAB_PIXELS, Stage } from './stage.js';

const HEIGHT = 200;
const REST_AFTER_STEERING = 4;
const POINTER = point();

interface Figure {
  shape: Shape;
  path: Path2D;
}

function disc(radius: number): Figure {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return { shape: circle(0, 0, radius), path };
}

function box(width: number, height: number): Figure {
  const path = new Path2D();
  path.rect(-width / 2, -height / 2, width, height);
  return { shape: rect(-width / 2, -height / 2, width, height), path };
}

function draw(stage: Stage, figure: Figure, at: Vec, colour: string, glows: boolean): void {
  stage.placed(at, (context) => {
    context.fillStyle = colour + (glows ? '48' : '24');
    context.fill(figure.path);
    Object.assign(context, { strokeStyle: colour, lineWidth: 2, shadowColor: colour });
    context.shadowBlur = glows ? 18 : 0;
    context.stroke(figure.path);
  });
}

function card(
  root: HTMLElement,
  ask: Question<boolean>,
  a: Figure,
  b: Figure,
  phase: number,
): Demo {
  const stage = new Stage(find(root, 'canvas', HTMLCanvasElement), HEIGHT);
  const answer = find(root, 'output', HTMLOutputElement);
  const onPath = (): Vec => ({ x: 150 * Math.sin(phase), y: 22 * Math.sin(2.3 * phase) });
  let at = onPath();
  let rest = 0;

  const steer = (to: Vec | null, seconds: number): void => {
    at = stage.keptInside(to ?? at);
    rest = seconds;
  };
  stage.onPress((from, byTouch) => {
    const inReach = distance(POINTER, from, b.shape, at, GRAB_PIXELS * stage.pixel);
    if (byTouch && (!inReach || rest === Infinity)) return undefined;
    steer(from, Infinity);
    return (to) => steer(to, to ? Infinity : REST_AFTER_STEERING);
  });
  stage.onTap((to) => steer(to, REST_AFTER_STEERING));
  stage.canvas.addEventListener('keydown', (event) => {
    const step = arrowStep(event);
    if (!step || isShortcut(event)) return;
    event.preventDefault();
    steer({ x: at.x + step.x, y: at.y + step.y }, REST_AFTER_STEERING);
  });

  return (seconds) => {
    rest -= seconds;
    if (rest < 0) {
      phase += 0.7 * seconds;
      const [goal, pull] = [onPath(), Math.min(6 * seconds, 1)];
      at = { x: at.x + (goal.x - at.x) * pull, y: at.y + (goal.y - at.y) * pull };
    }
    const yes = ask(a.shape, null, b.shape, at);
    stage.begin();
    draw(stage, a, { x: 0, y: 0 }, yes ? COLOURS.hit : COLOURS.accent, yes);
    draw(stage, b, at, yes ? COLOURS.hit : COLOURS.clear, yes);
    setText(answer, String(yes));
    answer.classList.toggle('on', yes);
  };
}

export function startShapes(root: HTMLElement): Demo {
  const figure = (id: string): HTMLElement => find(root, `#${id}`, HTMLElement);
  const cards = [
    card(figure('circles-collide'), overlaps, disc(56), disc(36), 0.3),
    card(figure('circle-contains'), contains, disc(84), disc(26), 2.2),
    card(figure('rects-collide'), overlaps, box(110, 84), box(70, 56), 4.2),
    card(figure('rect-contains'), contains, box(190, 140), box(56, 44), 5.9),
  ];
  return (seconds) => cards.forEach((frame) => frame(seconds));
}
