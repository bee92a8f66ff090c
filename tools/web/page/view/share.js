// The ways in which a game leaves the page: as a link, a position, a record or a picture.

import { writeLink } from "../model/link.js";
import { readFen } from "../model/position.js";
import { h, render } from "./dom.js";
import { drawing } from "./drawing.js";
import { Layout } from "./layout.js";
import { button, field, row } from "./widgets.js";

/** @import {Analysis} from "../modes/analysis.js" */

const PICTURE_PIXELS = 1000;

/**
 * The content of the dialog.
 * @param {Analysis} analysis
 */
export function shareForm(analysis) {
  const { text, tree, node } = analysis;
  const named = tree.tag("White") || tree.tag("Black");
  const name = named ? tree.players.join(" - ").replace(/[^\p{L}\p{N} -]/gu, "_") : "game";
  return [
    copyable("Link", "input", new URL(writeLink(analysis.wholeLink), location.href).href),
    copyable("Position", "input", node.position),
    copyable("Record", "textarea", text),
    row(
      button("Save the game", () => download(`${name}.pgn`, new Blob([text])), { main: true }),
      button("Diagram as PNG", async () => download("diagram.png", await picture(analysis))),
      button("Diagram as SVG", () => download("diagram.svg", diagram(analysis))),
    ),
  ];
}

/**
 * @param {string} label
 * @param {string} tag
 * @param {string} value
 */
function copyable(label, tag, value) {
  const id = `share-${label.toLowerCase()}`;
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) => {
    /** @type {HTMLInputElement} */ (document.getElementById(id)).select();
    // The newer Clipboard API needs https, which a phone that reaches `merels serve` does not have.
    if (document.execCommand("copy")) currentTarget.dataset.done = "";
  };
  const properties = { type: "button", "aria-label": `Copy the ${label.toLowerCase()}`, onclick };
  const control = h(tag, { id, readonly: true, value });
  return h("div.copyable", {}, field(label, control), h("button.button", properties, "Copy"));
}

/** @param {Analysis} analysis */
function diagram({ node, flipped, context }) {
  const scene = { position: readFen(node.position), lastMove: node.move, mills: node.mills };
  const svg = drawing(scene, new Layout(context.game, flipped));
  const size = { width: PICTURE_PIXELS, height: PICTURE_PIXELS, "aria-hidden": undefined };
  Object.assign(svg.properties, size);
  const holder = document.createElement("div");
  render(holder, [svg], () => {});
  const text = new XMLSerializer().serializeToString(holder.children[0]);
  return new Blob([text], { type: "image/svg+xml" });
}

/** @param {Analysis} analysis */
async function picture(analysis) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(diagram(analysis)) });
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_PIXELS, PICTURE_PIXELS);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const link = { download: name, href: URL.createObjectURL(content) };
  Object.assign(document.createElement("a"), link).click();
}
