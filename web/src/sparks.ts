// The sparks that fly from a blast.
import { type Vec, poseApply } from 'hitmask';
import { COLOURS } from './dom.js';

export class Sparks {
  #sparks: { from: Vec; speed: Vec; age: number }[] = [];

  burst(from: Vec, radius: number): void {
    for (let i = 0; i < 2 * radius; i++) {
      const speed = poseApply({ angle: Math.random() * 7 }, [(3 + 6 * Math.random()) * radius, 0]);
      this.#sparks.push({ from, speed, age: Math.random() * 0.2 });
    }
  }

  clear(): void {
    this.#sparks = [];
  }

  draw(context: CanvasRenderingContext2D, seconds: number): void {
    this.#sparks = this.#sparks.filter((spark) => (spark.age += seconds) < 0.6);
    for (const { from, speed, age } of this.#sparks) {
      const size = 4 - 5 * age;
      context.fillStyle = age < 0.3 ? COLOURS.box : COLOURS.hit;
      context.fillRect(from.x + speed.x * age, from.y + (speed.y + 200 * age) * age, size, size);
    }
  }
}
