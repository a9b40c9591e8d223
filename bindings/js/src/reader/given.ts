// Meets a reader's needs from the parsed files and images that a caller gave.
import { isObject } from '../check.js';
import { HitmaskError } from '../error.js';
import type { ImageSource } from '../pixels.js';

/** One image, or several by the paths that the JSON gives them, or by their bare file names. */
export type Images = ImageSource | Readonly<Record<string, ImageSource>>;

/** @internal */
export function notFound(what: string, name: unknown, known: readonly string[]): never {
  const some = known.slice(0, 8).map((each) => JSON.stringify(each));
  const others = known.length > some.length ? ` and ${known.length - some.length} more` : '';
  const hint = known.length ? `; there are ${some.join(', ')}${others}` : '';
  const shown = typeof name === 'string' ? JSON.stringify(name) : String(name);
  throw new HitmaskError('notFound', `no ${what} ${shown}${hint}`);
}

const fileName = (path: string): string => path.replace(/.*[/\\]/, '');

/** The reader tidies a path, so a key that is spelled as in the file is tidied alike. */
const tidy = (path: string): string => new URL(path, 'file:///1/2/3/4/5/6/7/8/').href;

/** @internal What is filed under a path, or under its last part; or else a refusal. */
export function byPath<T>(
  option: string,
  files: Readonly<Record<string, T>>,
  path: string,
): T | HitmaskError {
  const keys = Object.getOwnPropertyNames(files);
  const key = Object.hasOwn(files, path)
    ? path
    : (keys.find((each) => fileName(each) === fileName(path) && tidy(each) === tidy(path)) ??
      keys.find((each) => each === fileName(path)));
  if (key !== undefined) return files[key];
  const known = keys.length ? `, which has ${keys.slice(0, 8).join(', ')}` : '';
  return new HitmaskError('file', `it is not in ${option}${known}`);
}

/** @internal Gives the image for a path. */
export function imageFinder(
  images: Images | undefined,
): (path: string) => ImageSource | HitmaskError {
  let only: string | undefined;
  return (path) => {
    if (!isObject(images) || typeof images.width !== 'number') {
      return byPath('images', (images ?? {}) as Record<string, ImageSource>, path);
    }
    if (path === (only ??= path)) return images as ImageSource;
    return new HitmaskError('argument', 'one image was given, but this is needed as well');
  };
}

/** @internal The name under which the reader holds parsed JSON. Errors leave it out. */
export const GIVEN_PATH = 'given';

/** @internal No file is opened here, so one that the reader lacks is a name that was not found. */
export function fromGiven<T>(read: () => T, explain = (message: string) => message): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof HitmaskError)) throw error;
    const message = error.message.replace(`${GIVEN_PATH}: `, '');
    if (error.code === 'format') throw new HitmaskError('format', explain(message));
    throw new HitmaskError(error.code === 'file' ? 'notFound' : error.code, message);
  }
}
