type Context = CanvasRenderingContext2D;

export type Lettering = Pick<Context, 'font' | 'textAlign' | 'textBaseline' | 'direction'>;

export type PenState = { letteringOf(pen: Context): Lettering; matrixOf(pen: Context): DOMMatrix };

const LETTERING = ['font', 'textAlign', 'textBaseline', 'direction'];
const TRANSFORMS = ['translate', 'scale', 'rotate', 'transform', 'setTransform', 'resetTransform'];

/** Calls `after` whenever the method is called or the property is set. */
export function follow<Owner extends object>(
  owner: Owner,
  name: string,
  after: (self: Owner) => void,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  const native = descriptor?.set ?? descriptor?.value;
  Object.defineProperty(owner, name, {
    [descriptor?.set ? 'set' : 'value'](this: Owner, ...values: unknown[]) {
      native.apply(this, values);
      after(this);
    },
  });
}

/** Asking a context for its state costs more than drawing a text, so it is asked only after a change. */
export function watchPenState(prototypes: readonly Context[]): PenState {
  let lettering: { pen: Context; value: Lettering } | undefined;
  let matrix: { pen: Context; value: DOMMatrix } | undefined;
  function forgetLettering(): void {
    lettering = undefined;
  }
  function forgetMatrix(): void {
    matrix = undefined;
  }
  function forgetBoth(): void {
    lettering = matrix = undefined;
  }

  for (const prototype of prototypes) {
    for (const name of LETTERING) follow(prototype, name, forgetLettering);
    for (const name of TRANSFORMS) follow(prototype, name, forgetMatrix);
    for (const name of ['restore', 'reset']) follow(prototype, name, forgetBoth);
  }
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    for (const name of ['width', 'height']) follow(prototype, name, forgetBoth);
  }

  return {
    letteringOf(pen) {
      if (lettering?.pen !== pen) {
        const { font, textAlign, textBaseline, direction } = pen;
        lettering = { pen, value: { font, textAlign, textBaseline, direction } };
      }
      return lettering.value;
    },
    matrixOf(pen) {
      if (matrix?.pen !== pen) matrix = { pen, value: pen.getTransform() };
      return matrix.value;
    },
  };
}
