// Puts the compiled program and the page around it into one HTML file.
//   node assemble.mjs PROGRAM.js ICON.svg OUTPUT.html NOTICE...
import {execFileSync} from 'node:child_process';
import {readFileSync, renameSync, writeFileSync} from 'node:fs';
import {gzipSync} from 'node:zlib';

const [program, icon, output, ...notices] = process.argv.slice(2);
const text = (path) => readFileSync(path, 'utf8');
const own = (name) => text(new URL(`page/${name}`, import.meta.url));

// libdeflate's gzip, if SWEEPLAB_GZIP names it, packs 4% tighter than zlib does.
const input = readFileSync(program.replace(/\.js$/, '.wasm'));
const packed = process.env.SWEEPLAB_GZIP
  ? execFileSync(process.env.SWEEPLAB_GZIP, ['-12'], {input, maxBuffer: input.length})
  : gzipSync(input, {level: 9});

// The browser runs each piece's second script as it arrives, which moves the progress bar.
const pieceBytes = 96 * 1024;
const pieces = [];
for (let start = 0; start < packed.length; start += pieceBytes) {
  const piece = packed.subarray(start, start + pieceBytes);
  const share = ((start + piece.length) / packed.length).toFixed(2);
  pieces.push(`<script type="text/plain" class="program">${piece.toString('base64')}</script>`,
    `<script>document.getElementById('progress').value = ${share};</script>`);
}

const scripts = ['screen', 'input', 'clipboard', 'files', 'address', 'memory', 'page'].map((name) => own(`${name}.js`));
const parts = {
  ICON: `data:image/svg+xml;base64,${readFileSync(icon).toString('base64')}`,
  PROGRAM: pieces.join('\n'),
  NOTICES: notices.map(text).join('\n\n').replace(/<(?=\/?script|!--)/gi, '< '),
  SCRIPTS: [text(program), ...scripts].join('\n'),
};
writeFileSync(`${output}.tmp`, own('index.html').replace(/@([A-Z]+)@/g, (_, name) => parts[name]));
renameSync(`${output}.tmp`, output);
