// The page in WebKit, which is Safari's engine. Its own driver loads the page and reads the report.
// The clicks come from xdotool, since only real ones count as the user's gesture.
import assert from 'node:assert/strict';
import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:net';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {builtPage, Driver, inProject, native, serve} from '../driver.mjs';

const xdotool = (...words) => execFileSync('xdotool', words.map(String), {encoding: 'utf8'});

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const {port} = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

class WebKit extends Driver {
  #session;

  static async start(t, fragment) {
    const driver = new WebKit();
    const port = await freePort();
    const env = {...process.env, HOME: driver.folder, ...(process.getuid?.() === 0 && {WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1'})};
    const server = spawn('WebKitWebDriver', [`--port=${port}`], {env, stdio: 'ignore'});
    driver.#session = `http://127.0.0.1:${port}/session`;
    const {sessionId} = await driver.until(() => driver.#send('', {capabilities: {}}).catch(() => false));
    driver.#session += `/${sessionId}`;
    t.after(async () => {
      await fetch(driver.#session, {method: 'DELETE'});
      server.kill();
      driver.removeFolder();
    });
    driver.page = {evaluate: (action, ...args) => driver.#send('/execute/sync', {script: `return (${action})(...arguments)`, args})};
    await driver.#send('/timeouts', {script: 600_000});
    await driver.#send('/window/rect', {x: 0, y: 0, width: 1300, height: 800});
    await driver.#send('/url', {url: `http://127.0.0.1:${await serve(t, () => readFileSync(builtPage))}/?report${fragment}`});
    await driver.settled();
    return driver;
  }

  async #send(path, body) {
    const {value} = await (await fetch(this.#session + path, {method: 'POST', body: JSON.stringify(body)})).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  async reload() {
    await this.#send('/refresh', {});
    await this.settled();
  }

  async click(...controls) {
    const toolbar = await this.page.evaluate(() => outerHeight - innerHeight);
    for (const control of controls) {
      const {x, y} = await this.placeOf(control);
      xdotool('mousemove', Math.round(x), Math.round(y) + toolbar, 'sleep', 0.2, 'click', 1);
      await sleep(200);
    }
  }
}

test('it steps, keeps a change through a reload, and gives the native numbers', async (t) => {
  const driver = await WebKit.start(t, '#scene=stack');
  await driver.click('sweep', 'sweep');
  await driver.eventually((report) => String(report.lanes[0].c) === '20,20,10');
  await driver.click('solver.sweeps');
  const {lanes} = await driver.eventually((report) => report.unsaved && !report.busy);
  await driver.reload();
  await driver.eventually((report) => report.lanes[0].sweeps === lanes[0].sweeps);
  for (const method of ['pgs', 'tgs', 'soft-step', 'xpbd', 'avbd', 'ffd']) {
    const command = ['simulate', 'pyramid', '--set', `solver.method=${method}`, '--frames', '60', '--every', '60'];
    assert.equal((await driver.command(command)).out, native(command), method);
  }
  const script = JSON.stringify(readFileSync(inProject('tests/data/same-lua.lua'), 'utf8').split('\n'));
  const {out} = await driver.command(['trace', 'stack', '--lane', '1', '--set', 'solver.method=script', '--set', `solver.script=${script}`]);
  assert.match(out, /,10,1,2\n$/);
});

test('Copy link and Open work during play', async (t) => {
  const driver = await WebKit.start(t, '#scene=sequential-simultaneous');
  await driver.click('play');
  await driver.eventually((report) => report.frame > 30);
  await driver.click('export', 'copy/link');
  assert.ok((await driver.shows('Copied a link')).playing);
  assert.match(spawnSync('xclip', ['-o', '-selection', 'clipboard'], {encoding: 'utf8', timeout: 30_000}).stdout, /#scene=sequential-simultaneous&frame=/);

  // Under its driver, WebKit shows no file chooser, and says that the choice was cancelled.
  await driver.page.evaluate(() => {
    const {click} = HTMLInputElement.prototype;
    HTMLInputElement.prototype.click = function () {
      this.addEventListener('cancel', () => { window.wasOffered = true; });
      click.call(this);
    };
  });
  await driver.click('picker', 'open');
  await driver.until(() => driver.page.evaluate(() => window.wasOffered));
});
