import { expect, test } from 'vitest';
import { fixture, memoryWorkspace } from '../../support/workspace';

const read = (name, content = fixture(name)) =>
  memoryWorkspace({ [name]: content }).documents.text(name);

test('a PDF keeps its pages, paragraphs and the cells of a row', async () => {
  const { text, pageLines } = await read('reportlab.pdf');
  expect(text).toContain('[page 2]\nFees\n\nItem  Price\nLocker  €35\nCafé voucher  €4\n');
  expect(pageLines.map((line) => text.split('\n')[line - 1])).toEqual([
    '[page 1]',
    '[page 2]',
    '[page 3]',
  ]);
  expect((await read('libreoffice.pdf')).text).toMatch(
    /Zoë proposed a new slipway\.[^]*\[page 2\]\nOther business/,
  );
});

test('a Word file keeps its headings, lists and table rows', async () => {
  const { text } = await read('libreoffice.docx');
  expect(text).toContain(
    '# Committee minutes\n\nZoë proposed a new slipway.\n\n1. Get three quotes\n2. Vote in spring',
  );
  expect(text).toContain('Builder | Quote\nMarsh and Daughters | 4,800');
});

test('a workbook shows every sheet, with dates, zeros and the results of formulas', async () => {
  expect((await read('openpyxl.xlsx')).text).toBe(
    '# Sheet: Boats\nName | Bought | Price | Code\nHeron | 2024-05-17 | 0.3 | 007\n\n# Sheet: Paddles\nCarbon | 12\n',
  );
  expect((await read('libreoffice.xlsx')).text).toContain('Sum | 42');
});

test('a stray NUL does not make text a binary, and UTF-16 needs no mark', async () => {
  expect((await read('a.csv', 'a,b\0\n')).text).toBe('a,b\0\n');
  expect((await read('a.csv', Buffer.from('a,b\n1,2\n', 'utf16le'))).text).toBe('a,b\n1,2\n');
});

test('HTML is read as a reader sees it', async () => {
  const html =
    '<style>p{}</style><h2>Tom &amp; Jo</h2><p>One\n <b>tw</b>o<br>three<script>x()</script>';
  expect((await read('a.html', html)).text).toBe('## Tom & Jo\n\nOne two\nthree');
});

test.each([
  ['scan.pdf', 'is a scan'],
  ['locked.pdf', 'protected by a password'],
  ['locked.xlsx', 'protected by a password'],
  ['picture.png', 'is an image'],
  ['locked.docx', 'protected by a password', fixture('locked.xlsx')],
  ['picture.dat', 'is a binary file', fixture('picture.png')],
  ['cut.pdf', 'is damaged', fixture('reportlab.pdf').slice(0, 200)],
  ['cut.docx', 'is damaged', fixture('libreoffice.docx').slice(0, 2000)],
  ['cut.xlsx', 'is damaged', fixture('openpyxl.xlsx').slice(0, 2000)],
])('%s %s, and the error says so', (name, cause, content) =>
  expect(read(name, content)).rejects.toThrow(cause),
);
