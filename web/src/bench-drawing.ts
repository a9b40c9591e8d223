// Draws a bench's pieces, and hitmask's answers over them.
import { type Box, type Push, type Vec, poseCompose } from 'hitmask';
import { COLOURS, rounded } from './dom.js';
import { contextOf, newCanvas } from './pictures.js';
import { type Meeting, type Piece, handleOf, poseOf } from './pieces.js';
import type { Stage } from './stage.js';

function pen(stage: Stage, colour: string, width: number, dash = 0): CanvasRenderingContext2D {
  const { context, pixel } = stage;
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: width * pixel });
  context.setLineDash(dash ? [dash * pixel, dash * pixel] : []);
  context.beginPath();
  return context;
}

function line(context: CanvasRenderingContext2D, from: Vec, to: Vec): void {
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
}

function dot(stage: Stage, at: Vec, colour: string, radius: number): void {
  const context = pen(stage, colour, 1);
  context.arc(at.x, at.y, radius * stage.pixel, 0, 2 * Math.PI);
  context.fill();
}

function outline(context: CanvasRenderingContext2D, box: Box | null | undefined): void {
  if (box) context.strokeRect(box.x, box.y, box.width, box.height);
}

function label(stage: Stage, text: string, at: Vec, colour: string): void {
  stage.placed({ ...at, scale: stage.pixel }, (context) => {
    Object.assign(context, { font: '700 12px Inter, system-ui, sans-serif', textAlign: 'center' });
    const width = context.measureText(text).width + 12;
    context.fillStyle = `${COLOURS.page}e0`;
    context.beginPath();
    context.roundRect(-width / 2, -32, width, 20, 6);
    context.fill();
    context.fillStyle = colour;
    context.fillText(text, 0, -18);
  });
}

const overlay = contextOf(newCanvas(1, 1));

/** Works in the screen's pixels, so that a large image costs no more than a small one. */
function drawSharedPixels({ context }: Stage, pieces: Piece[], bounds: Box): void {
  const toScreen = context.getTransform();
  const corner = toScreen.transformPoint(bounds);
  const [left, top] = [corner.x, corner.y].map((edge) => Math.max(Math.floor(edge), 0));
  overlay.canvas.width = Math.min(bounds.width * toScreen.a + 2, context.canvas.width);
  overlay.canvas.height = Math.min(bounds.height * toScreen.d + 2, context.canvas.height);
  overlay.fillStyle = COLOURS.hit;
  overlay.fillRect(0, 0, overlay.canvas.width, overlay.canvas.height);
  overlay.globalCompositeOperation = 'destination-in';
  overlay.imageSmoothingEnabled = false;
  for (const piece of pieces) {
    const { a, b, c, d, x, y } = poseCompose(toScreen, poseOf(piece));
    overlay.setTransform(a, b, c, d, x - left, y - top);
    piece.drawSolid(overlay);
  }
  context.resetTransform();
  context.drawImage(overlay.canvas, left, top);
  context.setTransform(toScreen);
}

function drawPush(stage: Stage, piece: Piece, { push, contacts: [tip] }: Push): void {
  const tail = { x: tip.x - push.x, y: tip.y - push.y };
  stage.placed(poseOf({ ...piece, x: piece.x + push.x, y: piece.y + push.y }), (context) => {
    context.globalAlpha = 0.22;
    piece.draw(context);
  });
  for (const [colour, width] of [[COLOURS.page, 7] as const, [COLOURS.text, 3] as const]) {
    line(pen(stage, colour, width), tail, tip);
    stage.placed({ ...tip, angle: Math.atan2(push.y, push.x), scale: stage.pixel }, (context) => {
      Object.assign(context, { lineWidth: width, lineCap: 'round', lineJoin: 'round' });
      context.stroke(new Path2D('M-8 -7L0 0L-8 7'));
    });
  }
}

function drawAnswers(stage: Stage, { a, b, shared, push, gap }: Meeting): void {
  if (shared) {
    drawSharedPixels(stage, [a, b], shared.bounds);
    outline(pen(stage, COLOURS.hit, 1.5), shared.bounds);
  }
  if (push) drawPush(stage, a, push);
  if (gap?.distance) {
    const { onA, onB } = gap;
    line(pen(stage, COLOURS.clear, 2), onA, onB);
    dot(stage, onA, COLOURS.clear, 3.5);
    dot(stage, onB, COLOURS.clear, 3.5);
    const middle = { x: (onA.x + onB.x) / 2, y: (onA.y + onB.y) / 2 };
    label(stage, String(rounded(gap.distance)), middle, COLOURS.clear);
  }
}

export function drawBench(stage: Stage, pieces: Piece[], inHand: Piece, meetings: Meeting[]): void {
  stage.begin();
  for (const { boxes } of meetings) {
    if (boxes)
      pen(stage, `${COLOURS.box}30`, 1).fillRect(boxes.x, boxes.y, boxes.width, boxes.height);
  }
  const handle = handleOf(inHand);
  line(pen(stage, COLOURS.accent, 1.5, 3), inHand, handle);
  for (const piece of pieces) stage.placed(poseOf(piece), piece.draw);
  for (const piece of pieces) {
    outline(pen(stage, `${COLOURS.box}90`, 1, 5), piece.shape.bounds(poseOf(piece)));
  }
  for (const meeting of meetings) outline(pen(stage, COLOURS.box, 1.5), meeting.boxes);
  for (const meeting of meetings) drawAnswers(stage, meeting);
  dot(stage, handle, `${COLOURS.accent}40`, 15);
  dot(stage, handle, COLOURS.accent, 8);
  dot(stage, handle, COLOURS.text, 3);
}
