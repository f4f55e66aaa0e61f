/** Notices silence. It counts ticks, not the clock, so the time that a phone spends asleep is not held against anyone. */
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
