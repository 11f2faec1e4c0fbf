// Making elements and dialogs. A pack's text only ever goes into text nodes and properties.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => children.filter((it) => it instanceof Node || typeof it === "string");

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElement> & Record<string, unknown> | string} [properties] or just its classes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...present(children));
  return element;
}

/** Replaces what an element holds. The focus stays on the control of the same name. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const nameOf = (/** @type {Element} */ it) => it.getAttribute("name") ?? it.ariaLabel ?? it.textContent;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  const same = focused && [...element.querySelectorAll(focused.tagName)].find((it) => nameOf(it) === nameOf(focused));
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/** @param {Child} label @param {() => unknown} act @param {Partial<HTMLButtonElement>} [more] */
export const button = (label, act, more = {}) => h("button", { type: "button", onclick: () => attempt(act), ...more }, label);

/** @param {string} label @param {Child[]} controls */
export const field = (label, ...controls) => h("label", "field", h("span", {}, label), ...controls);

/** @param {string | null | undefined} src */
export const icon = (src) => (src ? h("img", { src, alt: "", className: "icon" }) : null);

/** @param {(string | [string, string])[]} options each a value, or that and its label @param {Partial<HTMLSelectElement>} [more] @returns {HTMLSelectElement} */
export function select(options, more = {}) {
  const each = options.map((it) => (typeof it === "string" ? new Option(it, it) : new Option(it[1], it[0])));
  const list = h("select", {}, ...each);
  Object.assign(list, more);
  return list;
}

/** @param {number} value @param {number} min @param {number} max */
export const numberBox = (value, min, max) => h("input", { type: "number", value: String(value), min: String(min), max: String(max), required: true });

/** @param {string} label @param {(text: string) => unknown} act */
export function searchBox(label, act) {
  const box = h("input", { type: "search", placeholder: label, ariaLabel: label, oninput: () => attempt(() => act(box.value.trim())) });
  return box;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A message as a sentence, with what it has between backticks as code. @param {string} message */
export function worded(message) {
  const sentence = (message[0].toUpperCase() + message.slice(1)).replace(/(?<![.?!])$/, ".");
  return h("span", {}, ...sentence.split("`").map((part, nth) => (nth % 2 === 1 ? h("code", {}, part) : part)));
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

const toasts = h("div", { className: "toasts", role: "status" });

/** @param {string} text */
export function toast(text, isBad = false) {
  const note = h("p", isBad ? "bad" : "", text);
  fill(toasts, note);
  document.body.append(toasts);
  setTimeout(() => note.remove(), isBad ? 9000 : 3500);
}

/** Does something, and says so if it fails. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    toast(causeOf(error), true);
  }
}

/**
 * A form over the page. It stays, with all that was typed, until `submit` succeeds or it is cancelled.
 * @param {string} title @param {Child[]} body
 * @param {{ ok?: string, cancel?: string, submit?: () => unknown, className?: string }} [options] `submit` gives false to stay
 * @returns {Promise<boolean>} whether it was submitted
 */
export function dialog(title, body, { ok = "OK", cancel = "Cancel", submit, className = "" } = {}) {
  const [problem, go] = [h("p", { className: "bad", role: "alert" }), h("button", "primary", ok)];
  const box = h("dialog", { className, ariaLabel: title });
  // The browser tells of the closing only with its next frame, and a key pressed before then would go astray.
  const close = (/** @type {string} */ answer) => {
    box.close(answer);
    box.dispatchEvent(new Event("close"));
  };
  const form = box.appendChild(h("form", {}, h("h2", {}, title), ...body, problem, h("div", "actions", button(cancel, () => close("")), go)));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaDisabled) return;
    [go.ariaDisabled, problem.textContent] = ["true", ""];
    try {
      if ((await submit?.()) !== false) close("ok");
    } catch (error) {
      problem.textContent = causeOf(error);
    }
    go.ariaDisabled = null;
  };
  form.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue === "ok");
    };
  });
}

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Runs some work one at a time. Calls that come meanwhile are served by one more run. @param {() => Promise<void>} work */
export function oneAtATime(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  return () => {
    next ??= running.then(() => {
      next = null;
      return work();
    });
    running = next.catch(() => {});
    return next;
  };
}

/** @type {Record<string, Tile | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes a list one stop for Tab, within which the arrows move. @template {HTMLElement} T @param {T} list */
export function roving(list) {
  const items = () => [...list.querySelectorAll("button")];
  const settle = (/** @type {Element | null | undefined} */ stop) => items().forEach((it) => (it.tabIndex = it === stop ? 0 : -1));
  const isOn = (/** @type {Element} */ it) => it.ariaPressed === "true" || it.ariaSelected === "true";
  new MutationObserver(() => settle(items().find((it) => it === document.activeElement) ?? items().find(isOn) ?? items()[0])).observe(list, { childList: true });
  list.addEventListener("focusin", () => settle(document.activeElement));
  list.addEventListener("keydown", (event) => {
    const [way, all] = [ARROWS[event.key], items()];
    const place = all.findIndex((it) => it === document.activeElement);
    if (!way || place < 0) return;
    event.preventDefault();
    const [from, onward] = [all[place].getBoundingClientRect(), way[0] + way[1] > 0 ? all.slice(place + 1) : all.slice(0, place).reverse()];
    const isInLine = (/** @type {DOMRect} */ box) => box.left < from.right && box.right > from.left;
    ((way[1] && onward.find((it) => isInLine(it.getBoundingClientRect()))) || onward[0])?.focus();
  });
  return list;
}
