import fc from 'fast-check';
import { expect, test } from 'vitest';
import { page } from '../../../src/context/paging';

const MARKER = /\[More: read_file path="f\.txt" offset=(\d+)(?: column=(\d+))?\]$/;
const count = async (text) => text.match(/[a-z]{1,4}|[^]/gu)?.length ?? 0;

const piece = fc.oneof(
  fc.constantFrom('\n', '\r\n', '\n\n', '\r', ' ', '😀', '語', 'é', '$&'),
  fc.string(),
  fc.tuple(fc.constantFrom('word ', '7', '語', '😀'), fc.nat(400)).map(([it, n]) => it.repeat(n)),
);

test('the pages put together equal the file, and none exceeds its caps', async () => {
  const property = fc.asyncProperty(
    fc.array(piece, { minLength: 1, maxLength: 30 }).map((pieces) => `${pieces.join('')}.`),
    fc.integer({ min: 256, max: 3000 }),
    fc.integer({ min: 120, max: 700 }),
    fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
    fc.constantFrom('', '\n'),
    async (start, bytes, tokens, limit, ending) => {
      const text = start + ending;
      let whole = '';
      for (let place = {}; ;) {
        const result = await page(
          { path: 'f.txt', text, limit, ...place },
          { bytes, tokens, count },
        );
        expect(Buffer.byteLength(result)).toBeLessThanOrEqual(bytes);
        expect(await count(result)).toBeLessThanOrEqual(tokens);
        expect(result.isWellFormed()).toBe(true);
        const body = result.slice(result.indexOf('\n') + 1);
        const more = MARKER.exec(body);
        whole += more ? body.slice(0, more.index - (more[2] ? 1 : 0)) : body;
        if (!more) break;
        place = { offset: Number(more[1]), column: Number(more[2] ?? 1) };
      }
      expect(whole).toBe(text);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test('a place past the end is refused with the range that exists', async () => {
  const roomy = { bytes: 1000, tokens: 1000, count };
  const request = { path: 'f.txt', text: 'a\nb\n' };
  await expect(page({ ...request, offset: 3 }, roomy)).rejects.toThrow('from 1 to 2');
  await expect(page({ ...request, column: 9 }, roomy)).rejects.toThrow('Leave column out');
  expect(await page({ ...request, limit: 0 }, roomy)).toBe('f.txt: 2 lines, 4 characters');
});
