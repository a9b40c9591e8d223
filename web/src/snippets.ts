// The program, in each language, for what is on screen.
import type { Piece } from './pieces.js';

/** How the mask was cut from a file. */
export interface Cut {
  file: string;
  sheet: { columns: number; rows: number; margin: number; spacing: number };
  frame: number;
  threshold: number;
}

interface Scene extends Cut {
  sprite: Piece;
  circle: { x: number; y: number; radius: number };
}

/** With every digit, since a rounded place can turn a miss into a hit. */
const numbers = (...values: number[]): string => values.join(', ');

/** The sheet's fields that are not 0, each as `write` spells it. */
function sheetFields(sheet: Partial<Cut['sheet']>, write: (name: string, value: number) => string) {
  return Object.entries(sheet).flatMap(([name, value]) => (value ? [write(name, value)] : []));
}

/** A C string. Octal escapes keep quotes, trigraphs and other bytes from meaning anything. */
function cString(text: string): string {
  const characters = Array.from(new TextEncoder().encode(text), (byte) => {
    const character = String.fromCharCode(byte);
    const plain = /[ -~]/.test(character) && !'"\\?'.includes(character);
    return plain ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${characters.join('')}"`;
}

function writeJavaScript({ file, sheet, frame, threshold, sprite, circle }: Scene): string {
  const grid = sheetFields(sheet, (name, value) => `${name}: ${value}`).join(', ');
  const { x, y, degrees, scale, pivot } = sprite;
  return `// Runs in Node, as main.mjs, with hitmask and pngjs installed.
// In a web page, pass any loaded image instead.
import { readFileSync } from "node:fs";
import * as hm from "hitmask";
import { PNG } from "pngjs";

const image = PNG.sync.read(readFileSync(${JSON.stringify(file)}));

const sprite = hm.masksFromSheet(image, { ${grid} }, { threshold: ${threshold} })[${frame}];
const pose = { x: ${numbers(x)}, y: ${numbers(y)}, angle: hm.radians(${degrees}), scale: ${scale}, pivot: [${numbers(pivot.x, pivot.y)}] };
const circle = hm.circle(${numbers(circle.x, circle.y, circle.radius)});

console.log(hm.overlaps(sprite, pose, circle) ? "hit" : "miss");`;
}

function writePython({ file, sheet, frame, threshold, sprite, circle }: Scene): string {
  const grid = sheetFields(sheet, (name, value) => `${name}=${value}`).join(', ');
  const { x, y, degrees, scale, pivot } = sprite;
  return `import hitmask as hm
from PIL import Image

image = Image.open(${JSON.stringify(file)}).convert("RGBA")

sprite = hm.masks_from_sheet(image, hm.Sheet(${grid}), threshold=${threshold})[${frame}]
pose = hm.Pose.make(${numbers(x, y)}, angle=hm.radians(${degrees}), scale=${scale}, pivot=(${numbers(pivot.x, pivot.y)}))
circle = hm.circle(${numbers(circle.x, circle.y, circle.radius)})

print("hit" if hm.overlaps(sprite, pose, circle) else "miss")`;
}

function writeC({ file, sheet, frame, threshold, sprite, circle }: Scene): string {
  const grid = sheetFields(sheet, (name, value) => `.${name} = ${value}`).join(', ');
  const { x, y, degrees, scale, pivot } = sprite;
  return `/* cc main.c $(pkg-config --cflags --libs hitmask-assets hitmask) */
#include <hitmask/assets.h>
#include <stdio.h>

int main(void) {
    hm_error error;
    hm_sheet sheet = {sizeof sheet, ${grid}};
    hm_mask_options options = {sizeof options, .threshold = ${threshold}};
    hm_pixels *image = hm_image_load(${cString(file)}, &error);
    hm_shape *sprite = image ? hm_mask_from_sheet(image, &sheet, ${frame}, &options, &error) : NULL;
    hm_shape *circle = sprite ? hm_circle(${numbers(circle.x, circle.y, circle.radius)}, &error) : NULL;
    hm_image_free(image);
    if (!circle) {
        fprintf(stderr, "%s\\n", error.message);
        hm_shape_release(sprite);
        return 1;
    }

    hm_pose pose = hm_pose_make(${numbers(x, y)}, hm_radians(${degrees}), ${numbers(scale, scale, pivot.x, pivot.y)});
    puts(hm_overlaps(sprite, &pose, circle, NULL) ? "hit" : "miss");

    hm_shape_release(sprite);
    hm_shape_release(circle);
    return 0;
}`;
}

export const LANGUAGES = [
  { name: 'JavaScript', write: writeJavaScript },
  { name: 'C', write: writeC },
  { name: 'Python', write: writePython },
];
