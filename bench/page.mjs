// Times the web page in a real browser: how it plays, and the longest that any job keeps it from
// answering. "./run bench web [WORD]" runs the cases with that word.
import {Driver, native} from '../tests/web/driver.mjs';

const wanted = (name) => name.includes(process.argv[2] ?? '');

const dropping = (scene, ...keys) => async (driver) => {
  await driver.drop({'big.json': JSON.stringify(scene)});
  await driver.eventually((report) => report.title === 'big');
  await driver.press(...keys);
};
const exporting = (item) => (driver) => driver.click('export', `export/${item}`);
const onGround = (object, solver) => ({objects: [{type: 'ground'}, object], solver});
const lattice = (cells) => ({type: 'lattice', cells: [cells, cells], size: [4, 4], position: [0, 2.01]});

const jobs = [
  ['10,000 sweeps', 'pyramid&set=solver.method=pgs&set=solver.sweeps=10000', (driver) => driver.press('f', 'f')],
  ...['direct', 'newton', 'convex-newton', 'convex-cg', 'tgs', 'soft-step', 'xpbd', 'avbd', 'ffd', 'ipc'].map((method) =>
    [`base-50 pyramid, ${method}`, 'stack', dropping(onGround({type: 'pyramid', base: 50}, {method}), 'f', 'f')]),
  // The largest piles for which the plot still seeks the nearest of all their answers.
  ...[12, 13].map((base) =>
    [`base-${base} pyramid, pgs`, 'stack', dropping(onGround({type: 'pyramid', base}, {method: 'pgs'}), 'f', 'f', 's')]),
  ['a script that never ends', 'stack', async (driver) => {
    const scene = onGround({type: 'pyramid', base: 20}, {method: 'script', script: ['while true do x = w(0) end']});
    await driver.drop({'big.json': JSON.stringify(scene)});
    await driver.eventually((report) => report.error.includes('never ends'));
  }],
  ['base-50 pyramid, script', 'stack', dropping(onGround({type: 'pyramid', base: 50}, {method: 'script'}), 'f', 'f')],
  ['fallen dominoes, direct', 'dominoes&set=solver.method=direct&frame=300', (driver) => driver.press('f')],
  ['thousand-bodies, playing', 'thousand-bodies', (driver) => driver.press('p')],
  ['4,000-node lattice', 'stack', dropping(onGround(lattice(62), {method: 'ipc'}), 'f', 'f', 'f')],
  ['20,000-node lattice', 'stack', dropping(onGround(lattice(140), {method: 'ipc'}), 'f', 'f')],
  ['100,000 links, pgs', 'stack', dropping({objects: [{type: 'chain', links: 100_000}]}, 'f', 'f')],
  ['100,000 links, direct', 'stack', dropping({objects: [{type: 'chain', links: 100_000}], solver: {method: 'direct'}}, 'f', 'f')],
  ['20,000 boxes, pgs', 'stack', dropping(onGround({type: 'pyramid', base: 199}, {method: 'pgs'}), 'f', 'f')],
  ['500×500 matrix', 'stack', dropping({matrix: {
    A: Array.from({length: 500}, (_, i) => Array.from({length: 500}, (_, j) => (i === j ? 30 : 1 / (1 + Math.abs(i - j))))),
    b: Array(500).fill(1)}, solver: {method: 'direct'}}, 's')],
  ['study', 'tall-column', async (driver) => {
    await driver.press('u');
    await driver.click('study/preset', 'study/preset/1');
  }],
  ...['pictureaspng', 'pictureassvg', 'window', 'animation', 'frames', 'trace', 'page'].map((item) =>
    [`export ${item}`, 'pyramid&frame=30', exporting(item)]),
];

async function timeBlocking() {
  for (const [name, scene, act] of jobs.filter(([label]) => wanted(`blocking ${label}`))) {
    const driver = await Driver.start();
    await driver.open(`#scene=${scene}`);
    await driver.page.evaluate(() => {
      window.longest = {};
      for (const entry of ['_sweeplab_run_jobs', '_sweeplab_turn']) {
        const run = sweeplab.program[entry];
        sweeplab.program[entry] = () => {
          const start = performance.now();
          run();
          longest[entry] = Math.max(longest[entry] ?? 0, performance.now() - start);
        };
      }
    });
    await act(driver);
    const [start, end] = [Date.now() + 1500, Date.now() + 15_000];
    const {error} = await driver.eventually((report) => Date.now() > (report.busy ? end : start));
    const longest = await driver.page.evaluate(() => window.longest);
    console.log(`longest job ${longest._sweeplab_run_jobs.toFixed(0)} ms, picture ${longest._sweeplab_turn.toFixed(0)} ms  ${name} ${error}`);
    await driver.close();
  }
}

/** Gives the scenes that fell behind the clock. */
async function timePlay(scenes, beforeLoad) {
  const driver = await Driver.start(undefined, {beforeLoad});
  await driver.open();
  const slow = [];
  for (const scene of scenes) {
    await driver.page.evaluate((name) => { location.hash = `scene=${name}`; }, scene);
    // Until the next picture, the report is still of what came before.
    const opened = await driver.eventually((report) => report.lesson.scene === scene && !report.busy);
    await driver.press('p');
    const first = await driver.eventually((report) => report.draws > opened.draws + 2);
    // A scene that diverges, or has only sweeps to play, stops by itself.
    const last = await driver.eventually((report) =>
      !report.playing || report.time === 0 && report.clock > first.clock + 0.5 || report.clock > first.clock + 4);
    const seconds = last.clock - first.clock;
    if (seconds < 1) continue;
    const speed = (last.time - first.time) / seconds;
    if (speed < 0.9) slow.push(scene);
    console.log(`${speed.toFixed(2)} × real time, ${((last.draws - first.draws) / seconds).toFixed(0)} pictures a second  ` +
      `${scene}${beforeLoad ? ', with nothing rendered' : ''}`);
  }
  await driver.close();
  return slow;
}

/** Headless, the browser renders on the processor. This spares it, as a graphics card would. */
function renderNothing() {
  for (const call of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    WebGL2RenderingContext.prototype[call] = () => {};
}

const scenes = native(['list']).trim().split('\n').map((line) => line.split(' ')[0]);
await timePlay(await timePlay(scenes.filter((name) => wanted(`play ${name}`))), renderNothing);
await timeBlocking();
