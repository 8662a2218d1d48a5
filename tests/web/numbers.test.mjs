// The page's own WebAssembly must give the numbers that the native program gives.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Driver, inProject, native} from './driver.mjs';

const linesOf = (name) =>
  readFileSync(inProject(`tests/data/${name}`), 'utf8').trim().split('\n').map((line) => line.split(' '));

/** As fingerprint_of, in base/text.cpp. */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

test('every built-in scene gives its pinned hashes', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  const pinned = linesOf('state-hashes.txt');
  const found = [];
  for (const [method, scene, command] of pinned) {
    const moves = command === 'simulate';
    const {out, files} = await driver.command([command, scene, '--set', `solver.method=${method}`,
      ...(moves ? ['--frames', '120', '--every', '120', '--state', 'state'] : [])]);
    const text = moves ? out + files.state : out.replace(/^[^,]*,[^,]*(.*)\n/gm, '$1');
    found.push([method, scene, command, hashOf(text)]);
  }
  assert.ok(pinned.length > 100);
  assert.deepEqual(found, pinned);
});

test('methods that factorise agree to 1e-9 over one solve', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  const lastNumbers = (csv) => csv.trim().split('\n').at(-1).split(',').slice(1).map(Number);
  for (const command of linesOf('factorised-solves.txt')) {
    const [here, there] = [lastNumbers(native(command)), lastNumbers((await driver.command(command)).out)];
    const scale = Math.max(...here.map(Math.abs));
    const difference = Math.max(...here.map((value, i) => Math.abs(value - there[i])));
    assert.ok(scale > 0 && difference <= 1e-9 * scale, `${command.join(' ')}: ${difference} in ${scale}`);
  }
});

test('scripts see the same Lua', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  const script = JSON.stringify(readFileSync(inProject('tests/data/same-lua.lua'), 'utf8').split('\n'));
  const command = ['trace', 'stack', '--lane', '1', '--set', 'solver.method=script', '--set', `solver.script=${script}`];
  const {out} = await driver.command(command);
  assert.match(out, /,10,1,2\n$/);
  assert.equal(out, native(command));
});

test('every built-in scene opens in the window, and steps', async (t) => {
  const driver = await Driver.start(t, {viewport: {width: 800, height: 450}});
  const names = native(['list']).trim().split('\n').map((line) => line.split(/\s/)[0]);
  for (const name of names) {
    const {title} = JSON.parse(`{${readFileSync(inProject(`scenes/${name}.json`), 'utf8').match(/"title": ".*?"/)}}`);
    await driver.open(`#scene=${name}&frame=2&sweep=1`);
    const report = await driver.eventually((now) => now.title === title && !now.busy);
    assert.equal(report.error, '', name);
    assert.doesNotMatch(report.status, /solving/, name);
  }
});
