import { inflateSync } from 'node:zlib';

/** The red, green and blue of each pixel of a PNG with eight bits to a channel. */
function* pixelsOf(png) {
  const [width, channels] = [png.readUInt32BE(16), png[25] === 6 ? 4 : 3];
  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12)
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  const data = inflateSync(Buffer.concat(chunks));
  const stride = width * channels;
  for (let at = 0, above = Buffer.alloc(stride); at < data.length; at += stride + 1) {
    const line = data.subarray(at + 1, at + 1 + stride);
    for (let x = 0; x < stride; x++) {
      const [left, up, corner] = [line[x - channels] ?? 0, above[x], above[x - channels] ?? 0];
      const off = (one) => Math.abs(left + up - corner - one);
      const nearest =
        off(left) <= off(up) && off(left) <= off(corner) ? left : off(up) <= off(corner) ? up : corner;
      line[x] +=
        data[at] === 1
          ? left
          : data[at] === 2
            ? up
            : data[at] === 3
              ? (left + up) >> 1
              : data[at] === 4
                ? nearest
                : 0;
    }
    for (let x = 0; x < stride; x += channels) yield [line[x], line[x + 1], line[x + 2]];
    above = line;
  }
}

/** A test page draws what must be covered in red, and what must be seen in green. */
export function coloursIn(base64) {
  const found = { red: false, green: false };
  for (const [red, green, blue] of pixelsOf(Buffer.from(base64, 'base64'))) {
    found.red ||= red > 240 && green < 30 && blue < 30;
    found.green ||= green > 240 && red < 30 && blue < 30;
  }
  return found;
}
