import { Piece } from "./mesh/pieces.js";
import type { FrameScheduler } from "./schedule/frame-scheduler.js";
import type { SceneObject } from "./vm/scene-object.js";

/** A model's origin is its centre of gravity. This draws it once, with no eye, and returns it lifted onto its wheels. */
export function standOnGround(model: SceneObject, scheduler: FrameScheduler): SceneObject {
  // A scenery model of FS2004 or later has its origin on the ground already, and may have foundations below it.
  if (!model.isAircraft) return model;
  const { inputs } = scheduler;
  const { viewer } = inputs;
  inputs.viewer = undefined;
  scheduler.rehearse(model);
  inputs.viewer = viewer;
  const { floats, count } = model.pieces;
  let lowest = 0;
  for (let i = 0; i < count; i++) lowest = Math.min(lowest, floats[i * Piece.words + Piece.least + 1]);
  model.release(scheduler.list);
  const lifted = model.renewed();
  lifted.pose.height -= lowest;
  return lifted;
}
