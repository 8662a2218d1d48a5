/** Copies text for the program. Where the browser refuses, it shows the text, to copy by hand. */
class PageClipboard {
  #page;
  #dialog = document.getElementById('copying');
  #text = this.#dialog.querySelector('textarea');

  constructor(page) {
    this.#page = page;
    this.#dialog.querySelector('button').addEventListener('click', () => this.#dialog.close());
    this.#dialog.addEventListener('close', () => {
      this.#text.value = '';
      page.input.takeFocus();
    });
  }

  get isShowing() {
    return this.#dialog.open;
  }

  async copy(text, news) {
    const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false));
    if (!copied) {
      this.#text.value = text;
      if (!this.isShowing) this.#dialog.showModal();
      this.#text.select();
      // Plain http, and frames in other sites, have only the older way.
      if (!document.execCommand('copy')) return;
      this.#dialog.close();
    }
    if (news) this.#page.ask('news', news);
  }
}
