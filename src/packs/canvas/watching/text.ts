import { follow, type Lettering, watchPenState } from './pen-state';

type Context = CanvasRenderingContext2D;

export type TextMark = {
  text: string;
  x: number;
  y: number;
  maxWidth?: number;
  lettering: Lettering;
  matrix: DOMMatrix;
};

/** A `drawImage` of another canvas, whose first `count` marks were on it then. */
export type CopyMark = {
  marks: readonly Mark[];
  count: number;
  source: { width: number; height: number };
  numbers: number[];
  matrix: DOMMatrix;
};

export type Mark = TextMark | CopyMark;

/** What has been drawn on each canvas since it was last wiped. Some of it may be painted over. */
export type Drawings = WeakMap<object, { marks: Mark[]; depth: number }>;

/** For a canvas that is never wiped whole. Past this, the older half is forgotten. */
const MOST_MARKS = 20_000;
/** Two canvases that copy each other would otherwise remember every frame. */
const DEEPEST_COPY = 3;
/** Smaller rectangles are passed over without a look at the transform, which is the slow part. */
const LEAST_WIPE_AREA = 5000;

/** Keeps the latest mark at each spot, so that a ticking clock does not push out a still label. */
function compacted(marks: Mark[]): Mark[] {
  const spotOf = (mark: Mark): string =>
    `${'text' in mark ? [mark.x, mark.y] : mark.numbers},${mark.matrix.e},${mark.matrix.f}`;
  const latest = new Set(new Map(marks.map((mark) => [spotOf(mark), mark])).values());
  return marks.filter((mark) => latest.has(mark)).slice(-MOST_MARKS / 2);
}

function coversAll(context: Context, x: number, y: number, width: number, height: number): boolean {
  const { a, d, e, f } = context.getTransform();
  return (
    a * x + e < 1 &&
    d * y + f < 1 &&
    a * (x + width) + e > context.canvas.width - 1 &&
    d * (y + height) + f > context.canvas.height - 1
  );
}

function paintsOver({ fillStyle, globalAlpha, globalCompositeOperation }: Context): boolean {
  const isOpaque = typeof fillStyle === 'string' && fillStyle.startsWith('#') && globalAlpha === 1;
  return isOpaque && globalCompositeOperation === 'source-over';
}

/** These wrappers run for every call of every frame, so each does the least that it can. */
export function watchText(drawings: Drawings): void {
  function add(canvas: object, mark: Mark, depth: number): void {
    const drawing = drawings.get(canvas);
    if (!drawing) {
      drawings.set(canvas, { marks: [mark], depth });
      return;
    }
    if (depth > drawing.depth) drawing.depth = depth;
    if (drawing.marks.push(mark) > MOST_MARKS) drawing.marks = compacted(drawing.marks);
  }

  function wipes(pen: Context, x: number, y: number, width: number, height: number): boolean {
    return (
      width * height >= LEAST_WIPE_AREA &&
      drawings.has(pen.canvas) &&
      coversAll(pen, x, y, width, height)
    );
  }

  const prototypes = [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D].map(
    ({ prototype }) => prototype as Context,
  );
  const { letteringOf, matrixOf } = watchPenState(prototypes);

  for (const prototype of prototypes) {
    for (const name of ['fillText', 'strokeText'] as const) {
      const draw = prototype[name];
      prototype[name] = function (this: Context, ...values) {
        draw.apply(this, values);
        const mark = {
          text: String(values[0]),
          x: Number(values[1]),
          y: Number(values[2]),
          maxWidth: values[3],
          lettering: letteringOf(this),
          matrix: matrixOf(this),
        };
        add(this.canvas, mark, 0);
      };
    }

    // A wrapper shared between two built-ins would take the engine off its fast path to both.
    const { clearRect, fillRect, drawImage } = prototype;
    prototype.clearRect = function (this: Context, x, y, width, height) {
      clearRect.call(this, x, y, width, height);
      if (wipes(this, x, y, width, height)) drawings.delete(this.canvas);
    };
    prototype.fillRect = function (this: Context, x, y, width, height) {
      fillRect.call(this, x, y, width, height);
      if (wipes(this, x, y, width, height) && paintsOver(this)) drawings.delete(this.canvas);
    };
    prototype.drawImage = function (this: Context, ...values: unknown[]) {
      drawImage.apply(this, values as never);
      const image = values[0] as HTMLCanvasElement;
      const copied = drawings.get(image);
      if (!copied || copied.depth >= DEEPEST_COPY) return;
      const { marks, depth } = copied;
      const source = { width: image.width, height: image.height };
      const [numbers, matrix] = [values.slice(1).map(Number), matrixOf(this)];
      add(this.canvas, { marks, count: marks.length, source, numbers, matrix }, depth + 1);
    };
  }

  // Setting the width wipes a canvas, and many pages do so for that alone.
  follow(HTMLCanvasElement.prototype, 'width', (canvas) => drawings.delete(canvas));
}
