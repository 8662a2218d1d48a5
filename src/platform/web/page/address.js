/**
 * The link in the address bar. Once the user has touched the page, that link no longer says what is
 * on show, and following it again would be no change for the browser to report. So it then moves
 * from the address into the history's own state, where Back and Forward still find it.
 */
class PageAddress {
  /** The link that this tab or frame first opened, or the page's own scene, or nothing. */
  firstLink;
  /** Whether the user expects what was on show before, and not what the link says. */
  isReturning;
  /** The scene that was posted here, which the picker leads back to. */
  home;

  constructor(page) {
    const reloaded = performance.getEntriesByType('navigation')[0]?.type !== 'navigate';
    // A frame is loaded afresh whenever the page around it is reloaded.
    this.isReturning = reloaded || page.isFramed;
    this.firstLink = history.state?.firstLink ?? (location.hash || page.ownScene);
    this.home = page.isFramed ? this.firstLink : page.ownScene;
    addEventListener('hashchange', () => {
      if (!location.hash) return;
      page.ask('open', location.hash);
      this.clear();
    });
    addEventListener('popstate', ({state}) => {
      if (!location.hash && state?.link) page.ask('open', state.link);
    });
    for (const type of ['pointerdown', 'keydown', 'drop']) addEventListener(type, () => this.clear(), true);
  }

  /** The link of this entry in the history. */
  get link() {
    return location.hash || history.state?.link || '';
  }

  clear() {
    if (!location.hash) return;
    try {
      history.replaceState({firstLink: this.firstLink, link: location.hash}, '', location.href.split('#')[0]);
    } catch {
      // Some sandboxed frames may not change their address, which nobody can see there anyway.
    }
  }
}
