// Small helpers that make elements. A program's text only ever goes into the page as text.
"use strict";
/* exported htmlElement, svgElement, button, region, fillIn, reveal, download */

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
 * Scrolls a box just far enough to show the first element, and each later one that fits in with those before it.
 * Nothing around the box scrolls.
 * @param {Element} box
 * @param {(Element | null | undefined)[]} elements
 * @param {number} covered the height at the top of the box that something may cover
 */
function reveal(box, elements, covered = 0) {
  const outer = box.getBoundingClientRect();
  const [first, ...others] = elements.flatMap((element) => element?.getBoundingClientRect() ?? []);
  const height = box.clientHeight - covered;

  if (!first) return;
  let { top, bottom } = first;
  for (const other of others) {
    if (Math.max(bottom, other.bottom) - Math.min(top, other.top) > height) continue;
    [top, bottom] = [Math.min(top, other.top), Math.max(bottom, other.bottom)];
  }

  // If there is room, some of what is around them shows too.
  const room = Math.max(0, Math.min(height / 5, 60, (height - bottom + top) / 2));
  const above = outer.top + box.clientTop + covered + room - top;
  const below = bottom + room - (outer.top + box.clientTop + box.clientHeight);
  if (above > 1) box.scrollTop -= above;
  else if (below > 1) box.scrollTop += Math.min(below, -above);
}

/**
 * @param {string} name
 * @param {BlobPart} contents a text is written in UTF-8
 */
function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));

  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
