// Reading and changing a form's draft by path.

/** @import { Edit, Json, Path } from "../types" */

/**
 * The value at a path. Inherited properties do not count, since a path can hold a fighter's name, such as
 * "constructor".
 * @param {unknown} data
 * @param {Path} path
 * @returns {unknown}
 */
export function valueAt(data, path) {
  return path.reduce(
    (inner, part) => (inner && Object.hasOwn(inner, part) ? /** @type {Json} */ (inner)[part] : undefined),
    data,
  );
}

/**
 * @param {unknown} data
 * @param {Path} path
 * @param {unknown} value null removes what is there
 * @returns {unknown}
 */
function withValue(data, [part, ...rest], value) {
  if (part === undefined) return value;
  const inner = withValue(valueAt(data, [part]), rest, value);
  if (typeof part === "number") {
    const items = Array.isArray(data) ? data : [];
    return [...items.slice(0, part), ...(inner === null ? [] : [inner]), ...items.slice(part + 1)];
  }
  const merged = Object.entries({ .../** @type {Json} */ (data), [part]: inner });
  return Object.fromEntries(merged.filter(([, item]) => item !== null));
}

/**
 * @param {Json} draft
 * @param {Edit[]} edits
 */
export function edited(draft, edits) {
  return edits.reduce((data, [path, value]) => /** @type {Json} */ (withValue(data, path, value)), draft);
}
