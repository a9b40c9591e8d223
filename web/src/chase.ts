// A knight, the bats that chase him and the rock, in one world that can be rewound.
import * as hm from 'hitmask';
import { HALL, HEIGHT, ROOSTS, WIDTH, digCave } from './cave.js';
import { FlowField } from './flow-field.js';

export const STEP = 1 / 60;
export const LIGHT_RADIUS = 250;
const REMEMBERED_STEPS = 5 / STEP;
const BATS = 64;
const KNIGHT_SPEED = 105;
const BAT_SPEED = 52;
/** Bats that can see the torch from this near circle it. */
const CIRCLING_RADIUS = 48;
const [ROCK, CREATURES] = [1, 2];
const ONLY_ROCK = { layers: ROCK };

/** What a step leaves behind. The world holds every place, and the rock. */
interface Moment {
  snapshot: hm.Snapshot;
  heading: hm.Vec;
  steps: number;
}

function roostOf(bat: number): hm.Vec {
  const perch = Math.floor(bat / ROOSTS.length);
  return hm.poseApply({ ...ROOSTS[bat % ROOSTS.length], angle: 2.4 * perch }, [
    8 * Math.sqrt(perch),
    0,
  ]);
}

function withLength({ x, y }: hm.Vec, length: number): hm.Vec {
  const scale = length / (Math.hypot(x, y) || 1);
  return { x: x * scale, y: y * scale };
}

export class Chase {
  readonly world = new hm.World();
  readonly rock = digCave();
  /** The knight, and then the bats. */
  readonly ids: hm.BodyId[];
  places: hm.Vec[] = [];
  heading: hm.Vec = { x: 1, y: 0 };
  steps = 0;
  readonly #weights = Float64Array.from({ length: 1 + BATS }, (_, i) => (i ? 1 : Infinity));
  readonly #field: FlowField;
  /** Oldest first. */
  readonly #past: Moment[] = [];
  #rewound = 0;

  constructor() {
    const border = hm.polygon(
      [
        [-20, -20],
        [WIDTH + 20, -20],
        [WIDTH + 20, HEIGHT + 20],
        [-20, HEIGHT + 20],
      ],
      [
        [
          [0, 0],
          [WIDTH, 0],
          [WIDTH, HEIGHT],
          [0, HEIGHT],
        ],
      ],
    );
    for (const shape of [this.rock.mask, border])
      this.world.add(shape, null, { still: true, layers: ROCK });
    const bat = hm.circle(0, 0, 6);
    this.ids = [
      this.world.add(hm.circle(0, 0, 11), HALL, { layers: CREATURES }),
      ...Array.from({ length: BATS }, (_, i) =>
        this.world.add(bat, roostOf(i), { layers: CREATURES }),
      ),
    ];
    this.#field = new FlowField(this.rock.mask, bat);
    this.#readPlaces();
    this.#remember();
  }

  get knight(): hm.Vec {
    return this.places[0];
  }

  get bats(): hm.Vec[] {
    return this.places.slice(1);
  }

  /** How many steps back the world has been put. */
  get rewound(): number {
    return this.#rewound;
  }

  light(): hm.Vec[] {
    return this.world.sight(this.knight, LIGHT_RADIUS, {}, ONLY_ROCK);
  }

  isLit({ x, y }: hm.Vec, radius = LIGHT_RADIUS): boolean {
    const away = { x: x - this.knight.x, y: y - this.knight.y };
    return Math.hypot(away.x, away.y) < radius && !this.world.rayAny(this.knight, away, ONLY_ROCK);
  }

  #flight(bat: hm.Vec, index: number): hm.Vec {
    const length = BAT_SPEED * STEP * (1 + (index % 5) / 8);
    const near = this.isLit(bat, 2 * CIRCLING_RADIUS);
    const goal = near ? this.knight : (this.#field.nextFrom(bat) ?? this.knight);
    const toward = { x: goal.x - bat.x, y: goal.y - bat.y };
    // Head on from twice the circling radius, sideways at it, and away from inside it.
    const swerve = near
      ? (Math.PI / 2) * (2 - Math.hypot(toward.x, toward.y) / CIRCLING_RADIUS)
      : 0;
    const flutter = 0.6 * Math.sin(this.steps / 14 + 1.7 * index);
    return hm.poseApply({ angle: swerve + flutter }, withLength(toward, length));
  }

  step(walk: hm.Vec): void {
    if (walk.x || walk.y) this.heading = withLength(walk, 1);
    this.#field.leadTo(this.knight);
    const flights = this.bats.map((bat, i) => this.#flight(bat, i));
    const moves = [withLength(walk, KNIGHT_SPEED * STEP), ...flights];
    const moved = this.world.separate(this.ids, moves, { weights: this.#weights });
    this.places = this.ids.map((_, i) => ({ x: moved[2 * i], y: moved[2 * i + 1] }));
    this.steps++;
    this.#remember();
  }

  /** Makes a crater, and sends the bats in it back to their roosts. */
  blast(at: hm.Vec, radius: number): void {
    const crater = hm.circle(at.x, at.y, radius);
    const changed = this.rock.erase(crater, null);
    if (changed) this.#field.survey(changed);
    for (const id of this.world.overlapping(crater, null, {
      layers: CREATURES,
      skip: this.ids[0],
    })) {
      this.world.teleport(id, roostOf(this.ids.indexOf(id) - 1));
    }
    crater.free();
    this.#readPlaces();
    this.#remember();
  }

  /** Goes to this many steps before the latest, or as far as is remembered. */
  rewind(steps: number): void {
    this.#rewound = Math.min(steps, this.#past.length - 1);
    const moment = this.#past[this.#past.length - 1 - this.#rewound];
    this.world.restore(moment.snapshot);
    for (const { region } of this.world.restoredRegions()) {
      this.rock.repaint(region);
      this.#field.survey(region);
    }
    this.heading = moment.heading;
    this.steps = moment.steps;
    this.#readPlaces();
  }

  /** Makes the moment on show the latest. */
  playOn(): void {
    for (const { snapshot } of this.#past.splice(this.#past.length - this.#rewound))
      snapshot.free();
    this.#rewound = 0;
  }

  #remember(): void {
    this.playOn();
    const oldest = this.#past.length > REMEMBERED_STEPS ? this.#past.shift() : undefined;
    this.#past.push({
      snapshot: this.world.save(oldest?.snapshot),
      heading: this.heading,
      steps: this.steps,
    });
  }

  #readPlaces(): void {
    this.places = this.ids.map((id) => {
      const { x, y } = this.world.body(id).pose;
      return { x, y };
    });
  }
}
