// The dialogs. At most one is open, and the session says which.

import { h } from "./dom.js";
import { keysOf } from "./keyboard.js";
import { openingsForm } from "./openings.js";
import { termsForm } from "./play.js";
import { shareForm } from "./share.js";
import { button, field, legend, menu, row, typed } from "./widgets.js";

/** @import {Session} from "../modes/session.js" */

/** @param {Session} session */
export function dialog(session) {
  if (!session.dialog) return h("dialog");
  const close = () => session.showDialog("");
  const { title, content } = {
    open: { title: "Open a game or a position", content: openForm },
    share: { title: "Share and save", content: () => shareForm(session.analysis) },
    terms: { title: session.playFrom ? "Play from here" : "New game", content: termsForm },
    openings: { title: "An opening tree from here", content: openingsForm },
    help: { title: "Help", content: help },
  }[session.dialog];
  const heading = h("h2", { id: "dialog-title" }, title);
  return h(
    "dialog",
    { "aria-labelledby": "dialog-title", oncancel: close },
    h("div.head", {}, heading, button("Close", close, { icon: "close", bare: true })),
    h("div.content", { key: session.dialog }, content(session)),
  );
}

/** @param {Session} session */
function openForm(session) {
  const { draft, loadError, loading } = session;
  const { points } = session.context.game;
  const format = draft.format || undefined;
  const failure = loading && session.context.lookups.failure;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const [file] = target.files ?? [];
    if (file) session.load({ text: file, format });
    target.value = ""; // The same file can then be chosen again.
  };
  const area = h("textarea", {
    value: draft.text,
    autofocus: true,
    spellcheck: "false",
    placeholder: `1. ${points[1]} ${points[3]} 2. ${points[5]} ${points[7]}`,
    "aria-invalid": loadError !== "",
    "aria-describedby": "load-error",
    oninput: typed((text) => (draft.text = text)),
  });
  const formats = { "": "Told from the text", playok: "PlayOK", openspiel: "OpenSpiel" };
  return [
    field("Paste a record, a list of moves or a position", area),
    h("p.error", { id: "load-error", role: "alert" }, loadError || failure?.message),
    row(
      button(loading ? "Loading…" : "Load", () => session.load({ text: draft.text, format }), {
        main: true,
      }),
      h("label.button", {}, "Choose a file", h("input.spoken", { type: "file", onchange })),
    ),
    menu("Format", Object.entries(formats), draft.format, (name) => (draft.format = name)),
  ];
}

/** @param {Session} session */
function help({ context: { game } }) {
  const takes = game.capture === "may" ? "may take" : "takes";
  const keys = keysOf(game).flatMap(([key, use]) => [
    h("dt", {}, h("kbd", {}, key)),
    h("dd", {}, use),
  ]);
  return [
    h(
      "p",
      {},
      "Tap a point to place a stone. Drag a stone, or tap it and then where it goes. Three in a " +
        `line are a mill, which ${takes} a stone. A side loses with two stones, or with no move.`,
    ),
    legend("wins", "draws", "loses"),
    h(
      "p",
      {},
      "These signs say what a move leads to if both sides then play perfectly. A number counts " +
        "plies, which are the moves of both sides.",
    ),
    h("dl.keys", {}, keys),
  ];
}
