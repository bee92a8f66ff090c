// The board that the user works on: a drawing, with a button over each point.

import { COLOURS, POINTS, partsOf, pointsOf } from "../model/position.js";
import { h } from "./dom.js";
import { SIZE, drawing, placeOf } from "./drawing.js";

/**
 * @import {Position} from "../model/position.js"
 * @import {Scene} from "../modes/board_mode.js"
 * @import {Layout} from "./drawing.js"
 * @typedef {{x: number, y: number, moved: boolean}} Drag
 */

// Pixels that a pointer must move before a press counts as a drag, since fingers are not steady.
const DRAG_THRESHOLD = 8;
const MOTION = { duration: 180, easing: "ease-out" };

/** Top to bottom and left to right, which is the order in which a screen reader meets them. */
const READING_ORDER = POINTS.toSorted((a, b) => b[1].localeCompare(a[1]) || a.localeCompare(b));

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
  /** The one point that Tab reaches. The arrow keys reach the others. */
  #tabStop = READING_ORDER[0];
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
    const points = READING_ORDER.map((point) => {
      const [x, y] = placeOf(point, layout.flipped).map((length) => `${(100 * length) / SIZE}%`);
      const movable = scene.movable?.has(point);
      return h("button.point", {
        type: "button",
        class: movable && "movable",
        style: `left: ${x}; top: ${y}`,
        tabindex: point === this.#tabStop ? 0 : -1,
        "data-point": point,
        "aria-label": pointLabel(point, scene),
        onclick: (/** @type {MouseEvent} */ event) => {
          if (!this.#drag?.moved || event.detail === 0) tap(point);
        },
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, point, layout.flipped),
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          this.#drag = undefined;
          if (movable && event.button === 0) this.#press(event, point, scene.selected, tap);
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
   * @param {(point: string) => void} tap draws the page again too
   */
  #press(press, point, selected, tap) {
    const drag = { x: press.clientX, y: press.clientY, moved: false };
    this.#drag = drag;
    const stone = find(`[data-stone=${point}]`);
    const scale = SIZE / (find(".board")?.clientWidth ?? SIZE);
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
   * @param {boolean} flipped
   */
  #key(event, point, flipped) {
    if (!DIRECTIONS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [[x, y], [right, down]] = [placeOf(point, flipped), DIRECTIONS[event.key]];
    for (let distance = 100; distance < SIZE; distance += 100) {
      const place = `${[x + right * distance, y + down * distance]}`;
      const next = POINTS.find((other) => `${placeOf(other, flipped)}` === place);
      if (!next) continue;
      this.#tabStop = next;
      return find(`[data-point=${next}]`)?.focus();
    }
  }

  /**
   * Animates the step from the scene that was drawn before, if it is a single move.
   * @param {Scene} scene which has just been drawn
   * @param {boolean} flipped
   */
  animate({ position, lastMove = "" }, flipped) {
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
      const [[x, y], [toX, toY]] = [left[0] ?? come[0], come[0]].map((it) => placeOf(it, flipped));
      const slide = { translate: [`${x - toX}px ${y - toY}px`, "0 0"] };
      const drop = { scale: [1.35, 1], opacity: [0.4, 1] };
      find(`[data-stone=${come[0]}]`)?.animate(left.length === 1 ? slide : drop, MOTION);
    }
  }
}
