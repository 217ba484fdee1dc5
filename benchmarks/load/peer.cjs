// Paper Soccer on boardgame.io, set up for speed: in memory, no undo stack, and a small state.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const WIDTH = 8;
const HEIGHT = 10;
const STEPS = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

const offCentre = (x) => Math.abs(x - WIDTH / 2);
const dot = (x, y) => (y + 1) * (WIDTH + 1) + x;
const isBorder = (x, y) => x === 0 || x === WIDTH || ((y === 0 || y === HEIGHT) && offCentre(x) >= 1);

function isPlayable(x, y, direction) {
  const [dx, dy] = STEPS[direction];
  const [midX, midY] = [x + dx / 2, y + dy / 2];
  const onField = midX > 0 && midX < WIDTH && midY > 0 && midY < HEIGHT;
  return onField || (offCentre(midX) < 1 && midY > -1 && midY < HEIGHT + 1);
}

// A letter for each half of a dot's eight directions. A string costs immer and JSON the least.
const A = 65;
function used(drawn, at) {
  return drawn.charCodeAt(2 * at) - A + 16 * (drawn.charCodeAt(2 * at + 1) - A);
}
function withUsed(drawn, at, direction) {
  const bits = used(drawn, at) | (1 << direction);
  const letters = String.fromCharCode(A + (bits & 15), A + (bits >> 4));
  return drawn.slice(0, 2 * at) + letters + drawn.slice(2 * at + 2);
}
function isFree(drawn, x, y, direction) {
  return isPlayable(x, y, direction) && !(used(drawn, dot(x, y)) & (1 << direction));
}

function step({ G, playerID, events }, direction) {
  const { x, y, drawn } = G;
  if (!STEPS[direction] || !isFree(drawn, x, y, direction)) return INVALID_MOVE;
  const [toX, toY] = [x + STEPS[direction][0], y + STEPS[direction][1]];
  const bounces = isBorder(toX, toY) || used(drawn, dot(toX, toY)) !== 0;
  const after = withUsed(withUsed(drawn, dot(x, y), direction), dot(toX, toY), (direction + 4) % 8);
  Object.assign(G, { x: toX, y: toY, drawn: after });
  if (toY < 0 || toY > HEIGHT) events.endGame({ winner: toY < 0 ? 1 : 0 });
  else if (!STEPS.some((_, way) => isFree(after, toX, toY, way))) {
    events.endGame({ winner: 1 - Number(playerID) });
  } else if (!bounces) events.endTurn();
}

const game = {
  name: "bounce",
  disableUndo: true,
  setup: () => ({ x: WIDTH / 2, y: HEIGHT / 2, drawn: "AA".repeat(dot(WIDTH, HEIGHT + 1) + 1) }),
  moves: { step },
};

// `run` would listen on every interface.
const server = Server({ games: [game], origins: [] });
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => {
  console.log(`The peer is at http://127.0.0.1:${appServer.address().port}`);
});
