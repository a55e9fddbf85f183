type Context = CanvasRenderingContext2D;

export type TextMark = {
  text: string;
  x: number;
  y: number;
  maxWidth?: number;
  font: string;
  align: CanvasTextAlign;
  baseline: CanvasTextBaseline;
  direction: CanvasDirection;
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

  for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const prototype = kind.prototype as Context;
    for (const name of ['fillText', 'strokeText'] as const) {
      const draw = prototype[name];
      prototype[name] = function (this: Context, ...values) {
        draw.apply(this, values);
        const mark = {
          text: String(values[0]),
          x: Number(values[1]),
          y: Number(values[2]),
          maxWidth: values[3],
          font: this.font,
          align: this.textAlign,
          baseline: this.textBaseline,
          direction: this.direction,
          matrix: this.getTransform(),
        };
        add(this.canvas, mark, 0);
      };
    }

    for (const name of ['clearRect', 'fillRect'] as const) {
      const draw = prototype[name];
      prototype[name] = function (this: Context, x, y, width, height) {
        draw.call(this, x, y, width, height);
        if (width * height < LEAST_WIPE_AREA || !drawings.has(this.canvas)) return;
        if (coversAll(this, x, y, width, height) && (name === 'clearRect' || paintsOver(this))) {
          drawings.delete(this.canvas);
        }
      };
    }

    const { drawImage } = prototype;
    prototype.drawImage = function (this: Context, image: HTMLCanvasElement, ...numbers: number[]) {
      Reflect.apply(drawImage, this, [image, ...numbers]);
      const copied = drawings.get(image);
      if (!copied || copied.depth >= DEEPEST_COPY) return;
      const { marks, depth } = copied;
      const source = { width: image.width, height: image.height };
      const matrix = this.getTransform();
      add(this.canvas, { marks, count: marks.length, source, numbers, matrix }, depth + 1);
    };
  }

  // Setting the width wipes a canvas, and many pages do so for that alone.
  const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, 'width');
  Object.defineProperty(HTMLCanvasElement.prototype, 'width', {
    set(value) {
      width?.set?.call(this, value);
      drawings.delete(this);
    },
  });
}
