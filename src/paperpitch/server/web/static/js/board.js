/**
 * What a game's board is to the table page. This file holds types alone.
 *
 * A board is `board.js` and `board.css` in the game's `static` folder. The script exports a
 * `CreateBoard` called `createBoard`. It knows no rules: it draws views, and offers the moves that
 * they list.
 */

/** @typedef {0 | 1} Seat */

/**
 * A position to show.
 * @template View
 * @typedef {object} Scene
 * @property {View} view The state's `view(viewer)`.
 * @property {Seat | null} viewer Whose view it is; null for a spectator.
 * @property {Seat} bottom The seat whose goal is at the bottom of the screen.
 * @property {Seat | null} seat The seat for which the board may move now. It is null on the other
 *   side's turn, for a spectator, in the history, after the end, and while a move is pending.
 * @property {string | null} pending The viewer's move that is sent and not yet acknowledged. Show
 *   as much of it as can be known, at once. If it is refused, a scene without it follows.
 * @property {string} decision Stays the same for as long as the viewer faces the same choice, so
 *   a half-made move can outlive a `show` (the other side's secret order arriving, a refusal).
 * @property {boolean} over The game has ended, perhaps by a resignation, which no view tells.
 */

/**
 * @typedef {object} PlayedMove
 * @property {Seat} seat
 * @property {string} text
 * @property {any} [animation] The state's `animation(move)`. Of two secret moves, the one that
 *   came last has it.
 */

/**
 * What one event made public: a move, or both secret moves at once.
 * @template View
 * @typedef {object} Step
 * @property {PlayedMove[]} moves
 * @property {Scene<View>} before What the board is showing, with any `pending` move of this step.
 * @property {Scene<View>} after Has the same `bottom` as `before`.
 * @property {boolean} replay The step is being shown again, from the history.
 */

/**
 * Something drawn over the position: a move from it, or a ring around a place.
 * @typedef {object} Mark
 * @property {"good" | "bad" | "other"} kind
 * @property {string} [move]
 * @property {Seat} [seat] Whose move it is; by default the mover's.
 * @property {any} [animation] The state's `animation(move)`, from which to draw a flick's way.
 * @property {any} [view] That seat's own, which alone says where its secret moves end.
 * @property {number} [share] How often a sound player makes this secret choice.
 * @property {[number, number]} [at] The place, as the view gives the ball's.
 */

/** @typedef {{ok: true} | {ok: false, reason: string}} Answer The reason is translated. */

/**
 * What the page does for a board.
 * @typedef {object} Host
 * @property {Record<string, number | string | boolean>} options
 * @property {[string, string]} sides Each seat's name, translated.
 * @property {(move: string) => Promise<Answer>} play Moves for `scene.seat`. The page calls `show`
 *   at once with `pending` set, resends until it is answered, and itself tells of a refusal.
 * @property {(text: string, refusal?: boolean) => void} say Sets the line under "Your turn": what
 *   just happened, or what to do next. Two short lines fit. It is cleared before each step and each
 *   jump in history. `refusal` marks the answer to a tap or key that did nothing, which a page
 *   shows even where it has a line of its own.
 * @property {(question: string, yes: string) => Promise<boolean>} confirm Asks in a dialog.
 * @property {() => void} replay Shows the latest step again.
 */

/**
 * @template View
 * @typedef {object} Board
 * @property {(scene: Scene<View>) => void} show Draws any scene at once, whatever came before.
 * @property {(step: Step<View>, signal: AbortSignal) => Promise<void>} animate Plays a step. The
 *   page waits for it before the next step, the score or the result, and then calls `show`. Once
 *   `signal` aborts, it must draw no more. A step may be skipped: in a hidden tab, say.
 * @property {(marks: Mark[]) => void} mark Draws these, and no others, over the scene last shown.
 * @property {(move: PlayedMove, across?: boolean) => string} [describe] A few words for the move
 *   list. With `across`, the mover sits opposite the viewer.
 */

/**
 * `root` is empty, positioned, a CSS size container (`100cqw` by `100cqh`), and lies on the wooden
 * desk. It measures at least 360 by 570 pixels on a 360 by 740 phone, and holds the board's own
 * controls too. The page uses the keys `,` `.` Home and End, and leaves the rest to the board.
 * @template View
 * @typedef {(root: HTMLElement, host: Host) => Board<View>} CreateBoard
 */

export {};
