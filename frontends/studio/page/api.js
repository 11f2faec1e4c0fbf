// Asking the server.

import { dialog, h } from "./dom.js";

/** What was to be changed is no longer as this page saw it. */
export class Overtaken extends Error {
  /** @param {string} message @param {unknown} now */
  constructor(message, now) {
    super(message);
    this.now = now;
  }
}

/** It says "lost" when the server does not answer. */
export const line = new EventTarget();

/** @param {string} path @param {BodyInit} body */
export async function send(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  if (!response || response.status === 403) {
    line.dispatchEvent(new Event("lost"));
    throw new Error("The studio has stopped, so this was not done.");
  }
  if (response.ok) return response;
  const { error, now } = await response.json();
  const sentence = error[0].toUpperCase() + error.slice(1);
  throw response.status === 409 ? new Overtaken(sentence, now) : new Error(sentence);
}

/**
 * @template {keyof Answers} K
 * @param {K} name @param {object} [question]
 * @returns {Promise<Answers[K]>}
 */
export const ask = async (name, question = {}) => (await send(name, JSON.stringify(question))).json();

/**
 * Changes one value. If it has been changed elsewhere, the author chooses between the two.
 * @param {string[]} keys @param {string | null} value as TOML, or none for what is inherited @param {string | null} was
 */
export async function setValue(keys, value, was) {
  try {
    await ask("set", { keys, value, was });
  } catch (error) {
    if (!(error instanceof Overtaken)) throw error;
    const now = typeof error.now === "string" ? error.now : null;
    const body = [h("p", {}, "It is now:"), h("pre", {}, now ?? "(nothing)"), h("p", {}, "You wrote:"), h("pre", {}, value ?? "(nothing)")];
    if (await dialog(error.message, body, { ok: "Use mine", cancel: "Keep theirs" })) await setValue(keys, value, now);
  }
}
