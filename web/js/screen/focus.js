// A paint can remove or hide the button that was just pressed. The focus would then fall back to the top of the page.

import { state } from "../base/state.js";

/** @param {Element} each */
const isShown = (each) => each.getClientRects().length > 0;

/**
 * Paint. If that removes the focused element, move the focus to the nearest enclosing part of the page that is still on
 * show: to its main button, or else its first. A dialog looks after its own focus.
 * @param {() => void} paint
 */
export function keepingFocus(paint) {
  const focused = document.activeElement;
  const around = [];
  for (let part = focused?.parentElement; part; part = part.parentElement) around.push(part);
  paint();
  if (!focused || focused === document.body || state.dialogs.length) return;
  if (![focused, document.body].includes(document.activeElement ?? focused) || isShown(focused)) return;
  for (const part of around) {
    const buttons = [...part.querySelectorAll("button")].filter((button) => !button.disabled && isShown(button));
    const heir = buttons.find((button) => button.classList.contains("primary")) ?? buttons[0];
    if (heir) return heir.focus({ preventScroll: true });
  }
}
