import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {gzipSync} from 'node:zlib';
import {builtPage, Driver, isFirefox, native} from './driver.mjs';

const firstLane = (key, value) => (report) => String(report.lanes[0][key]) === String(value);

test('the page is under 4 MB compressed', () => {
  assert.ok(gzipSync(readFileSync(builtPage)).length < 4e6);
});

test('three sweeps give (30, 20, 10), and a slider moves', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  for (const forces of [[10, 10, 10], [20, 20, 10], [30, 20, 10]]) {
    await driver.press('s');
    await driver.eventually(firstLane('c', forces));
  }
  const slider = await driver.placeOf('solver.sweeps');
  await driver.page.mouse.move(slider.x, slider.y);
  await driver.page.mouse.down();
  await driver.page.mouse.move(slider.right + 20, slider.y);
  await driver.eventually(firstLane('sweeps', 1000));  // While it is still held.
  await driver.page.mouse.up();
  await driver.click('column.boxes/value');
  await driver.press('5', 'Enter');
  await driver.eventually(firstLane('bodies', 6));
});

test('the collision detection and a tree are stepped, and joint coordinates give the same bits', async (t) => {
  const driver = await Driver.start(t);
  const statusIs = (text) => (report) => report.status === text;
  await driver.open('#scene=ragdoll&set=solver.method=pgs&set=solver.coordinates=joints');
  await driver.press('j', 's');
  await driver.eventually(statusIs('frame 0 · move 8 of 16'));
  await driver.press('i');
  await driver.click('broad_phase/all-pairs');
  await driver.press('r');
  await driver.eventually(statusIs('frame 0 · move 1 of 67'));
  const command = ['simulate', 'chain-three-ways', '--lane', '2', '--frames', '600', '--every', '100'];
  assert.equal((await driver.command(command)).out, native(command));
});

test('a script is typed, refused at its line, and played', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=exercise-2-pgs');
  await driver.click('script/text');
  await driver.press('Control+a');
  await driver.page.keyboard.type('while true do end', {delay: 20});
  await driver.shows('Line 1: sweep 1 has not ended');
  await driver.press('Control+a');
  await driver.page.keyboard.type('for i=0,n-1 do c[i]=math.max(0,c[i]-w(i)/A(i,i)) end', {delay: 20});
  await driver.shows('8 OF 8 RIGHT');
  const command = ['simulate', 'hanging-chain', '--set', 'solver.method=script', '--frames', '60'];
  assert.equal((await driver.command(command)).out, native(command));
});

test('a long script is paused for the window many times, and still sums rightly', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  const script = ['for i = 1, 100000 do sum = (sum or 0) + i end', 'print(k)', 'c[0] = sum / (100000 * 100001 / 2)'];
  await driver.drop({'long.json': JSON.stringify({column: {}, solver: {method: 'script', sweeps: 100, script}})});
  await driver.eventually((report) => report.title === 'long' && !report.busy);
  await driver.press('f');
  await driver.eventually(firstLane('c', [100, 0, 0]));
});

test('a pendulum is drawn, probed, kept and saved, and runs as it does natively', async (t) => {
  const driver = await Driver.start(t, {viewport: {width: 1600, height: 900}});
  const {mouse} = driver.page;
  const draw = async (tool, ...points) => {
    await driver.click(`build/${tool}`);
    const {origin, scale} = (await driver.settled()).picture;
    const [from, to = from] = points.map(([x, y]) => [origin[0] + scale * x, origin[1] - scale * y]);
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, {steps: 3});
    await mouse.up();
  };
  await driver.open();
  await driver.press('n');
  await draw('Box', [0, 4], [2, 4]);
  await driver.eventually(firstLane('bodies', 1));
  await draw('Hinge', [0, 4]);
  await driver.eventually(firstLane('bodies', 2));
  await draw('Probe', [1.4, 4]);
  await driver.click('probe/angle0', 'play');
  await driver.shows('period');
  await driver.press('k');
  await driver.shows('The scene now starts from here');
  await driver.press('Control+s');
  const path = driver.write('saved.json', await driver.downloaded('untitled.json'));
  await driver.press('f', 'f', 'f');
  const report = await driver.eventually((now) => now.frame === 3);
  const [heading, , last] = native(['simulate', path, '--frames', '3', '--every', '3']).split('\n');
  assert.match(heading, /,angle0$/);
  assert.equal(report.lanes[0].energy, Number(last.split(',')[2]));

  await driver.click('new', 'new/soft', 'play');
  await driver.eventually((now) => now.lanes[0].method === 'ipc' && now.frame > 30);
});

test('#scene opens a built-in scene, and a bad link says what is wrong', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=lesson-01-stack');
  await driver.shows('STEP 1 OF');
  await driver.press('PageDown');
  await driver.shows('The solver gives 30.');
  await driver.press('PageDown');
  await driver.shows('STEP 2 OF');
  await driver.open('#scene=soft-block&frame=20');  // In the same tab, so there is no new load.
  await driver.eventually((report) => report.lanes[0].method === 'ipc' && report.frame === 20);
  await driver.newTab();
  await driver.open('#scene=pyramd');
  await driver.shows('did you mean "pyramid"?');
});

test('the chain lecture has a load to sweep and plays, at any length, before and after Reset', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=sequential-simultaneous');
  for (const links of [3, 60, 20]) {
    await driver.click('objects.0.links/value');
    await driver.press(...String(links), 'Enter');
    for (const last of ['Home', 'Shift']) {
      const first = await driver.eventually((report) => report.status === `frame 0 · sweep 1 of 10 · row ${links - 1}` && !report.busy);
      assert.ok(Math.abs(first.lanes[1].c[0] - links * 10 * Math.sin(70 * Math.PI / 180)) < 1e-6);
      await driver.press('s');
      await driver.eventually((report) => report.lanes[0].c[0] > first.lanes[0].c[0] + 1);
      await driver.press('p');
      await driver.eventually((report) => report.frame > 20);
      await driver.press('p', last);
      await driver.eventually((report) => !report.playing);
    }
  }
});

test('a link reopens the same scene, settings and place', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=sequential-simultaneous');
  await driver.click('solver.sweeps/value');
  await driver.press('7', 'Enter');
  await driver.eventually(firstLane('sweeps', 7));
  await driver.press('Home', 'f', 'f', 'f', 'Shift+S', 'Shift+S', 'r');
  const before = await driver.eventually((report) => /^frame 3 · sweep 6 of 7 · row 0/.test(report.status));
  await driver.click('export', 'copy/link');
  await driver.shows('Copied a link');
  const link = await driver.clipboard();

  const student = await Driver.start(t);
  await student.page.goto(link);
  const after = await student.settled();
  assert.deepEqual([after.status, after.lanes], [before.status, before.lanes]);
});

test('a 10,000-sweep solve is cancelled', async (t) => {
  const driver = await Driver.start(t);
  await driver.page.goto(`${pathToFileURL(builtPage)}?report#scene=pyramid&set=solver.sweeps=10000&frame=500`);
  await driver.click('cancel');
  const report = await driver.eventually((now) => now.status.endsWith('solve cancelled') && !now.busy);
  assert.ok(report.frame < 500);
  await driver.click('solver.sweeps/value');
  await driver.press('2', 'Enter');
  await driver.eventually((now) => now.status.includes('after 2 sweeps'));
});

test('a race is run, and another cancelled', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=tall-column');
  await driver.press('c');
  await driver.click('race/csv');
  assert.match(String(await driver.downloaded('tall-column-race.csv')), /\nlemke,21,/);
  await driver.open('#scene=pyramid&frame=30');  // Once it has sagged, the race is long.
  await driver.eventually((report) => report.frame === 30 && !report.busy);
  await driver.page.keyboard.press('c');
  await driver.shows('Racing the solvers');
  await driver.click('dismiss');
  assert.equal((await driver.settled()).controls['race/csv'], undefined);
});

test('a study is run, and another cancelled', async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=tall-column');
  await driver.press('u');
  await driver.click('study/preset', 'study/preset/0', 'study/csv');
  assert.match(String(await driver.downloaded('tall-column-study.csv')), /\n3,16\n5,45\n10,178\n20,713\n/);
  await driver.click('study/frames');
  await driver.page.keyboard.type('9999999\n');
  await driver.shows('Running the study');
  await driver.click('dismiss');
  await driver.settled();
});

test('the browser does not take our shortcuts, and F5 presents in full screen', async (t) => {
  const driver = await Driver.start(t);
  await driver.open();
  await driver.page.evaluate(() => {
    window.taken = [];
    addEventListener('keydown', (event) => event.defaultPrevented || event.key === 'Control' || taken.push(event.key));
  });
  await driver.press('Control+s', 'Control+=', 'Control+-', 'Control+0', 'Control+z', 'Backspace', 'PageDown', 'F5');
  await driver.shows('Leave');
  await driver.until(() => driver.page.evaluate(() => Boolean(document.fullscreenElement)));
  await driver.page.evaluate(() => document.exitFullscreen());  // As the browser's own Esc does.
  await driver.shows('Export');
  await driver.press('F1');
  await driver.shows('Keys and mouse');
  assert.deepEqual(await driver.page.evaluate(() => taken), []);
});

test('on a dense touch screen it is sharp, and takes taps, drags, scrolls and pinches', {skip: isFirefox}, async (t) => {
  const driver = await Driver.start(t, {viewport: {width: 1024, height: 600, deviceScaleFactor: 1.5, hasTouch: true}});
  const {touchscreen} = driver.page;
  const tap = async (control) => {
    const {x, y} = await driver.placeOf(control);
    await touchscreen.tap(x, y);
  };
  const stroke = async (from, across, down) => {
    const finger = await touchscreen.touchStart(from.x, from.y);
    for (const share of [0.3, 0.6, 1]) await finger.move(from.x + share * across, from.y + share * down);
    return finger;
  };
  await driver.open();
  assert.deepEqual(await driver.page.$eval('#screen', (canvas) => [canvas.width, canvas.height]), [1536, 900]);
  await tap('sweep');
  await driver.eventually(firstLane('c', [10, 10, 10]));
  await (await stroke(await driver.placeOf('solver.sweeps'), 200, 5)).end();
  await driver.eventually(firstLane('sweeps', 1000));
  await tap('picker');
  await (await stroke(await driver.placeOf('scene/lesson-04-tuning'), 0, -300)).end();
  await driver.eventually((report) => !report.controls['scene/lesson-01-stack'] && report.controls['scene/lesson-07-tgs']);

  await driver.newTab();
  await driver.open('#scene=stack');
  await driver.drop({'a.json': '{"gravity": 0, "objects": [{"type": "box"}], "camera": {"size": [4, 4]}}'});
  await driver.eventually((report) => report.title === 'a');
  const {x, y} = await driver.placeOf('stage');
  const [still, moving] = [await driver.page.touchscreen.touchStart(x - 150, y), await driver.page.touchscreen.touchStart(x + 150, y)];
  await moving.move(x + 50, y);
  await moving.move(x, y);
  await driver.eventually((report) => Math.abs(report.camera.size[0] - 8) < 0.01);
  await moving.end();
  await still.end();
  await driver.press('z');
  await driver.eventually((report) => report.camera.size[0] === 4);
  const finger = await driver.page.touchscreen.touchStart(x, y + 20);
  await finger.move(x + 100, y + 20);
  await driver.eventually((report) => report.frame > 0 && report.lanes[0].energy > 0);
});

test('a scene in space opens with its OBJ file, and a finger goes round it', {skip: isFirefox}, async (t) => {
  const driver = await Driver.start(t, {viewport: {width: 1024, height: 600, hasTouch: true}});
  await driver.open('#scene=stack');
  await driver.drop({
    'rock.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n',
    'a.json': '{"dimensions": 3, "objects": [{"type": "hull", "file": "rock.obj"}], "camera": {"size": [6, 6]}}',
  });
  await driver.eventually((report) => report.title === 'a' && report.lanes[0].bodies === 1);
  const {x, y} = await driver.placeOf('stage');
  const finger = await driver.page.touchscreen.touchStart(x - 120, y);
  for (const step of [20, 40, 60]) await finger.move(x - 120 - step, y + step);
  await driver.eventually((report) => report.camera.yaw > 35 && report.camera.pitch > 27);
});

test('it explains itself without WebGL 2', async (t) => {
  const driver = await Driver.start(t, {beforeLoad: () => { HTMLCanvasElement.prototype.getContext = () => null; }});
  await driver.page.goto(pathToFileURL(builtPage).href);
  await driver.until(async () => (await driver.page.$eval('#cover', (cover) => cover.innerText)).includes('needs WebGL 2'));
});

test('from a plain host, it shows its progress while it arrives', async (t) => {
  const driver = await Driver.start(t);
  const bytes = readFileSync(builtPage);
  const half = Math.floor(bytes.length / 2);
  let sendTheRest;
  const server = createServer((request, response) => {
    response.writeHead(200, {'Content-Type': 'text/html'}).write(bytes.subarray(0, half));
    sendTheRest = () => response.end(bytes.subarray(half));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  await driver.page.evaluate((address) => { location = address; }, `http://127.0.0.1:${server.address().port}/?report`);
  const progress = () => driver.page.evaluate(() => document.getElementById('progress')?.value).catch(() => 0);
  await driver.until(async () => await progress() > 0.4);
  assert.ok(await progress() < 0.7);
  sendTheRest();
  await driver.shows('Reset');
});

test('on an upright phone a lesson is under the picture, and its answer is clear of the keyboard', {skip: isFirefox}, async (t) => {
  const [width, height] = [390, 760];
  const driver = await Driver.start(t, {viewport: {width, height, deviceScaleFactor: 2, hasTouch: true}});
  await driver.open('#scene=lesson-01-stack');
  const lesson = await driver.placeOf('lesson');
  assert.ok(lesson.right - lesson.left > 0.95 * width);
  assert.ok(lesson.y > (await driver.placeOf('stage')).y);
  for (let strokes = 0; strokes < 12 && !(await driver.report()).controls.previous; ++strokes) {
    const finger = await driver.page.touchscreen.touchStart(lesson.x, height - 20);
    for (const up of [80, 160, 240]) await finger.move(lesson.x, height - 20 - up);
    await finger.end();
    await driver.placeOf('lesson');
  }
  const {x, y} = await driver.placeOf('answer');
  await driver.page.touchscreen.tap(x, y);
  await driver.eventually(({controls}) => controls.answer?.[3] / 2 < 0.4 * height);
  await driver.press('3', '0', 'Enter');
  await driver.shows('Right.');
  await driver.eventually(({controls}) => controls.next?.[3] / 2 < height);
});
