/**
 * What outlasts the page: preferences, and a draft of the scene on show. Each tab's own draft
 * survives a reload. The last draft with unsaved work also waits for the next visit.
 */
class PageMemory {
  #page;
  #draftKey = `sweeplab draft ${location.pathname}`;
  #holdsLastingDraft = false;
  #atRisk = false;

  constructor(page) {
    this.#page = page;
    addEventListener('beforeunload', (event) => {
      if (this.#atRisk) event.preventDefault();
    });
  }

  /** Storage may be blocked or full, and then even naming it throws. */
  static #attempt(action) {
    try {
      return action() ?? true;
    } catch {
      return false;
    }
  }

  /** What the address and the page themselves ask for. */
  #source() {
    return location.hash || this.#page.ownScene;
  }

  /** The link that the page should open with, or an empty one for the opening scene. */
  firstLink() {
    const read = (storage) => PageMemory.#attempt(() => JSON.parse(window[storage].getItem(this.#draftKey)));
    const [own, lasting] = [read('sessionStorage'), read('localStorage')];
    const returning = performance.getEntriesByType('navigation')[0]?.type !== 'navigate';
    // A link that is followed afresh always gives what it says.
    const draft = returning && own.source === this.#source() ? own : location.hash ? {} : lasting;
    if (!String(draft.link).startsWith('#')) return this.#source();
    this.#holdsLastingDraft = draft.link === lasting.link;
    return draft.link;
  }

  keepDraft(link, unsaved) {
    const text = JSON.stringify({source: this.#source(), link});
    PageMemory.#attempt(() => sessionStorage.removeItem(this.#draftKey));  // It may not fit.
    PageMemory.#attempt(() => sessionStorage.setItem(this.#draftKey, text));
    this.#atRisk = unsaved && !PageMemory.#attempt(() => localStorage.setItem(this.#draftKey, text));
    if (!unsaved && this.#holdsLastingDraft) PageMemory.#attempt(() => localStorage.removeItem(this.#draftKey));
    this.#holdsLastingDraft = unsaved;
  }

  markStale() {
    this.#atRisk = true;
  }

  keepConfiguration(path) {
    const text = this.#page.program.FS.readFile(path, {encoding: 'utf8'});
    PageMemory.#attempt(() => localStorage.setItem(`sweeplab ${path}`, text));
  }

  restoreConfiguration() {
    const {FS} = this.#page.program;
    FS.mkdir('/configuration');
    PageMemory.#attempt(() => {
      for (const [key, text] of Object.entries(localStorage))
        if (key.startsWith('sweeplab /configuration/')) FS.writeFile(key.slice('sweeplab '.length), text);
    });
  }
}
