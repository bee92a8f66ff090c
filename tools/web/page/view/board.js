// The board that the user works on: a drawing, with a button over each point.

import { COLOURS, partsOf, pointsOf } from "../model/position.js";
import { h } from "./dom.js";
import { drawing } from "./drawing.js";
import { STEP } from "./layout.js";

/**
 * @import {Position} from "../model/position.js"
 * @import {Scene} from "../modes/board_mode.js"
 * @import {Layout} from "./layout.js"
 * @typedef {{x: number, y: number, moved: boolean}} Drag
 */

// Pixels that a pointer must move before a press counts as a drag, since fingers are not steady.
const DRAG_THRESHOLD = 8;
const MOTION = { duration: 180, easing: "ease-out" };

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/**
 * @param {string} point
 * @param {Scene} scene
 */
function pointLabel(point, { position, selected, targets, takeable, badges }) {
  const colour = position.stones.get(point);
  return [
    point,
    colour === undefined ? "empty" : COLOURS[colour].toLowerCase(),
    point === selected && "selected",
    targets?.has(point) && "can move here",
    takeable?.has(point) && "can be taken",
    badges?.get(point)?.description,
  ]
    .filter(Boolean)
    .join(", ");
}

export class Board {
  /** The one point that Tab reaches, if not the first. The arrow keys reach the others. */
  #tabStop = "";
  /** @type {Drag | undefined} the latest press on a stone that can move */
  #drag;
  /** Where a drag has just put a stone, which therefore needs no animation. */
  #droppedOn = "";
  /** @type {Position | undefined} */
  #shown;

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   * @param {(point: string) => void} tap
   */
  view(scene, layout, tap) {
    const share = (/** @type {number} */ length) => `${(100 * length) / layout.size}%`;
    const points = layout.points.map((point) => {
      const [x, y] = layout.at(point).map(share);
      const movable = scene.movable?.has(point);
      return h("button.point", {
        type: "button",
        class: movable && "movable",
        style: `left: ${x}; top: ${y}; width: ${share(STEP - 1)}`,
        tabindex: point === (this.#tabStop || layout.points[0]) ? 0 : -1,
        "data-point": point,
        "aria-label": pointLabel(point, scene),
        onclick: (/** @type {MouseEvent} */ event) => {
          if (!this.#drag?.moved || event.detail === 0) tap(point);
        },
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, point, layout),
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          this.#drag = undefined;
          if (movable && event.button === 0) this.#press(event, point, scene.selected, layout, tap);
        },
      });
    });
    // A click must not focus a point, or the arrow keys would stop stepping through the game.
    const onmousedown = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      find(":focus")?.blur();
    };
    const properties = { role: "group", "aria-label": "Board", onmousedown };
    return h("div.board", properties, drawing(scene, layout), points);
  }

  /**
   * Follows a press on a stone. A drag comes to two taps: on the stone, and where it is dropped.
   * @param {PointerEvent} press
   * @param {string} point
   * @param {string | undefined} selected
   * @param {Layout} layout
   * @param {(point: string) => void} tap draws the page again too
   */
  #press(press, point, selected, { size }, tap) {
    const drag = { x: press.clientX, y: press.clientY, moved: false };
    this.#drag = drag;
    const stone = find(`[data-stone=${point}]`);
    const scale = size / (find(".board")?.clientWidth ?? size);
    const pressed = new AbortController();
    /** @param {PointerEvent} event */
    const move = ({ clientX, clientY }) => {
      const [x, y] = [clientX - drag.x, clientY - drag.y];
      if (!drag.moved && Math.hypot(x, y) < DRAG_THRESHOLD) return;
      if (!drag.moved && point !== selected) tap(point);
      drag.moved = true;
      stone?.style.setProperty("translate", `${x * scale}px ${y * scale}px`);
    };
    /** @param {PointerEvent} event */
    const release = ({ type, clientX, clientY }) => {
      pressed.abort();
      stone?.style.removeProperty("translate");
      const target = document.elementFromPoint(clientX, clientY)?.getAttribute("data-point");
      if (type !== "pointerup" || !drag.moved || !target || target === point) return;
      this.#droppedOn = target;
      tap(target);
    };
    addEventListener("pointermove", move, { signal: pressed.signal });
    addEventListener("pointerup", release, { signal: pressed.signal });
    addEventListener("pointercancel", release, { signal: pressed.signal });
  }

  /**
   * An arrow key moves the focus to the nearest point in its direction.
   * @param {KeyboardEvent} event
   * @param {string} point
   * @param {Layout} layout
   */
  #key(event, point, { points, size, at }) {
    if (!DIRECTIONS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [[x, y], [right, down]] = [at(point), DIRECTIONS[event.key]];
    for (let distance = STEP; distance < size; distance += STEP) {
      const place = `${[x + right * distance, y + down * distance]}`;
      const next = points.find((other) => `${at(other)}` === place);
      if (!next) continue;
      this.#tabStop = next;
      return find(`[data-point=${next}]`)?.focus();
    }
  }

  /**
   * Animates the step from the scene that was drawn before, if it is a single move.
   * @param {Scene} scene which has just been drawn
   * @param {Layout} layout
   */
  animate({ position, lastMove = "" }, { at }) {
    const [before, droppedOn] = [this.#shown, this.#droppedOn];
    [this.#shown, this.#droppedOn] = [position, ""];
    if (!before || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const colour of [0, 1]) {
      const left = pointsOf(before, colour).filter((it) => position.stones.get(it) !== colour);
      const come = pointsOf(position, colour).filter((it) => before.stones.get(it) !== colour);
      for (const point of left.filter((it) => partsOf(lastMove).taken.includes(it))) {
        find(`[data-taken=${point}]`)?.animate({ opacity: [1, 0] }, 2 * MOTION.duration);
      }
      if (come.length !== 1 || left.length > 1 || come[0] === droppedOn) continue;
      const [[x, y], [toX, toY]] = [left[0] ?? come[0], come[0]].map(at);
      const slide = { translate: [`${x - toX}px ${y - toY}px`, "0 0"] };
      const drop = { scale: [1.35, 1], opacity: [0.4, 1] };
      find(`[data-stone=${come[0]}]`)?.animate(left.length === 1 ? slide : drop, MOTION);
    }
  }
}
