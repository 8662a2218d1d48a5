/** Unpacks the program, starts it, and gives it its turns. */
class Page {
  /** In the order of event::Asked::For. */
  static #requests = ['redraw', 'close', 'open', 'chosen_file', 'leave_full_screen', 'complaint', 'news', 'keep_work'];

  /** Arguments go on the program's stack. One character more, and it explains the refusal. */
  static #longestLink = 4_000_000;

  html = `<!doctype html>\n${document.documentElement.outerHTML}`.replace(' class="scripted"', '');
  isFramed = window !== top;
  ownScene = document.getElementById('scene').textContent;
  program;
  #compiled;
  #events = [];
  #state = 'loading';
  #frameRequest = 0;
  #timer;
  #jobsAreDue = false;
  #jobs = new MessageChannel();  // Unlike a timer, a message is not held back by 4 ms.

  /** The program must not be entered while it is running, so events wait for its next turn. */
  send = (name, ...values) => {
    this.#events.push([`sweeplab_${name}`, values]);
    // Safari lets a turn open a file or copy only if it was asked for during the click or the key.
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    this.scheduleTurn(0);
  };

  ask(request, text = '') {
    this.send('asked', Page.#requests.indexOf(request), text);
  }

  /** For a page that may get no other turn. */
  askAtOnce(request) {
    this.ask(request);
    this.#takeTurn();
  }

  async start() {
    if (typeof WebAssembly !== 'object' || typeof DecompressionStream !== 'function')
      return this.stop('This browser is too old for SweepLab, or has WebAssembly switched off. Use a current Chrome, Edge, Firefox or Safari.');
    document.getElementById('message').textContent = 'Starting…';
    this.#compiled = await Page.#compile();
    const complaints = [];
    this.program = await this.#instantiate({printErr: (line) => complaints.push(line)});
    this.screen = new PageScreen(this);
    this.input = new PageInput(this);
    this.files = new PageFiles(this);
    this.clipboard = new PageClipboard(this);
    this.address = new PageAddress(this);
    this.memory = new PageMemory(this);
    this.#jobs.port1.onmessage = () => {
      this.#jobsAreDue = false;
      this.#enter(() => this.program._sweeplab_run_jobs());
    };

    const link = this.address.link.slice(0, Page.#longestLink + 1);
    const reports = new URLSearchParams(location.search).has('report');
    this.#state = 'running';
    const status = this.program.callMain([...(link ? [link] : []), ...(reports ? ['--report', '/report.json'] : [])]);
    if (status) this.stop(complaints.join('\n'));
  }

  static async #compile() {
    const pieces = [];
    for (const element of document.querySelectorAll('script.program')) {
      const text = atob(element.textContent);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
      pieces.push(bytes);
    }
    const stream = new ReadableStream({
      start(controller) {
        pieces.forEach((piece) => controller.enqueue(piece));
        controller.close();
      },
    }).pipeThrough(new DecompressionStream('gzip'));
    return WebAssembly.compile(await new Response(stream).arrayBuffer());
  }

  async #instantiate(options) {
    const program = await new Promise((resolve, reject) => createProgram({
      page: this,
      instantiateWasm: (imports, receive) => {
        WebAssembly.instantiate(this.#compiled, imports).then(receive, reject);
        return {};
      },
      ...options,
    }).then(resolve, reject));
    program.FS.mkdir('/files');
    program.FS.chdir('/files');
    return program;
  }

  #enter(action) {
    if (this.#state !== 'running') return;
    try {
      action();
    } catch (error) {
      this.stop(`SweepLab has stopped (${error?.message ?? 'it may be out of memory'}). Reload the page to carry on.`);
      throw error;
    }
  }

  stop(message) {
    this.#state = 'stopped';
    PageScreen.cover(message);
  }

  scheduleTurn(seconds) {
    if (this.#frameRequest) return;
    clearTimeout(this.#timer);
    if (seconds > 0.02) {
      this.#timer = setTimeout(() => this.scheduleTurn(0), 1000 * seconds);
      return;
    }
    this.#frameRequest = requestAnimationFrame(() => {
      this.#frameRequest = 0;
      this.#takeTurn();
    });
  }

  #takeTurn() {
    this.#enter(() => {
      this.screen.fit();
      for (const [name, values] of this.#events.splice(0)) this.#deliver(name, values);
      this.program._sweeplab_turn();
    });
  }

  #deliver(name, values) {
    const isText = (value) => typeof value === 'string';
    const passed = values.map((value) => (isText(value) ? this.program.stringToNewUTF8(value) : Number(value)));
    this.program[`_${name}`](...passed);
    passed.forEach((pointer, i) => isText(values[i]) && this.program._free(pointer));
  }

  scheduleJobs() {
    if (!this.#jobsAreDue) this.#jobs.port2.postMessage(null);
    this.#jobsAreDue = true;
  }

  // For tests and benchmarks.

  /** What --report gives on the desktop, if the address has "?report". */
  report() {
    const found = this.program?.FS.analyzePath('/report.json').exists;
    return found ? JSON.parse(this.program.FS.readFile('/report.json', {encoding: 'utf8'})) : null;
  }

  /** Runs a command to its end in a second copy of the program, and gives the files that it wrote. */
  async command(commandArguments) {
    const printed = {out: '', err: ''};
    const program = await this.#instantiate({
      print: (line) => { printed.out += `${line}\n`; },
      printErr: (line) => { printed.err += `${line}\n`; },
    });
    const start = performance.now();
    const status = program.callMain([...commandArguments]);
    const seconds = (performance.now() - start) / 1000;
    const names = program.FS.readdir('.').filter((name) => !name.startsWith('.'));
    const files = Object.fromEntries(names.map((name) => [name, program.FS.readFile(name, {encoding: 'utf8'})]));
    return {status, ...printed, files, seconds};
  }
}

window.sweeplab = new Page();
sweeplab.start().catch((error) => sweeplab.stop(
  `SweepLab could not start (${error?.message}). The file may be damaged: download it again, and use a current browser.`));
