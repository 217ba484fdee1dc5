/** Where things on the board fall on the screen. */

/** @import {Seat} from "/static/js/board.js" */
/** @import {Picture, Space} from "./view.js" */

/**
 * Across and along the board in spaces, from its near left corner.
 * @typedef {{across: number, along: number, size: number}} Stand
 */

// `toy.svg` is drawn with the same numbers, by drawing/cards/toy.py.
export const BOX = "-180 -412 360 434";
export const COLUMNS = 6;
export const ROWS = 10;
const SPACE_WIDTH = 47;
const SPACE_LENGTH = 46;
const RECESSION = 0.022;

/** The near bench, then the far one. */
export const BENCHES = [
  { across: -0.62, along: 3.3, size: 0.9 },
  { across: -0.8, along: 6.6, size: 0.9 },
];

/**
 * @param {number} across
 * @param {number} along
 * @param {number} height
 */
export function projected(across, along, height = 0) {
  const scale = 1 / (1 + RECESSION * along);
  const x = (across - COLUMNS / 2) * SPACE_WIDTH * scale;
  return { x, y: (-along * SPACE_LENGTH - height) * scale, scale };
}

/**
 * An SVG transform that stands a part on the board.
 * @param {Stand} stand
 */
export function placement({ across, along, size }, height = 0) {
  const { x, y, scale } = projected(across, along, height);
  return `translate(${x} ${y}) scale(${scale * size})`;
}

/**
 * A space as it is seen from behind the net of `bottom`.
 * @param {Space} space
 * @param {Seat} bottom
 * @returns {Space}
 */
export function seen([column, row], bottom) {
  return bottom ? [COLUMNS - 1 - column, ROWS - 1 - row] : [column, row];
}

/**
 * @param {Space} space
 * @param {Seat} bottom
 * @returns {Stand}
 */
export function middle(space, bottom) {
  const [column, row] = seen(space, bottom);
  return { across: column + 0.5, along: row + 0.5, size: 1 };
}

/**
 * The points of a polygon that covers a space, less a margin.
 * @param {Space} space
 * @param {Seat} bottom
 */
export function outline(space, bottom, margin = 0) {
  const { across, along } = middle(space, bottom);
  const half = 0.5 - margin;
  return [-half, half]
    .flatMap((ahead) => [-ahead, ahead].map((aside) => projected(across + aside, along + ahead)))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
}

/**
 * @param {Space | null | undefined} one
 * @param {Space | null | undefined} other
 */
export function isSame(one, other) {
  return Boolean(one && other && one[0] === other[0] && one[1] === other[1]);
}

/**
 * Where each player's feet are, by seat and number. Those who share a space stand side by side.
 * @param {Picture} picture
 * @param {Seat} bottom
 * @returns {Stand[][]}
 */
export function playerStands({ players }, bottom) {
  const everyone = players.flat();
  return players.map((team, seat) =>
    team.map((space, player) => {
      if (!space) return BENCHES[seat ^ bottom];
      const crowd = everyone.filter((other) => isSame(other, space)).length;
      const earlier = everyone.slice(0, seat * team.length + player);
      const place = earlier.filter((other) => isSame(other, space)).length;
      const [column, row] = seen(space, bottom);
      return {
        across: column + (place + 0.5) / crowd,
        along: row + 0.2 + 0.15 * (place % 2),
        size: Math.max(1.1 - 0.1 * crowd, 0.7),
      };
    }),
  );
}

/**
 * At its holder's foot, or alone on its space. Before the toss it waits on the halfway line.
 * @param {Picture} picture
 * @param {Seat} bottom
 * @returns {Stand}
 */
export function ballStand(picture, bottom) {
  const { ball, side, holder } = picture;
  if (side !== null && holder !== null) {
    const { across, along } = playerStands(picture, bottom)[side][holder];
    return { across: across + 0.25, along, size: 1 };
  }
  if (!ball) return { across: COLUMNS / 2, along: ROWS / 2, size: 1 };
  const { across, along } = middle(ball, bottom);
  return { across, along: along - 0.15, size: 1.1 };
}
