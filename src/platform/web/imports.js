// The functions of page.hpp, for Emscripten's linker. Module.page is made in page.js.
addToLibrary({
  page_schedule_turn: (seconds) => Module['page'].scheduleTurn(seconds),
  page_schedule_jobs: () => Module['page'].scheduleJobs(),
  page_schedule_jobs__deps: ['$unwrapInnerCalls'],

  // Asyncify wraps every export, to learn which was entered first: a fibre resumes from that one. These
  // are entered on each call that might throw, when the program is running already, so they need no
  // wrapper. Only dynCall_vi can also come first, as a fibre starts.
  $unwrapInnerCalls__deps: ['$Asyncify'],
  $unwrapInnerCalls__postset: 'unwrapInnerCalls();',
  $unwrapInnerCalls: () => {
    const wrapAll = Asyncify.instrumentWasmExports;
    Asyncify.instrumentWasmExports = (bare) => {
      const wrapped = wrapAll(bare);
      const inner = Object.entries(bare).filter(([name]) => /^dynCall_|^emscripten_stack_get_current$/.test(name));
      const [enter, carryOn] = [wrapped['dynCall_vi'], bare['dynCall_vi']];
      return {
        ...wrapped,
        ...Object.fromEntries(inner),
        'dynCall_vi': (callee, argument) =>
          (Asyncify.exportCallStack.length > 0 ? carryOn(callee, argument) : enter(callee, argument)),
      };
    };
  },

  page_width: () => Module['page'].screen.canvas.width,
  page_height: () => Module['page'].screen.canvas.height,
  page_pixel_ratio: () => Module['page'].screen.ratio,
  page_show_frame: () => Module['page'].screen.reveal(),
  page_set_title: (title) => { document.title = UTF8ToString(title); },
  page_set_full_screen: (full) => Module['page'].screen.setFull(Boolean(full)),
  page_set_text_state: (pointing, typing) => Module['page'].input.setTextState(pointing, typing),
  page_copy: (text, news) => Module['page'].clipboard.copy(UTF8ToString(text), UTF8ToString(news)),

  page_open_file_picker: () => Module['page'].files.pick(),
  page_download: (path) => Module['page'].files.offer(UTF8ToString(path), Module['FS'].readFile(UTF8ToString(path))),
  page_download_text: (name, text) => Module['page'].files.offer(UTF8ToString(name), UTF8ToString(text)),

  page_store: (name, text) => Module['page'].memory.write(UTF8ToString(name), UTF8ToString(text)),
  page_remove_stored: (name) => Module['page'].memory.remove(UTF8ToString(name)),
  page_remember_tab: (text) => Module['page'].memory.rememberTab(UTF8ToString(text)),
  page_set_work_at_risk: (atRisk) => { Module['page'].memory.atRisk = Boolean(atRisk); },

  page_stored_names: () => stringToNewUTF8(Module['page'].memory.names().join(' ')),
  page_read_stored: (name) => stringToNewUTF8(Module['page'].memory.read(UTF8ToString(name))),
  page_recall_tab: () => stringToNewUTF8(Module['page'].memory.recallTab()),
  page_clipboard: () => stringToNewUTF8(Module['page'].input.pasted),
  page_address: () => stringToNewUTF8(location.href.split('#')[0]),
  // Megabytes of it, which the browser encodes far faster than stringToNewUTF8.
  page_html: () => {
    const bytes = new TextEncoder().encode(`${Module['page'].html}\0`);
    const place = _malloc(bytes.length);
    HEAPU8.set(bytes, place >>> 0);
    return place;
  },
  page_own_scene: () => stringToNewUTF8(Module['page'].address.home),
});
