// The buttons, choices and cards of which the modes are made.

import { writeLink } from "../model/link.js";
import { COLOURS } from "../model/position.js";
import { OUTCOMES, SIGNS } from "../model/values.js";
import { h } from "./dom.js";

/**
 * @import {Outcome} from "../data/api.js"
 * @import {Link} from "../model/link.js"
 * @import {Child} from "./dom.js"
 * @typedef {{icon?: keyof typeof ICONS, main?: boolean, disabled?: boolean, bare?: boolean,
 *            keys?: string}} ButtonOptions `bare` shows the icon alone
 */

// Outlines on a grid of 24 by 24.
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  add: "M12 5v14M5 12h14",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3M12 19v.1",
  close: "M6 6l12 12M18 6L6 18",
  right: "M5 13l5 5 9-11",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/**
 * A disabled button can still hold the focus, so that stepping to the end does not lose it.
 * @param {string} label
 * @param {() => unknown} action
 * @param {ButtonOptions} options
 */
export function button(label, action, { icon: name, main, disabled, bare, keys } = {}) {
  return h(
    "button.button",
    {
      type: "button",
      class: [main && "main", bare && "bare"],
      title: keys ? `${label} (${keys})` : bare ? label : undefined,
      "aria-label": bare ? label : undefined,
      "aria-disabled": disabled || undefined,
      onclick: disabled ? undefined : action,
    },
    name && icon(name),
    !bare && label,
  );
}

/**
 * The properties of a link that the page follows itself, unless it is wanted in another tab.
 * @param {Link} link
 * @param {() => void} follow
 */
export function linkTo(link, follow) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  return { href: writeLink(link), onclick };
}

/** The options of a choice between White and Black. */
export const COLOUR_OPTIONS = [...COLOURS.entries()];

/**
 * Radio buttons that look like one bar.
 * @template {string | number} Option
 * @param {string} name
 * @param {[Option, string][]} options each with its label
 * @param {Option} chosen
 * @param {(option: Option) => unknown} choose
 */
export function choice(name, options, chosen, choose) {
  const radios = options.map(([option, label]) => {
    const onchange = () => choose(option);
    const radio = h("input", { type: "radio", name, checked: option === chosen, onchange });
    return h("label", {}, radio, h("span", {}, label));
  });
  return h("fieldset.choice", {}, h("legend", {}, name), h("div", {}, radios));
}

/**
 * @param {string} label
 * @param {[string, string][]} options each with its label
 * @param {string} chosen
 * @param {(option: string) => unknown} choose
 */
export function menu(label, options, chosen, choose) {
  const items = options.map(([value, text]) => h("option", { value }, text));
  return field(label, h("select", { value: chosen, onchange: typed(choose) }, items));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(!checked) });
  return h("label.check", {}, box, label);
}

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/**
 * A handler that passes on what a field holds.
 * @param {(text: string) => unknown} use
 * @returns {(event: {target: HTMLInputElement}) => unknown}
 */
export const typed = (use) => (event) => use(event.target.value);

/** @param {(Child | Child[])[]} children */
export const row = (...children) => h("div.row", {}, ...children);

/**
 * @param {string} name its class
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export const card = (name, title, ...children) =>
  h(`section.card.${name}`, { key: name }, h("h2", {}, title), ...children);

/** @param {Outcome} outcome */
export const sign = (outcome, text = SIGNS[outcome]) =>
  h(`span.sign.${outcome}`, { "aria-hidden": true }, text);

/** @param {string[]} texts what the signs of a win, a draw and a loss mean */
export function legend(...texts) {
  const items = OUTCOMES.map((outcome, i) => h("span", {}, sign(outcome), texts[i]));
  return h("p.legend", {}, items);
}

/** @param {string} text a remark in small, pale letters */
export const quiet = (text) => h("p.quiet", {}, text);

/** @param {string} text for screen readers only */
export const spoken = (text) => h("span.spoken", {}, text);
