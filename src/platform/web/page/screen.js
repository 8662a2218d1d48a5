/** The canvas, which has one pixel for each of the display's, and the cover that is over it. */
class PageScreen {
  canvas = document.getElementById('screen');
  ratio = 1;
  #size = [1, 1];
  #full = false;

  constructor(page) {
    const measure = (exact) => {
      this.ratio = devicePixelRatio;
      const rough = [this.canvas.clientWidth * this.ratio, this.canvas.clientHeight * this.ratio];
      // Only the browser knows which way it rounded, but it does not know of an emulated display.
      const agrees = exact && Math.abs(exact.inlineSize - rough[0]) <= this.ratio + 1;
      this.#size = (agrees ? [exact.inlineSize, exact.blockSize] : rough)
        .map((pixels) => Math.max(1, Math.round(pixels)));
      page.ask('redraw');
    };
    const observer = new ResizeObserver(([entry]) => measure(entry.devicePixelContentBoxSize?.[0]));
    const observe = () => {
      observer.disconnect();
      observer.observe(this.canvas);
      // Moving to a monitor of another density changes no size that the observer sees.
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', observe, {once: true});
    };
    observe();
    measure();
    this.fit();

    document.addEventListener('fullscreenchange', () => {
      if (this.#full && !document.fullscreenElement) page.ask('leave_full_screen');
    });
    this.canvas.addEventListener('webglcontextlost', () => page.stop(
      'The browser has taken the graphics card away from this page. Reload it to carry on.'));
  }

  /** Resizing blanks the canvas, so it is done just before a turn, which draws it again. */
  fit() {
    const [width, height] = this.#size;
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  setFull(full) {
    if (full === this.#full) return;
    this.#full = full;
    // Where full screen is refused, as in some course sites' frames, presenting fills the page.
    if (full) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  reveal() {
    document.getElementById('cover').hidden = true;
  }

  static cover(message) {
    document.getElementById('message').textContent = message;
    document.getElementById('progress').hidden = true;
    document.getElementById('cover').hidden = false;
  }
}
