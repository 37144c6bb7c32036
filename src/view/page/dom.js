// Small helpers that make elements. A program's text only ever goes into the page as text.
"use strict";
/* exported htmlElement, svgElement, button, region, fillIn, reveal */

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
 * @param {string} className
 * @param {string} text
 * @param {() => void} onClick
 * @param {string} [title]
 */
function button(className, text, onClick, title) {
  const element = htmlElement("button", className, text);
  if (title) element.title = title;
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A box that scrolls. The keyboard can reach it, and a screen reader can name it.
 * @param {string} className
 * @param {string} label
 * @param {Node[]} children
 */
function region(className, label, ...children) {
  const element = htmlElement("div", className, ...children);
  element.tabIndex = 0;
  element.setAttribute("role", "region");
  element.setAttribute("aria-label", label);
  return element;
}

/**
 * Puts values in place of the names in braces: "line {line}" becomes "line 7".
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
function fillIn(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Scrolls a box just far enough to show an element. Nothing around the box scrolls.
 * @param {Element} box
 * @param {Element | null | undefined} element
 * @param {boolean} withRoom whether some of what is around the element must show too
 */
function reveal(box, element, withRoom = true) {
  if (!element) return;
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const room = withRoom ? Math.min(outer.height / 5, 60) : 0;
  if (inner.top < outer.top + room) box.scrollTop -= outer.top + room - inner.top;
  else if (inner.bottom > outer.bottom - room) box.scrollTop += inner.bottom - outer.bottom + room;
}
