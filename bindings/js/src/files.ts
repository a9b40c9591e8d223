// What the readers of parsed atlases and maps share.
import { isObject } from './check.js';
import { HitmaskError } from './error.js';
import { type ImageSource, putImage } from './pixels.js';

/** One image, or several by the paths that the JSON gives them, or by their bare file names. */
export type Images = ImageSource | Readonly<Record<string, ImageSource>>;

/** @internal */
export function notFound(what: string, name: unknown, known: readonly string[]): never {
  const some = known.slice(0, 8).map((each) => JSON.stringify(each));
  const others = known.length > some.length ? ` and ${known.length - some.length} more` : '';
  const hint = known.length ? `; there are ${some.join(', ')}${others}` : '';
  throw new HitmaskError('notFound', `no ${what} ${JSON.stringify(name)}${hint}`);
}

/** @internal The path of what the file at `from` links to. */
export function linkedPath(from: string, link: string): string {
  const parts: string[] = [];
  for (const part of [...from.split(/[/\\]/).slice(0, -1), ...link.split(/[/\\]/)]) {
    if (part === '..' && (parts.at(-1) ?? part) !== part) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** @internal What is filed under a path, or under its last part. */
export function byPath<T>(what: string, files: Readonly<Record<string, T>>, path: string): T {
  const key = [path, path.replace(/.*[/\\]/, '')].find((each) => Object.hasOwn(files, each));
  return key === undefined ? notFound(what, path, Object.keys(files)) : files[key];
}

/** @internal Gives the `hm_pixels` for a path, copying each image into scratch memory once. */
export function imageLoader(images: Images | undefined): (path: string | undefined) => number {
  const single = isObject(images) && typeof images.width === 'number';
  const copied = new Map<string, number>();
  return (path = '') => {
    if (single && copied.size > 0 && !copied.has(path)) {
      throw new HitmaskError('argument', `one image was given, but "${path}" is needed as well`);
    }
    const named = (images ?? {}) as Record<string, ImageSource>;
    const at =
      copied.get(path) ?? putImage(single ? (images as ImageSource) : byPath('image', named, path));
    copied.set(path, at);
    return at;
  };
}

/** @internal Runs a reader, and turns a trip over a missing or misshapen field into our error. */
export function readingJson<T>(format: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new HitmaskError('format', `this is not ${format}: ${error.message}`);
  }
}
