// Opens the built page in a real browser, from file://, and works it by what the window reports.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath, pathToFileURL} from 'node:url';
import puppeteer from 'puppeteer-core';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const builtPage = inProject('build/web/index.html');
export const native = (commandArguments) =>
  execFileSync(inProject('build/sweeplab'), commandArguments, {encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe'});

const browserName = process.env.SWEEPLAB_BROWSER ?? 'chromium';
export const isFirefox = browserName.includes('firefox');

/** A site of our own, on this machine, that answers every request with `html()`. Gives its port. */
export async function serve(test, html) {
  const server = createServer((request, response) => response.writeHead(200, {'Content-Type': 'text/html'}).end(html()));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  test.after(() => server.close().closeAllConnections());
  return server.address().port;
}

export class Driver {
  folder = mkdtempSync(join(tmpdir(), 'sweeplab-page-'));
  /** Every address that was asked for, apart from the page's own and those inside it. */
  requests = [];
  errors = [];
  /** How often the browser has asked whether to leave the page. */
  timesAsked = 0;
  /** The frame that holds SweepLab, if it is in one. */
  frame;

  /** Each driver has a browser and a profile of its own, which end with the test. */
  static async start(test, {viewport = {}, beforeLoad} = {}) {
    const driver = new Driver();
    const executablePath = execFileSync('sh', ['-c', 'command -v "$0"', browserName], {encoding: 'utf8'}).trim();
    driver.browser = await puppeteer.launch({
      executablePath,
      defaultViewport: {width: 1280, height: 720, ...viewport},
      protocolTimeout: 600_000,
      ...(isFirefox ? {
        browser: 'firefox',
        headless: false,  // Headless, it has no WebGL.
        extraPrefsFirefox: {'browser.download.folderList': 2, 'browser.download.dir': driver.folder,
          'browser.download.alwaysOpenPanel': false, 'webgl.force-enabled': true},
      } : {
        downloadBehavior: {policy: 'allow', downloadPath: driver.folder},
        args: ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-component-update',
          '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',  // Each is a page to load.
          '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
          ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      }),
    });
    test?.after(() => driver.close());
    await driver.newTab(beforeLoad);
    return driver;
  }

  async close() {
    await this.browser.close();
    this.removeFolder();
    assert.deepEqual(this.errors, []);
    assert.deepEqual(this.requests, []);
  }

  removeFolder() {
    rmSync(this.folder, {recursive: true, maxRetries: 5});
  }

  async newTab(beforeLoad) {
    this.page = await this.browser.newPage();
    this.frame = undefined;
    this.page.on('pageerror', (error) => this.errors.push(String(error)));
    this.page.on('dialog', (dialog) => ++this.timesAsked && dialog.accept());
    this.page.on('request', (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):|favicon.ico$/.test(request.url())) this.requests.push(request.url());
    });
    if (beforeLoad) await this.page.evaluateOnNewDocument(beforeLoad);
    return this.page;
  }

  async switchTo(tab) {
    this.page = tab;
    await tab.bringToFront();
  }

  async open(fragment = '', file = builtPage) {
    await this.page.goto(`${pathToFileURL(file)}?report${fragment}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  report() {
    return (this.frame ?? this.page).evaluate(() => window.sweeplab?.report());
  }

  /** Gives the first thing other than false that `look` finds. */
  async until(look, describe = () => String(look)) {
    for (const end = Date.now() + 1000 * (process.env.SWEEPLAB_PAGE_SECONDS ?? 90); Date.now() < end; await sleep(40)) {
      assert.deepEqual(this.errors, []);
      const found = await look();
      if (found) return found;
    }
    assert.fail(`gave up waiting for ${await describe()}`);
  }

  eventually(holds) {
    return this.until(async () => {
      const report = await this.report();
      return report && holds(report) && report;
    }, async () => `${holds}; the window reports ${JSON.stringify({...await this.report(), controls: 0})}`);
  }

  settled() {
    return this.eventually((report) => report.draws > 1 && !report.busy);
  }

  shows(text) {
    return this.eventually((report) => report.texts.some((shown) => shown.includes(text)));
  }

  /** In CSS pixels, once the control has stopped moving. */
  async placeOf(control) {
    let last;
    const {controls} = await this.eventually((report) => {
      const before = last;
      last = report.controls[control]?.join();
      return last && last === before;
    });
    const ratio = await this.page.evaluate(() => devicePixelRatio);
    const corner = this.frame ? await (await this.frame.frameElement()).boundingBox() : {x: 0, y: 0};
    const [left, top, right, bottom] = controls[control].map((pixels, i) => pixels / ratio + (i % 2 ? corner.y : corner.x));
    return {left, right, x: (left + right) / 2, y: (top + bottom) / 2};
  }

  async click(...controls) {
    for (const control of controls) {
      const {x, y} = await this.placeOf(control);
      await this.page.mouse.click(x, y);
    }
  }

  /** Each is a key, or such as "Control+s". */
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.split('+'))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** Types a number into a slider. */
  async set(slider, value) {
    await this.click(`${slider}/value`);
    await this.press(...String(value), 'Enter');
    await this.eventually((report) => report.unsaved && !report.busy);
  }

  /** Replaces the text of "editor" or "script". */
  async retype(box, text) {
    await this.click(`${box}/text`);
    await this.press('Control+a');
    await this.page.keyboard.type(text);
    await this.eventually((report) => report[box] === text && !report.busy);
  }

  /** From names to texts. */
  drop(files) {
    return this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
      document.getElementById('screen').dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
    }, Object.entries(files));
  }

  write(name, bytes) {
    writeFileSync(join(this.folder, name), bytes);
    return join(this.folder, name);
  }

  /** Waits for a download, and takes it out of the folder. */
  async downloaded(name) {
    const path = join(this.folder, name);
    await this.until(() => existsSync(path) && statSync(path).size > 0, () => `the download of ${name}`);
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }

  /** What a paste into some other page gives. */
  async clipboard() {
    const other = await this.browser.newPage();
    await other.setContent('<textarea></textarea>');
    await other.click('textarea');
    await other.keyboard.down('Control');
    await other.keyboard.press('v');
    await other.keyboard.up('Control');
    const text = await other.$eval('textarea', (box) => box.value);
    await other.close();
    await this.page.bringToFront();
    return text;
  }

  command(commandArguments) {
    return this.page.evaluate((all) => window.sweeplab.command(all), commandArguments);
  }
}
