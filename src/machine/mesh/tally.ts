// A search for faults needs meshes only where building them could go wrong. A tally finds those objects by counting.

import { LIMITS } from "../../base/limits.js";
import type { Canvas, Shape } from "../../shapes/canvas.js";
import { drawStrip, type StripSegment } from "../../shapes/strips.js";
import type { Drawing, IndexedKind } from "../vm/ports.js";
import type { SceneObject } from "../vm/scene-object.js";
import type { CanvasSettings, InstructionRef } from "../vm/state.js";
import { type Brush, MOST_BIAS } from "./brush.js";
import { readIndices } from "./indexed-mesher.js";
import type { Outline } from "./outline.js";

/** No line or dot takes more vertices than this, nor a polygon for each of its corners. */
const MOST_VERTICES = { corner: 2, line: 4, dot: 4 };
/** An object that stays below this is far from every limit on its size. */
const SAFE_VERTICES = LIMITS.verticesPerObject / 8;

/** Takes the place of the drawing, and builds nothing. */
export class Tally implements Drawing {
  /** The offsets of the objects that must be run again with meshes. The owner empties it. */
  readonly doubtful = new Set<number>();
  private object: SceneObject | undefined;
  private vertices = 0;
  /** The vertices of each shape that the object has drawn. */
  private readonly shapes = new Map<string, number>();
  /** In the current run: the polygons, each counted once however many branches lead to it. */
  private readonly polygons = new Set<number>();
  private highestBias = 0;
  private readonly indices = new Int32Array(0x10000);

  startRun(object: SceneObject): void {
    if (object !== this.object) {
      this.vertices = 0;
      if (this.shapes.size > 0) this.shapes.clear();
    }
    this.object = object;
    this.highestBias = 0;
    if (this.polygons.size > 0) this.polygons.clear();
  }

  polygon({ address, space, bias, shadow }: Brush, outline: Outline): void {
    this.add(MOST_VERTICES.corner * outline.count);
    if (shadow) return;
    this.highestBias = Math.max(this.highestBias, bias);
    this.polygons.add(address + 2 ** 32 * space.id);
    // At worst, each polygon lies on the one before.
    if (this.highestBias + this.polygons.size - 1 > MOST_BIAS) this.doubt();
  }

  line(): void {
    this.add(MOST_VERTICES.line);
  }

  dot(): void {
    this.add(MOST_VERTICES.dot);
  }

  indexed(_brush: Brush, kind: IndexedKind, list: InstructionRef, code: DataView, at: number): void {
    this.add(MOST_VERTICES.dot * readIndices(kind, list, code, at, this.indices));
  }

  shape(brush: Brush, settings: CanvasSettings, shape: Shape, code: DataView, at: number): void {
    const key = `${brush.address} ${brush.space.metresPerUnit} ${settings.density}`;
    const [before, known] = [this.vertices, this.shapes.get(key)];
    if (known === undefined) shape(this.canvasOf(brush, settings), code, at);
    else this.add(known);
    this.shapes.set(key, this.vertices - before);
  }

  strip(brush: Brush, settings: CanvasSettings, segment: StripSegment): void {
    drawStrip(this.canvasOf(brush, settings), segment);
  }

  moved(): void {}

  private canvasOf({ space }: Brush, { surface, line, density }: CanvasSettings): Canvas {
    return {
      metresPerUnit: space.metresPerUnit,
      surfaceColour: surface,
      lineColour: line,
      density,
      textureArmed: false,
      face: ({ corners }) => this.add(MOST_VERTICES.corner * corners.length),
      line: () => this.line(),
      dot: () => this.dot(),
      unsupported: () => this.doubt(),
    };
  }

  private add(vertices: number): void {
    this.vertices += vertices;
    if (this.vertices > SAFE_VERTICES) this.doubt();
  }

  private doubt(): void {
    if (this.object) this.doubtful.add(this.object.offset);
  }
}
