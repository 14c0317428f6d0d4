// Sorts an object's pieces into parts, each of which is placed as a whole.
import { Orientation, Vertex } from "../../drawlist/layout.js";
import { OPCODES } from "../../format/code/opcodes.js";
import { compassDegrees, eastMetres, northMetres, RADIANS_PER_DEGREE } from "../../geo/position.js";
import type { CodeUnit, DrawnPiece, ObjectRun, PieceSpace } from "../../machine/index.js";
import type { Matrix } from "../../math/matrix.js";
import type { Pose } from "../scene.js";

export interface Part {
  pose: Pose;
  /** The frame of its first piece. */
  frame: PieceSpace;
  libraryId: string | undefined;
  /** Only a part that lies on the ground has this: its category, or a Queue. */
  queue: number | undefined;
  /** The top of a kerb is painted like the ground, but lies on its walls, this many metres up. Otherwise it is 0. */
  lidMetres: number;
  pieces: DrawnPiece[];
}

/** A ground layer higher than this is on a roof or a deck. */
const DECK_METRES = 10;
/** A piece that reaches further than this from its object is taken to be damaged. */
const FURTHEST_METRES = 1e7;

/** Whether the piece is a stretch of road, river or taxiway. */
export function isStrip({ opcode }: DrawnPiece): boolean {
  return OPCODES[opcode]?.draws === "strip";
}

/** Whether the piece belongs to a runway that the object's own code draws on the ground. */
export function isRunway({ opcode, libraryId, space }: DrawnPiece): boolean {
  return OPCODES[opcode]?.draws === "runway" && !libraryId && space.height === 0;
}

function isSound(
  { floats }: ObjectRun<CodeUnit>,
  { space, least, greatest, firstWord, vertexCount }: DrawnPiece,
): boolean {
  // A piece's box leaves out any corner that is not a number, so the corners are checked one by one.
  for (let at = firstWord; at < firstWord + vertexCount * Vertex.words; at += Vertex.words) {
    if (!Number.isFinite(floats[at] + floats[at + 1] + floats[at + 2])) return false;
  }
  let reach = 0;
  for (let axis = 0; axis < 3; axis++) reach += Math.abs(least[axis]) + Math.abs(greatest[axis]);
  return reach < 6 * FURTHEST_METRES && Math.abs(space.lat) < 90;
}

/** A road has a line down its middle, to keep it in sight from afar. A mesh has no use for it. */
function isMiddleOfStrip(piece: DrawnPiece, next: DrawnPiece | undefined): boolean {
  return piece.kind === "lines" && isStrip(piece) && next?.kind === "surface" && next.address === piece.address;
}

function centimetres(metres: number): number {
  return Math.round(100 * metres);
}

/** The heights, in centimetres, up to which the faces that are not level reach. */
function wallTops(pieces: readonly DrawnPiece[]): Set<number> {
  const rises = ({ least, greatest }: DrawnPiece): boolean => centimetres(least[1]) < centimetres(greatest[1]);
  const walls = pieces.filter((piece) => piece.kind === "surface" && !piece.painted && rises(piece));
  return new Set(walls.map(({ greatest }) => centimetres(greatest[1])));
}

function poseOf({ lat, lon, height, matrix, isSprite }: PieceSpace, onGround: boolean): Pose {
  const heading = isSprite ? 0 : compassDegrees(Math.atan2(matrix[2], matrix[10]) / RADIANS_PER_DEGREE) || 0;
  return { lat, lon, height: onGround ? 0 : height, heading };
}

/**
 * A part is what is drawn from one reference point by the object's own code, or by one library object. Sprites and
 * each category of ground are parts of their own. `damaged` says that some pieces have no sensible place.
 */
export function partsOf(
  object: ObjectRun<CodeUnit>,
  pieces: readonly DrawnPiece[],
): { parts: Part[]; damaged: boolean } {
  const parts = new Map<string, Part>();
  let damaged = false;
  let part: Part | undefined;
  let lastSpace: PieceSpace | undefined;
  let tops: Set<number> | undefined;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    if (!isSound(object, piece)) {
      damaged = true;
      continue;
    }
    if (isMiddleOfStrip(piece, pieces[i + 1])) continue;
    const { space, libraryId } = piece;
    const queue = piece.painted && space.height < DECK_METRES ? piece.queue : undefined;
    const raised = queue === undefined || OPCODES[piece.opcode]?.draws === "runway" ? 0 : centimetres(piece.least[1]);
    if (raised > 0) tops ??= wallTops(pieces);
    const lidMetres = raised > 0 && tops?.has(raised) ? raised / 100 : 0;
    if (
      !part ||
      space !== lastSpace ||
      part.queue !== queue ||
      part.libraryId !== libraryId ||
      part.lidMetres !== lidMetres
    ) {
      const key = `${space.lat} ${space.lon} ${space.height} ${space.orientation} ${libraryId} ${queue} ${lidMetres}`;
      part = parts.get(key) ?? {
        pose: poseOf(space, queue !== undefined),
        frame: space,
        libraryId,
        queue,
        lidMetres,
        pieces: [],
      };
      parts.set(key, part);
      lastSpace = space;
    }
    part.pieces.push(piece);
  }
  return { parts: [...parts.values()], damaged };
}

/** Rounds away the last bits, which vary with the heading, so that turned copies of a mesh come out equal. */
function rounded(value: number): number {
  return Math.abs(value) < 1e-9 ? 0 : Math.fround(value);
}

/** Sets `to` so that it takes a frame's units to the metres of a mesh at `pose`. A sprite may be given a `spin`. */
export function setMeshMatrix(to: Matrix, frame: PieceSpace, pose: Pose, spinDegrees = 0): void {
  const { matrix } = frame;
  const sine = Math.sin((pose.heading + spinDegrees) * RADIANS_PER_DEGREE);
  const cosine = Math.cos((pose.heading + spinDegrees) * RADIANS_PER_DEGREE);
  for (let column = 0; column < 4; column++) {
    to[column] = rounded(cosine * matrix[column] - sine * matrix[8 + column]);
    to[4 + column] = rounded(matrix[4 + column]);
    to[8 + column] = rounded(-sine * matrix[column] - cosine * matrix[8 + column]);
  }
  // A pose with a heading is at its frames' own origin, so this offset needs no turning.
  to[3] += eastMetres(pose, frame);
  to[7] += frame.height - pose.height;
  to[11] -= northMetres(pose, frame);
  if (frame.orientation !== Orientation.meridians) return;
  for (let column = 0; column < 3; column++) to[column] *= Math.cos(pose.lat * RADIANS_PER_DEGREE);
}
