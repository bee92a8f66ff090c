// Where the points of a game's board lie in its picture.

/** @import {Game} from "../data/api.js" */

/** Neighbouring files and ranks are a step apart, and the margin holds their names. */
export const [STEP, MARGIN] = [100, 70];

/** The picture spans only the files and ranks that the board has, so a small board is enlarged. */
export class Layout {
  #flipped;

  /**
   * @param {Game} game
   * @param {boolean} flipped
   */
  constructor({ points, links }, flipped) {
    this.#flipped = flipped;
    this.links = links;
    /** Top to bottom and left to right, which is the order in which a screen reader meets them. */
    this.points = points.toSorted((a, b) => b[1].localeCompare(a[1]) || a.localeCompare(b));
    this.files = [...new Set(points.map((point) => point[0]))].sort();
    this.ranks = [...new Set(this.points.map((point) => point[1]))];
    /** The picture's width and height. */
    this.size = 2 * MARGIN + STEP * (this.files.length - 1);
  }

  /**
   * @param {string} point
   * @returns {[number, number]} from the top left
   */
  at = (point) => {
    const steps = [this.files.indexOf(point[0]), this.ranks.indexOf(point[1])];
    const lengths = steps.map((step) => MARGIN + STEP * step);
    const [x, y] = lengths.map((length) => (this.#flipped ? this.size - length : length));
    return [x, y];
  };
}
