// Writes a game tree as a record, which docs/notation.md describes. Only the API reads records.

/**
 * @import {Game} from "../data/api.js"
 * @import {Node, Tree} from "./tree.js"
 */

const LINE_WIDTH = 80;

/**
 * @param {Tree} tree
 * @param {Game} game
 */
export function writeRecord(tree, game) {
  const { root, result } = tree;
  const renewed = ["fen", "setup", "result", "plycount", "merelsrules"];
  const tags = tree.tags.filter(({ name }) => !renewed.includes(name.toLowerCase()));
  const limit = tree.limit ?? game.draw_after;
  const unlimited = game.rules.replace(/ --draw-after \d+/, "");
  tags.push({ name: "MerelsRules", value: unlimited + (limit ? ` --draw-after ${limit}` : "") });
  tags.push({ name: "Result", value: result });
  if (root.position !== game.start) tags.push({ name: "FEN", value: root.position });
  const head = tags.map(({ name, value }) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const moves = root.children.length > 0 ? lineWords(root.children[0]) : [];
  return `${head.join("")}\n${wrapped([...commentWords(root.comment), ...moves, result])}\n`;
}

/**
 * A comment stays on one line, where nothing in it can be taken for a tag or the next game. Braces
 * cannot hold a "}", so such a comment runs from a semicolon to the end of the line.
 * @param {string} comment
 */
function commentWords(comment) {
  const text = comment.trim().replace(/\s+/g, " ");
  if (!text) return [];
  return [/[{}]/.test(text) ? `; ${text}\n` : `{${text}}`];
}

/**
 * @param {Node} first
 * @returns {string[]} what must not be parted by a line break
 */
function lineWords(first) {
  const words = commentWords(first.commentBefore);
  let interrupted = true;
  for (const node of [first, ...first.continuation]) {
    words.push((node.mover === 0 || interrupted ? node.name : node.move) + node.marks);
    const asides = commentWords(node.comment);
    for (const variation of node.variations) {
      const inner = lineWords(variation);
      inner[0] = `(${inner[0]}`;
      inner[inner.length - 1] += ")";
      asides.push(...inner);
    }
    words.push(...asides);
    interrupted = asides.length > 0;
  }
  return words;
}

/** @param {string[]} words */
function wrapped(words) {
  let text = "";
  for (const word of words) {
    const column = text.length - 1 - text.lastIndexOf("\n");
    const space = column + 1 + word.length > LINE_WIDTH ? "\n" : " ";
    text += (column === 0 ? "" : space) + word;
  }
  return text;
}
