// Describes elements, and changes the page to match a description. Elements that stay keep their
// focus and their scroll position. Text only ever becomes text nodes, so it cannot become markup.

/**
 * @typedef {Record<string, any>} Properties attributes, handlers such as `onclick`, and:
 *   `key`, whose change replaces the element; `value` and `checked`
 * @typedef {{tag: string, properties: Properties, children: Child[]}} Description
 * @typedef {Description | string | number | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<globalThis.Node, Description>} */
const described = new WeakMap();

/**
 * A child that is false or absent still holds its place, so that those after it stay as they are.
 * @param {string} selector a tag and its classes, such as "button.main.wide"
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 * @returns {Description}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, ...[properties.class].flat()].filter(Boolean).join(" ");
  return { tag, properties: { ...properties, class: all || undefined }, children: children.flat() };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @param {() => void} afterEvent called after each handler, except for the press that precedes a click
 */
export function render(parent, children, afterEvent) {
  const nodes = [...parent.childNodes];
  children.forEach((child, i) => {
    const node = fits(nodes[i], child) ? nodes[i] : create(parent, child);
    if (child && typeof child === "object") {
      update(/** @type {HTMLElement} */ (node), child, afterEvent);
    } else {
      const text = child || child === 0 ? `${child}` : "";
      if (node.nodeValue !== text) node.nodeValue = text;
    }
    if (!nodes[i]) parent.append(node);
    else if (node !== nodes[i]) nodes[i].replaceWith(node);
  });
  for (const node of nodes.slice(children.length)) node.remove();
}

/**
 * @param {ChildNode | undefined} node
 * @param {Child} child
 */
function fits(node, child) {
  if (!child || typeof child !== "object") return node instanceof Text;
  const old = node && described.get(node);
  return old?.tag === child.tag && old.properties.key === child.properties.key;
}

/**
 * @param {Element} parent
 * @param {Child} child
 */
function create(parent, child) {
  if (!child || typeof child !== "object") return new Text();
  return document.createElementNS(child.tag === "svg" ? SVG : parent.namespaceURI, child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 * @param {() => void} afterEvent
 */
function update(element, description, afterEvent) {
  const before = described.get(element);
  described.set(element, description);
  render(element, description.children, afterEvent); // A select needs its options before its value.
  const [old, { properties }] = [before?.properties ?? {}, description];
  for (const name in old) if (!(name in properties)) set(element, name, undefined, afterEvent);
  for (const name in properties) {
    // The user may have changed a field since it was last described.
    const current = name === "value" || name === "checked" ? Reflect.get(element, name) : old[name];
    if (properties[name] !== current) set(element, name, properties[name], afterEvent);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {() => void} afterEvent
 */
function set(element, name, value, afterEvent) {
  if (name.startsWith("on")) {
    /** @param {Event} event */
    const handler = (event) => {
      value(event);
      if (event.type !== "pointerdown" && event.type !== "mousedown") afterEvent();
    };
    Reflect.set(element, name, value ? handler : null);
  } else if (name === "value" || name === "checked") {
    Reflect.set(element, name, value);
  } else if (name === "style") {
    element.style.cssText = value ?? ""; // The page's security policy forbids the attribute.
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else if (name !== "key") {
    element.setAttribute(name, value);
  }
}
