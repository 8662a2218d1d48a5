/**
 * What outlasts the page. Named texts go in the browser's storage, which every tab shares. What this
 * tab or frame is showing goes in the tab's own, so that a reload brings it back.
 */
class PageMemory {
  static #prefix = 'sweeplab /configuration/';
  /** Whether some work is in no storage. The program keeps this up to date. */
  atRisk = false;
  #page;
  #tabKey;

  constructor(page) {
    this.#page = page;
    // Several frames of one course page share a tab, so each is known by the link that it opened.
    this.#tabKey = `sweeplab tab ${location.pathname} ${PageMemory.#digest(page.address.firstLink)}`;
    PageMemory.#attempt(() => this.#migrateDrafts());
    const keepWork = () => page.askAtOnce('keep_work');
    addEventListener('beforeunload', (event) => {
      keepWork();
      if (this.atRisk) event.preventDefault();
    });
    // A phone gives no warning but this before it closes a tab.
    document.addEventListener('visibilitychange', () => document.hidden && keepWork());
    addEventListener('pagehide', keepWork);
  }

  /** Storage may be blocked or full, and then even naming it throws. */
  static #attempt(action) {
    try {
      return action() ?? true;
    } catch {
      return false;
    }
  }

  static #digest(text) {
    let hash = 0;
    for (let i = 0; i < text.length; ++i) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
    return `${text.length}-${hash.toString(16)}`;
  }

  names() {
    const keys = PageMemory.#attempt(() => Object.keys(localStorage)) || [];
    return keys.filter((key) => key.startsWith(PageMemory.#prefix)).map((key) => key.slice(PageMemory.#prefix.length));
  }

  read(name) {
    return PageMemory.#attempt(() => localStorage.getItem(PageMemory.#prefix + name) ?? '') || '';
  }

  write(name, text) {
    return PageMemory.#attempt(() => localStorage.setItem(PageMemory.#prefix + name, text));
  }

  remove(name) {
    PageMemory.#attempt(() => localStorage.removeItem(PageMemory.#prefix + name));
  }

  rememberTab(text) {
    PageMemory.#attempt(() => sessionStorage.removeItem(this.#tabKey));  // The new one may not fit.
    PageMemory.#attempt(() => sessionStorage.setItem(this.#tabKey, text));
  }

  recallTab() {
    return (this.#page.address.isReturning && PageMemory.#attempt(() => sessionStorage.getItem(this.#tabKey) ?? '')) || '';
  }

  /**
   * The first format kept one draft for each page, and one for each tab, as {source, link}. Another
   * page on this site may still be of that release, so its draft is copied once, and left in place.
   */
  #migrateDrafts() {
    const oldPrefix = 'sweeplab draft ';
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage).filter((one) => one.startsWith(oldPrefix))) {
        const {source, link} = PageMemory.#attempt(() => JSON.parse(storage.getItem(key)));
        if (typeof link !== 'string') continue;
        const path = key.slice(oldPrefix.length);
        const draft = JSON.stringify({link, page: new URL(path, location.href).href, time: Date.now() / 1000});
        const digest = PageMemory.#digest(link);
        const mark = `sweeplab migrated ${digest}`;
        if (/&unsaved(&|$)/.test(link) && !localStorage.getItem(mark)) {
          if (!this.write(`draft-${digest}.json`, draft)) continue;
          localStorage.setItem(mark, 'yes');
        }
        if (path !== location.pathname) continue;
        if (storage === sessionStorage && source === this.#page.address.firstLink) this.rememberTab(draft);
        storage.removeItem(key);
      }
    }
  }
}
