// Drawing in tile units, round the origin.
export type Pen = CanvasRenderingContext2D;

export interface Ink {
  fill?: string;
  stroke?: string;
  width?: number;
}

const TURN = 2 * Math.PI;
const UP = -Math.PI / 2;

function shape(pen: Pen, { fill, stroke, width = 0.09 }: Ink, trace: () => void): void {
  pen.beginPath();
  trace();
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (stroke) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.stroke();
  }
}

export function disc(pen: Pen, radius: number, ink: Ink): void {
  shape(pen, ink, () => pen.arc(0, 0, radius, 0, TURN));
}

/** The share of a ring that starts at the top and runs clockwise. */
export function arc(pen: Pen, radius: number, share: number, ink: Ink): void {
  if (share > 0) shape(pen, ink, () => pen.arc(0, 0, radius, UP, UP + TURN * share));
}

export function slab(pen: Pen, width: number, height: number, corner: number, ink: Ink): void {
  shape(pen, ink, () => pen.roundRect(-width / 2, -height / 2, width, height, corner));
}

/** A regular polygon with a corner at the top. */
export function polygon(pen: Pen, sides: number, radius: number, ink: Ink): void {
  shape(pen, ink, () => {
    for (let corner = 0; corner < sides; corner++) {
      const angle = UP + (TURN * corner) / sides;
      pen.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
    }
    pen.closePath();
  });
}

export function segment(pen: Pen, from: { x: number; y: number }, to: { x: number; y: number }, ink: Ink): void {
  shape(pen, ink, () => {
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  });
}

export function caption(pen: Pen, text: string, height: number, colour: string): void {
  // Browsers enforce a least font size, so the text is set large and scaled down.
  const points = 20;
  pen.save();
  pen.scale(height / points, height / points);
  pen.font = `700 ${points}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, 0, 1.5);
  pen.restore();
}
