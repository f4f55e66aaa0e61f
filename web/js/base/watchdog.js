/**
 * Calls back after too long a silence. It counts ticks and not clock time, so time that the phone sleeps does not
 * count.
 */
export class Watchdog {
  #timer = 0;

  /**
   * @param {number} seconds
   * @param {() => void} onSilence
   */
  watch(seconds, onSilence) {
    this.stop();
    let ticks = 0;
    this.#timer = setInterval(() => {
      if (++ticks < seconds) return;
      this.stop();
      onSilence();
    }, 1000);
  }

  stop() {
    clearInterval(this.#timer);
  }
}
