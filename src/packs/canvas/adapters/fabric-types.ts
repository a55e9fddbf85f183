import type { Point } from '../geometry';

type FabricPoint = Point & { add(other: Point): FabricPoint };

export type Collection = {
  getObjects(): FabricObject[];
  add(...objects: FabricObject[]): void;
  insertAt(index: number, object: FabricObject): void;
  remove(...objects: FabricObject[]): void;
};

export type FabricObject = Partial<Collection> & {
  [field: string]: unknown;
  type: string;
  canvas?: FabricCanvas;
  parent?: FabricObject & Collection;
  scaleX: number;
  scaleY: number;
  width: number;
  height: number;
  text?: string;
  set(fields: Record<string, unknown>): void;
  setCoords(): void;
  calcTransformMatrix(): number[];
  getCenterPoint(): FabricPoint;
  getRelativeCenterPoint(): FabricPoint;
  setXY(point: FabricPoint, originX: 'center', originY: 'center'): void;
  setPositionByOrigin(point: FabricPoint, originX: 'center', originY: 'center'): void;
  setBoundingBox?(): void;
  triggerLayout?(): void;
  on(event: string, listener: () => void): void;
  fire(event: string, details: object): void;
};

export type FabricClass = new (...values: unknown[]) => FabricObject;

export type FabricCanvas = Collection & {
  upperCanvasEl: HTMLCanvasElement;
  width: number;
  height: number;
  viewportTransform: number[];
  backgroundColor: string;
  backgroundImage?: object;
  getActiveObject(): FabricObject | undefined;
  getActiveObjects(): FabricObject[];
  setActiveObject(object: FabricObject): void;
  discardActiveObject(): void;
  fire(event: string, details: object): void;
  requestRenderAll(): void;
  cloneWithoutData(): FabricCanvas;
  loadFromJSON(json: object): Promise<unknown>;
  dispose(): Promise<unknown>;
};
