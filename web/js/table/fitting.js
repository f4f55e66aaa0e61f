// Nobody scrolls a TV, so its text is made as large as lets all of it show.

const STEP = 0.02;
const SMALLEST = 0.3;

/**
 * Lower the box's `--fit` until its content fits. At the smallest, it scrolls after all.
 * @param {HTMLElement} box
 */
export function fitText(box) {
  for (let fit = 1; fit > SMALLEST; fit -= STEP) {
    box.style.setProperty("--fit", String(fit));
    if (box.scrollHeight <= box.clientHeight) return;
  }
  box.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}
