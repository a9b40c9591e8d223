// A browser applies a PNG's gamma and colour profile to an <img>, so a colour key would miss. Only
// WebGL can read one at once with the colours that the file stores.
import { type ImageSource, type Pixels, imageSize } from './pixels.js';

let context: WebGLRenderingContext | null | undefined;
/** WebGL takes a whole image, so an atlas's frames share one reading, until it is collected. */
const readings = new WeakMap<object, { source: string; pixels: WeakRef<Pixels> }>();

function read(gl: WebGLRenderingContext, image: HTMLImageElement): Pixels | undefined {
  const { width, height } = imageSize(image);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) return undefined;
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { data, width, height };
  } catch {
    // The canvas fails too, for an image of another origin, and its message is the one shown.
    return undefined;
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}

/** The stored pixels of an <img>. Any other image, or one that WebGL cannot take, is unchanged. */
export function storedColours(image: ImageSource): ImageSource {
  if (typeof HTMLImageElement === 'undefined' || !(image instanceof HTMLImageElement)) return image;
  const known = readings.get(image);
  let pixels = known?.source === image.currentSrc ? known.pixels.deref() : undefined;
  if (pixels) return pixels;
  if (context === undefined || context?.isContextLost()) {
    context = document.createElement('canvas').getContext('webgl');
  }
  pixels = context ? read(context, image) : undefined;
  if (pixels) readings.set(image, { source: image.currentSrc, pixels: new WeakRef(pixels) });
  return pixels ?? image;
}
