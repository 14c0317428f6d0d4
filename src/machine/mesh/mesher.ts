import { LIMITS } from "../../base/limits.js";
import { WordBuffer } from "../../drawlist/buffer.js";
import type { DrawList } from "../../drawlist/draw-list.js";
import { BIAS_SHIFT, Style, Vertex } from "../../drawlist/layout.js";
import { METRES_PER_DEGREE_NORTH, metresPerDegreeEast, RADIANS_PER_DEGREE, wrapDegrees } from "../../geo/position.js";
import { applyRow, identity, scaleAxes, setRotation } from "../../math/matrix.js";
import type { Vec3 } from "../../math/vector.js";
import { Fault } from "../vm/fault.js";
import type { SceneObject } from "../vm/scene-object.js";
import type { Brush } from "./brush.js";
import type { Outline } from "./outline.js";
import { Grounded, Piece, PieceFlag } from "./pieces.js";

/** How near the ground, in metres, geometry must lie for each grade of Grounded. */
const ON_GROUND = 0.05;
const NEAR_GROUND = 0.3;
/** A ground layer whose author gave it an altitude a little off the seed's is still a ground layer. */
const LAYER_ABOVE_GROUND = 10;
/** A face is steep if it leans by more than 5 degrees. */
const LEAST_LEVEL_COSINE = Math.cos(5 * RADIANS_PER_DEGREE);
/** A kerb or a pallet is no ground, however low. A thin rim round an apron is less than this share of its area. */
const MOST_STEEP_SHARE = 0.02;

/** Turns primitives into vertices and pieces. Those of one instruction lie between a `begin` and an `end`. */
export class Mesher {
  private brush!: Brush;
  /** The vertices of this run's new pieces, which go into the draw list as one block. */
  private readonly fresh = new WordBuffer();
  private firstFreshPiece = 0;
  private object!: SceneObject;
  /** The first piece of the current instruction, and the piece being filled; -1 for none. */
  private head = -1;
  private piece = -1;
  /** Takes design units to metres from the object's pose or, in a space that moves, from that space's origin. */
  private readonly toObject = identity();
  /** The box of the primitive being measured: least x, y, z, then greatest. */
  private readonly box = new Float64Array(6);
  /** The area of its faces, and of those among them that are steep or overhang. */
  private area = 0;
  private steepArea = 0;

  constructor(private readonly list: DrawList) {}

  startRun(object: SceneObject): void {
    this.object = object;
    this.firstFreshPiece = object.pieces.count;
    this.fresh.length = 0;
  }

  /** Moves the run's new vertices into the draw list. */
  endRun(): void {
    const { object, fresh } = this;
    const count = fresh.length / Vertex.words;
    if (count === 0) return;
    const { vertices } = this.list;
    const first = vertices.allocate(count);
    vertices.ints.set(fresh.ints.subarray(0, fresh.length), first * Vertex.words);
    vertices.touch(first * Vertex.words, first * Vertex.words + fresh.length);
    object.pieces.vertexBlocks.push(first, count);
    const { ints } = object.pieces;
    for (let i = this.firstFreshPiece; i < object.pieces.count; i++) ints[i * Piece.words + Piece.firstVertex] += first;
  }

  begin(brush: Brush): void {
    const { space } = brush;
    const { pose } = this.object;
    this.brush = brush;
    this.head = this.piece = -1;
    const { toObject } = this;
    if (space.moving) {
      setRotation(toObject, 0, 0, 0);
      scaleAxes(toObject, space.metresPerUnit);
    } else {
      for (let i = 0; i < 12; i++) toObject[i] = space.matrix[i];
      if (space.lon !== pose.lon) toObject[3] += wrapDegrees(space.lon - pose.lon) * metresPerDegreeEast(pose.lat);
      toObject[7] += space.height;
      toObject[11] += (space.lat - pose.lat) * METRES_PER_DEGREE_NORTH;
    }
    if (space.index !== 0) return;
    space.index = this.list.transforms.allocate(1);
    space.publish(this.list.transforms);
  }

  /** Returns the first piece of the instruction, which is an empty one if it drew nothing. */
  end(): number {
    return this.head < 0 ? this.object.pieces.add() : this.head;
  }

  polygon(outline: Outline): void {
    const { points, normals, uvs, triangles, winding, facing, bothSides, count } = outline;
    outline.triangulate();
    this.clearBox();
    for (let i = 0; i < 3 * count; i += 3) this.include(points[i], points[i + 1], points[i + 2]);
    // In these left-handed axes, the cross product of a front face's edges points away from the viewer.
    const reversed = winding[0] * facing[0] + winding[1] * facing[1] + winding[2] * facing[2] > 0;
    const side = reversed ? 1 : -1;
    this.includeFace(side * winding[0], side * winding[1], side * winding[2], bothSides);
    const first = this.open(0);
    let at = this.addVertices(count, 0);
    const { ints, floats } = this.fresh;
    for (let i = 0; i < count; i++, at += Vertex.words) {
      for (let axis = 0; axis < 3; axis++) {
        floats[at + Vertex.position + axis] = points[3 * i + axis];
        floats[at + Vertex.normal + axis] = outline.hasNormals ? normals[3 * i + axis] : facing[axis];
      }
      floats[at + Vertex.uv] = outline.hasUvs ? uvs[2 * i] : 0;
      floats[at + Vertex.uv + 1] = outline.hasUvs ? uvs[2 * i + 1] : 0;
      if (outline.hasColours) ints[at + Vertex.colour] = outline.colours[i];
    }
    for (let i = 0; i < outline.triangleIndices; i += 3) {
      const a = first + triangles[i];
      const b = first + triangles[i + 1];
      const c = first + triangles[i + 2];
      if (bothSides || !reversed) this.triangle(a, b, c);
      if (bothSides || reversed) this.triangle(a, c, b);
    }
    if (this.brush.flags & PieceFlag.polygon) this.setPlane(outline, side);
  }

  line(ax: number, ay: number, az: number, bx: number, by: number, bz: number): void {
    this.clearBox();
    this.include(ax, ay, az);
    this.include(bx, by, bz);
    const { box } = this;
    if (box[4] - box[1] > Math.max(box[3] - box[0], box[5] - box[2])) this.area = this.steepArea = 1;
    const first = this.open(PieceFlag.light);
    for (let corner = 0; corner < 4; corner++) {
      const floats = corner < 2 ? [ax, ay, az, bx, by, bz, 0, 0] : [bx, by, bz, ax, ay, az, 0, 0];
      this.wholeVertex(floats, Style.line | (corner << Style.cornerShift));
    }
    this.quad(first);
  }

  dot(x: number, y: number, z: number, facing: Vec3 | undefined, diameter: number, tangent: number): void {
    this.clearBox();
    this.include(x, y, z);
    const first = this.open(PieceFlag.light | PieceFlag.dots);
    const floats = [x, y, z, facing?.[0] ?? 0, facing?.[1] ?? 0, facing?.[2] ?? 0, diameter, tangent];
    for (let corner = 0; corner < 4; corner++) this.wholeVertex(floats, Style.dot | (corner << Style.cornerShift));
    this.quad(first);
  }

  // An indexed mesh calls clearBox, include for each point, includeFace for each triangle if it may be ground, and
  // open. Then it adds its vertices and triangles.

  clearBox(): void {
    const { box } = this;
    box[0] = box[1] = box[2] = Number.POSITIVE_INFINITY;
    box[3] = box[4] = box[5] = Number.NEGATIVE_INFINITY;
    this.area = this.steepArea = 0;
  }

  include(x: number, y: number, z: number): void {
    const { box, toObject } = this;
    for (let axis = 0; axis < 3; axis++) {
      const metres = applyRow(toObject, axis, x, y, z);
      if (metres < box[axis]) box[axis] = metres;
      if (metres > box[axis + 3]) box[axis + 3] = metres;
    }
  }

  /** Takes a face's outward normal in design units, whose length stands for its area. Its box is measured first. */
  includeFace(x: number, y: number, z: number, bothSides = false): void {
    const m = this.toObject;
    const area = Math.sqrt(x * x + y * y + z * z);
    const up = (m[4] * x + m[5] * y + m[6] * z) / Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
    this.area += area;
    // Nobody can get under a face that is near the ground, so which way that one looks does not count.
    const mayLookDown = bothSides || this.box[1] < NEAR_GROUND;
    if ((mayLookDown ? Math.abs(up) : up) < LEAST_LEVEL_COSINE * area) this.steepArea += area;
  }

  /** Whether what has been measured so far could be painted with the ground. */
  get mayBeGround(): boolean {
    return this.grounded() !== Grounded.no;
  }

  /** Starts a piece for the measured primitive, or carries on the last if it is alike. Returns its first index. */
  open(kind: number): number {
    const { brush, box } = this;
    const { pieces } = this.object;
    const grounded = kind & PieceFlag.dots ? Grounded.no : this.grounded();
    const translucent = brush.rgba >>> 24 < 255 ? PieceFlag.translucent : 0;
    const flags = kind | brush.flags | translucent | (grounded << PieceFlag.groundedShift);
    let at = this.piece;
    if (at < 0 || pieces.ints[at + Piece.flags] !== flags || pieces.ints[at + Piece.material] !== brush.material) {
      if (at >= 0) pieces.ints[at + Piece.flags] |= PieceFlag.more;
      at = this.piece = pieces.add();
      if (this.head < 0) this.head = at;
      const { ints } = pieces;
      ints[at + Piece.flags] = flags;
      ints[at + Piece.material] = brush.material;
      ints[at + Piece.space] = brush.space.id;
      ints[at + Piece.address] = brush.address;
      ints[at + Piece.firstVertex] = this.fresh.length / Vertex.words;
      ints[at + Piece.firstIndex] = pieces.indexCount;
      ints[at + Piece.askedBias] = ints[at + Piece.bias] = brush.bias;
      for (let i = 0; i < 6; i++) pieces.floats[at + Piece.least + i] = box[i];
    }
    const { floats } = pieces;
    for (let axis = 0; axis < 3; axis++) {
      floats[at + Piece.least + axis] = Math.min(floats[at + Piece.least + axis], box[axis]);
      floats[at + Piece.greatest + axis] = Math.max(floats[at + Piece.greatest + axis], box[axis + 3]);
    }
    return pieces.ints[at + Piece.vertexCount];
  }

  /** Adds a vertex from its eight floats: position, normal, u and v. */
  wholeVertex(values: ArrayLike<number>, style = 0): void {
    const at = this.addVertices(1, style);
    for (let i = 0; i < Vertex.colour; i++) this.fresh.floats[at + i] = values[i];
  }

  /** Adds vertices, with all but their floats filled in, and returns the word at which the first starts. */
  private addVertices(count: number, style: number): number {
    const { fresh, brush, object } = this;
    object.pieces.vertexCount += count;
    if (object.pieces.vertexCount > LIMITS.verticesPerObject) {
      throw new Fault("object-too-large", `the object passes the limit of ${LIMITS.verticesPerObject} vertices`, true);
    }
    if (this.list.vertices.used + fresh.length / Vertex.words > LIMITS.verticesAtOnce) {
      const message = `the object is left out, since the scene passes the limit of ${LIMITS.verticesAtOnce} vertices`;
      throw new Fault("scene-too-large", message, true);
    }
    const start = fresh.length;
    fresh.reserve(start + count * Vertex.words);
    fresh.length += count * Vertex.words;
    const { ints } = fresh;
    for (let at = start; at < fresh.length; at += Vertex.words) {
      ints[at + Vertex.colour] = brush.rgba;
      ints[at + Vertex.transform] = brush.space.index;
      ints[at + Vertex.material] = brush.material | (brush.bias << BIAS_SHIFT);
      ints[at + Vertex.style] = brush.style | style;
    }
    object.pieces.ints[this.piece + Piece.vertexCount] += count;
    return start;
  }

  triangle(a: number, b: number, c: number): void {
    const { pieces } = this.object;
    if (pieces.indexCount > 6 * LIMITS.verticesPerObject) {
      throw new Fault(
        "object-too-large",
        `the object passes the limit of ${2 * LIMITS.verticesPerObject} triangles`,
        true,
      );
    }
    pieces.addTriangle(a, b, c);
    pieces.ints[this.piece + Piece.indexCount] += 3;
  }

  private quad(first: number): void {
    this.triangle(first, first + 1, first + 2);
    this.triangle(first, first + 2, first + 3);
  }

  private grounded(): number {
    const { box } = this;
    const { space } = this.brush;
    if (this.brush.ground) return Grounded.always;
    if (space.moving || space.isSprite || this.object.isAircraft) return Grounded.no;
    if (this.steepArea > MOST_STEEP_SHARE * this.area) return Grounded.no;
    const offGround = Math.max(-box[1], box[4]);
    if (offGround < ON_GROUND) return Grounded.always;
    if (offGround < NEAR_GROUND) return Grounded.unlessSorted;
    const offOrigin = Math.max(space.height - box[1], box[4] - space.height);
    if (offOrigin >= NEAR_GROUND || space.height > LAYER_ABOVE_GROUND) return Grounded.no;
    return space.height < 0 ? Grounded.unlessSorted : Grounded.inCategory;
  }

  private setPlane({ points, winding }: Outline, side: number): void {
    const { floats } = this.object.pieces;
    const at = this.piece;
    const m = this.toObject;
    const scale = side / Math.sqrt(m[0] * m[0] + m[4] * m[4] + m[8] * m[8]);
    let distance = 0;
    for (let axis = 0; axis < 3; axis++) {
      const normal = scale * (applyRow(m, axis, winding[0], winding[1], winding[2]) - m[4 * axis + 3]);
      floats[at + Piece.normal + axis] = normal;
      distance += normal * applyRow(m, axis, points[0], points[1], points[2]);
    }
    floats[at + Piece.distance] = distance;
  }
}
