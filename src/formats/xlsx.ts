export interface Sheet {
  name: string;
  /** A date is ISO text, with its time only if it has one. A formula gives its stored result. */
  rows: (string | number | null)[][];
}

/** Office wraps an encrypted file in its older container, which .doc and .xls files use too. */
export function checkOfficeFile(bytes: Uint8Array, path: string): void {
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    throw new Error(
      `${path} is protected by a password, or in an old Office format. Save a copy as DOCX or XLSX with no password.`,
    );
  }
}

function toCell(value: unknown): string | number | null {
  // Fifteen digits is what a spreadsheet shows; the rest is the noise of binary fractions.
  if (typeof value === 'number') return Number(value.toPrecision(15));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (!(value instanceof Date)) return typeof value === 'string' ? value : null;
  if (Number.isNaN(value.getTime())) return null;
  const stamp = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  const [day, time] = [stamp.slice(0, 10), stamp.slice(11, 19)];
  // A time of day is stored as a fraction of the spreadsheet's day zero.
  if (/^1899-12-3/.test(day)) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

/** Every sheet. Throws, naming the cause, for a locked or damaged file. The parser loads lazily. */
export async function readSheets(bytes: Uint8Array, path = 'This file'): Promise<Sheet[]> {
  checkOfficeFile(bytes, path);
  const { default: read } = await import('read-excel-file/universal');
  const sheets = await read(bytes).catch((cause: unknown) => {
    throw new Error(`${path} is damaged, or is not an XLSX workbook.`, { cause });
  });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(toCell)),
  }));
}
