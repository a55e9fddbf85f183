import { type Box, centreOf, contains, overlaps, transformBox } from './geometry';
import type { CopyMark, Mark, TextMark } from './watching/text';
import { watched } from './watching/watched';

type Context = OffscreenCanvasRenderingContext2D;

/** The box is in the pixels of the canvas. */
export type DrawnText = { text: string; box: Box };

const MOST_EXAMINED = 20_000;
const LEAST_HEIGHT = 3;
/** How well the pixels must follow the shapes of the letters, from 0 to 1. */
const LEAST_LIKENESS = 0.45;
/** A difference in a colour channel, out of 255, below which a person sees nothing. */
const LEAST_CONTRAST = 12;

function matrixOf({ numbers, source, matrix }: CopyMark): DOMMatrix {
  const whole = [0, 0, source.width, source.height];
  const [left = 0, top = 0, width = 1, height = 1, x, y, toWidth = width, toHeight = height] =
    numbers.length === 8 ? numbers : [...whole, ...numbers];
  return matrix
    .translate(x, y)
    .scale(toWidth / width, toHeight / height)
    .translate(-left, -top);
}

function* newestFirst(marks: readonly Mark[], outer?: DOMMatrix): Generator<TextMark> {
  for (const mark of marks.toReversed()) {
    const own = 'text' in mark ? mark.matrix : matrixOf(mark);
    const matrix = outer?.multiply(own) ?? own;
    if ('text' in mark) yield { ...mark, matrix };
    else yield* newestFirst(mark.marks.slice(0, mark.count), matrix);
  }
}

function blankLike({ width, height }: HTMLCanvasElement): Context {
  return new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as Context;
}

/** Undefined where a picture from another origin has made the canvas unreadable. */
function readableCopy(canvas: HTMLCanvasElement): Context | undefined {
  const copy = blankLike(canvas);
  copy.drawImage(canvas, 0, 0);
  try {
    copy.getImageData(0, 0, 1, 1);
    return copy;
  } catch {
    return undefined;
  }
}

/** Whether some channel of the picture rises or falls with the ink of the stencil. */
function resembles(picture: Uint8ClampedArray, stencil: Uint8ClampedArray): boolean {
  const count = stencil.length / 4;
  return [0, 1, 2, 3].some((channel) => {
    let [inks, inkSquares, tones, toneSquares, products] = [0, 0, 0, 0, 0];
    for (let pixel = 0; pixel < stencil.length; pixel += 4) {
      const ink = (stencil[pixel + 3] ?? 0) / 255;
      const opacity = channel === 3 ? 1 : (picture[pixel + 3] ?? 0) / 255;
      const tone = (picture[pixel + channel] ?? 0) * opacity;
      inks += ink;
      inkSquares += ink * ink;
      tones += tone;
      toneSquares += tone * tone;
      products += ink * tone;
    }
    const covariance = Math.abs(products - (inks * tones) / count);
    const inkVariance = inkSquares - (inks * inks) / count;
    const toneVariance = toneSquares - (tones * tones) / count;
    return (
      covariance > LEAST_CONTRAST * inkVariance &&
      covariance > LEAST_LIKENESS * Math.sqrt(inkVariance * toneVariance)
    );
  });
}

/** Sets the stencil up to draw the mark, and measures where it would fall. */
function measure(stencil: Context, mark: TextMark): Box {
  const { text, x, y, lettering, maxWidth = Infinity, matrix } = mark;
  Object.assign(stencil, lettering);
  const metrics = stencil.measureText(text);
  const squeeze = Math.min(1, maxWidth / metrics.width);
  const box = {
    x: x - metrics.actualBoundingBoxLeft * squeeze,
    y: y - metrics.actualBoundingBoxAscent,
    width: (metrics.actualBoundingBoxLeft + metrics.actualBoundingBoxRight) * squeeze,
    height: metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent,
  };
  return transformBox(box, matrix);
}

function isOnShow(picture: Context, stencil: Context, mark: TextMark, box: Box): boolean {
  const [left, top] = [Math.max(0, box.x - 1), Math.max(0, box.y - 1)];
  const width = Math.min(picture.canvas.width, box.x + box.width + 1) - left;
  const height = Math.min(picture.canvas.height, box.y + box.height + 1) - top;
  const area = [left, top, Math.ceil(width), Math.ceil(height)] as const;
  stencil.resetTransform();
  stencil.clearRect(left - 1, top - 1, width + 3, height + 3);
  stencil.setTransform(mark.matrix);
  stencil.fillText(mark.text, mark.x, mark.y, mark.maxWidth);
  return resembles(picture.getImageData(...area).data, stencil.getImageData(...area).data);
}

/**
 * The text that a person can see on a canvas, in the order in which it was drawn. Each recorded text
 * is checked against the pixels, which drops what was erased, covered, clipped or drawn invisibly.
 */
export function drawnTexts(canvas: HTMLCanvasElement): DrawnText[] {
  const marks = watched()?.drawings.get(canvas)?.marks;
  if (!marks || canvas.width * canvas.height === 0) return [];
  const whole = { x: 0, y: 0, width: canvas.width, height: canvas.height };
  const picture = readableCopy(canvas);
  const stencil = blankLike(canvas);
  const found: DrawnText[] = [];
  let examined = 0;
  for (const mark of newestFirst(marks)) {
    if (++examined > MOST_EXAMINED) break;
    const box = measure(stencil, mark);
    if (!(box.height >= LEAST_HEIGHT && overlaps(box, whole))) continue;
    // "12" looks enough like the "13" that replaced it, so the newer text at a spot wins.
    const centre = centreOf(box);
    if (found.some((newer) => contains(newer.box, centre))) continue;
    if (!picture || isOnShow(picture, stencil, mark, box)) found.push({ text: mark.text, box });
  }
  return found.reverse();
}
