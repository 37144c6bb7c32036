// Small helpers for making and finding elements. Text only ever goes in as text.
"use strict";
/* exported part, htmlElement, svgElement, embedded, reveal */

/**
 * An element that page.html is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function htmlElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The JSON values of one kind that view/page.c has put into the page.
 * @param {"source" | "key" | "run"} kind
 */
function embedded(kind) {
  return JSON.parse(part("#recording").textContent ?? "")[kind === "key" ? kind : `${kind}s`];
}

/**
 * Scrolls a box, and nothing around it, just far enough to show an element with some room to spare.
 * @param {Element} box
 * @param {Element | null | undefined} element
 */
function reveal(box, element) {
  if (!element) return;
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const room = Math.min(outer.height / 5, 60);
  if (inner.top < outer.top + room) box.scrollTop -= outer.top + room - inner.top;
  else if (inner.bottom > outer.bottom - room) box.scrollTop += inner.bottom - outer.bottom + room;
}
