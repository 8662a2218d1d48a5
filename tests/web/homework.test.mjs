// The page that `assign` writes for a class, and what a student saves from SweepLab's own.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';
import {pathToFileURL} from 'node:url';
import {Driver, native, serve} from './driver.mjs';

function assign(driver, roster) {
  const folder = join(driver.folder, 'week');
  native(['assign', 'homework-column', driver.write('roster.csv', roster), '-o', folder, '--set', 'title=<b>Week</b> 1']);
  return (file) => join(folder, file);
}

/** Gives what the page then says. */
async function ask(page, typed) {
  await page.waitForSelector('#who', {visible: true});
  await page.$eval('#who', (box) => box.select());
  await page.type('#who', typed);
  await page.click('#find');
  return (await page.waitForFunction(() => document.getElementById('message').textContent)).jsonValue();
}

test('a student types any of their IDs, gets their own files, and checks their work', async (t) => {
  const driver = await Driver.start(t);
  const inFolder = assign(driver, 'name,id,email\nKilo Once,7701,k@x.example\nLima Doce,7702,l@x.example');
  await driver.page.goto(`${pathToFileURL(inFolder('post/index.html'))}?report`);
  assert.match(await ask(driver.page, '7703'), /no homework/);
  assert.equal(await driver.page.$eval('#homework', (part) => part.hidden), true);
  for (const [typed, stem] of [[' 007701 ', 'kilo-once-7701'], ['L@X.example', 'lima-doce-7702']]) {
    assert.match(await ask(driver.page, typed), /This is the homework/);
    await driver.page.click('[data-file="homework.json"]');
    assert.deepEqual(await driver.downloaded('homework.json'), readFileSync(inFolder(`students/${stem}.json`)));
  }
  assert.equal(await driver.page.$eval('#title', (title) => title.textContent), '<b>Week</b> 1');
  const starter = join(driver.folder, 'expected.py');
  native(['export', inFolder('students/lima-doce-7702.json'), '--what', 'starter', '-o', starter]);
  await driver.page.click('[data-file="homework.py"]');
  assert.deepEqual(await driver.downloaded('homework.py'), readFileSync(starter));

  const [tab] = await Promise.all([new Promise((resolve) => driver.page.once('popup', resolve)), driver.page.click('#open')]);
  await driver.switchTo(tab);
  await driver.settled();
  await driver.click('homework/starter');
  assert.deepEqual(await driver.downloaded('homework-starter.py'), readFileSync(starter));
  await driver.reload();
  await driver.drop({'out.txt': readFileSync(inFolder('answers/lima-doce-7702.csv'), 'utf8')});
  await driver.shows('Correct');
  await driver.drop({'other.txt': readFileSync(inFolder('answers/kilo-once-7701.csv'), 'utf8')});
  await driver.eventually((report) => report.texts.includes('other.txt') && !report.texts.some((text) => text.includes('Correct')));
});

test('in a frame, it takes a name, and SweepLab takes its place', async (t) => {
  const driver = await Driver.start(t);
  const inFolder = assign(driver, 'name\nKílo Once\nLima Doce');
  const inner = await serve(t, () => readFileSync(inFolder('post/index.html')));
  const outer = await serve(t, () => `<iframe src="http://localhost:${inner}/?report" width="1200" height="680"
    sandbox="allow-scripts allow-same-origin allow-downloads allow-modals"></iframe>`);
  await driver.page.goto(`http://127.0.0.1:${outer}/`);
  driver.frame = await (await driver.page.$('iframe')).contentFrame();
  assert.match(await ask(driver.frame, 'once, kilo'), /This is the homework/);
  await driver.frame.click('#open');
  await driver.eventually((report) => report.title.includes('Week'));
});

test("an exercise's script is saved as a file that can be marked", async (t) => {
  const driver = await Driver.start(t);
  await driver.open('#scene=exercise-2-pgs');
  await driver.drop({'a.lua': 'for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end'});
  await driver.shows('Correct');
  await driver.click('script/save');
  const saved = driver.write('saved.lua', await driver.downloaded('exercise-2-pgs.lua'));
  assert.match(native(['verify', 'exercise-2-pgs', saved]), /Correct/);
});
