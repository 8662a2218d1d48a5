/** A .zip of [name, bytes] pairs, stored as they are. It pauses between files. */
async function zipOf(files) {
  const crcTable = Uint32Array.from({length: 256}, (_, n) => {
    for (let bit = 0; bit < 8; ++bit) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
    return n;
  });
  const crcOf = (bytes) => {
    let crc = ~0;
    for (let i = 0; i < bytes.length; ++i) crc = crcTable[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
    return ~crc;
  };
  const u16 = (n) => [n & 255, (n >>> 8) & 255];
  const u32 = (n) => [...u16(n), ...u16(n >>> 16)];
  const [version, namesAreUtf8, stored, firstOfJanuary1980] = [20, 0x800, 0, 0x210000];

  const bodies = [];
  const directory = [];
  let offset = 0;
  let lastPause = performance.now();
  for (const [text, bytes] of files) {
    const name = new TextEncoder().encode(text);
    const entry = [...u16(version), ...u16(namesAreUtf8), ...u16(stored), ...u32(firstOfJanuary1980),
      ...u32(crcOf(bytes)), ...u32(bytes.length), ...u32(bytes.length), ...u16(name.length), ...u16(0)];
    const header = Uint8Array.of(...u32(0x04034b50), ...entry, ...name);
    bodies.push(new Blob([header, bytes]));
    directory.push(...u32(0x02014b50), ...u16(version), ...entry, ...Array(10).fill(0), ...u32(offset), ...name);
    offset += header.length + bytes.length;
    if (performance.now() > lastPause + 10) {
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  }
  const end = [...u32(0x06054b50), ...u32(0), ...u16(files.length), ...u16(files.length),
    ...u32(directory.length), ...u32(offset), ...u16(0)];
  return new Blob([...bodies, Uint8Array.from(directory), Uint8Array.from(end)]);
}
