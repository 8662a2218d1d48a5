/** Carries files between the user's disk and the program's, which is only in memory. */
class PageFiles {
  /** Past the program's own limit, so that it is the program that explains the refusal. */
  static #mostBytes = 33 * 2 ** 20;
  #page;
  #picker = Object.assign(document.createElement('input'), {type: 'file', multiple: true});

  constructor(page) {
    this.#page = page;
    this.#picker.addEventListener('change', () => this.#receive([...this.#picker.files], 'chosen_file'));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.#receive([...event.dataTransfer.files], 'open');
    });
  }

  pick() {
    this.#picker.value = '';
    this.#picker.click();
  }

  /** Of several, one is opened, and the rest lie beside it: a scene or a list can name other files. */
  async #receive(files, request) {
    for (const file of files) {
      try {
        const bytes = await file.slice(0, PageFiles.#mostBytes).arrayBuffer();
        this.#page.program.FS.writeFile(`/files/${file.name}`, new Uint8Array(bytes), {canOwn: true});
      } catch {
        return this.#page.ask('complaint', `${file.name}: cannot read it; choose a file, not a folder`);
      }
    }
    const main = files.find((file) => !/\.(spr|poly|lua|png|obj|mtl)$/i.test(file.name)) ?? files[0];
    if (main) this.#page.ask(request, main.name);
  }

  offer(name, content) {
    // With any other type, a browser may add an ending of its own to the name.
    const href = URL.createObjectURL(new Blob([content], {type: 'application/octet-stream'}));
    Object.assign(document.createElement('a'), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
