/**
 * Passes on the pointer, touches and keys. Keys go to a hidden text box, since only that is given
 * accents, pasted text and a tablet's keyboard. In a frame, the keys, the wheel and touches belong to
 * the page around it until the user has clicked here.
 */
class PageInput {
  pasted = '';
  #page;
  #canvas;
  #box = document.getElementById('keyboard');
  #buttons = 0;

  constructor(page) {
    this.#page = page;
    this.#canvas = page.screen.canvas;
    this.#listenToPointer();
    this.#listenToKeys();
    if (!page.isFramed) return this.takeFocus();
    const noteFocus = () => document.body.classList.toggle('waiting', !this.#isInUse());
    for (const type of ['focus', 'blur']) addEventListener(type, noteFocus, true);
    noteFocus();
  }

  takeFocus() {
    this.#box.focus({preventScroll: true});
  }

  #isInUse() {
    return !this.#page.isFramed || document.hasFocus();
  }

  #placeOf(event) {
    return [event.offsetX * this.#canvas.width / this.#canvas.clientWidth,
            event.offsetY * this.#canvas.height / this.#canvas.clientHeight];
  }

  #listenToPointer() {
    const {send} = this.#page;
    const phases = {pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 2};
    for (const [type, phase] of Object.entries(phases)) {
      this.#canvas.addEventListener(type, (event) => {
        if (type === 'pointerdown') this.#canvas.setPointerCapture(event.pointerId);
        // A touch that is only scrolling the page around this one is cancelled, and never lifted.
        if (event.pointerType === 'touch' && !this.#isInUse()) return type === 'pointerup' && this.takeFocus();
        if (type !== 'pointermove') this.takeFocus();
        if (event.pointerType === 'touch')
          return send('touched', phase, event.pointerId, ...this.#placeOf(event));
        send('moved', ...this.#placeOf(event));
        // A second button brings no event of its own, only a change in these bits.
        for (const button of [0, 1, 2]) {
          if ((event.buttons ^ this.#buttons) & (1 << button))
            send('clicked', button, (event.buttons >> button) & 1, event.shiftKey);
        }
        this.#buttons = event.buttons;
      });
    }
    this.#canvas.addEventListener('pointerleave', (event) => {
      if (event.pointerType !== 'touch') send('left');
    });
    this.#canvas.addEventListener('wheel', (event) => {
      if (!this.#isInUse()) return document.getElementById('invitation').animate({opacity: [1, 1, 0]}, 1800);
      event.preventDefault();
      // A touchpad's pinch comes as a wheel with Ctrl, in much smaller amounts.
      const pinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
      const notch = [pinch ? 14 : 100, 3, 1][event.deltaMode];
      send('moved', ...this.#placeOf(event));
      send('scrolled', -event.deltaX / notch, -event.deltaY / notch);
    }, {passive: false});
    // The first would take the focus from the text box.
    for (const type of ['mousedown', 'contextmenu'])
      this.#canvas.addEventListener(type, (event) => event.preventDefault());
  }

  /** Reloading, tabs, the address bar and the browser's own tools stay the browser's. */
  static #isForBrowser(event, control) {
    if (/^F\d+$/.test(event.key)) return control || !['F1', 'F5'].includes(event.key);
    if (event.altKey && event.key.length > 1) return true;
    if (!control) return false;
    return /^([rltwn1-9]|tab|pageup|pagedown)$/i.test(event.key) ||
           (event.shiftKey && /^[ijk]$/i.test(event.key));
  }

  #listenToKeys() {
    const {send} = this.#page;
    addEventListener('keydown', (event) => {
      // AltGr is Ctrl and Alt, and is for typing.
      const control = (event.ctrlKey || event.metaKey) && !event.altKey;
      if (event.isComposing || PageInput.#isForBrowser(event, control) || this.#page.clipboard.isShowing) return;
      // Tab leads out of a frame, unless text is being typed. Esc ends that.
      if (this.#page.isFramed && event.key === 'Tab' && this.#box.inputMode === 'none') return;
      if (/^(Shift|Control|Alt|Meta)$/.test(event.key)) return;
      this.takeFocus();
      const isV = /^v$/i.test(event.key) || (event.code === 'KeyV' && event.key > '\u036f');
      if ((control && isV) || (event.shiftKey && event.key === 'Insert')) return;  // A paste follows.
      const types = !control && ([...event.key].length === 1 || /^(Dead|Unidentified|Process)$/.test(event.key));
      if (!types) event.preventDefault();
      send('pressed', event.key, event.code, event.shiftKey, control, event.repeat);
    });
    const takeText = (event) => {
      if (event.isComposing || this.#box.value === '') return;
      send('typed', this.#box.value);
      this.#box.value = '';
    };
    this.#box.addEventListener('input', takeText);
    this.#box.addEventListener('compositionend', takeText);
    this.#box.addEventListener('paste', (event) => {
      event.preventDefault();
      this.pasted = event.clipboardData.getData('text/plain');
      send('pressed', 'v', 'KeyV', false, true, false);
    });
  }

  setTextState(pointing, typing) {
    this.#canvas.style.cursor = pointing ? 'text' : '';
    const mode = typing ? 'text' : 'none';
    if (this.#box.inputMode === mode) return;
    this.#box.inputMode = mode;
    if (!this.#isInUse() || this.#page.clipboard.isShowing) return;
    this.#box.blur();  // A tablet looks at the mode only when the focus arrives.
    this.takeFocus();
  }
}
