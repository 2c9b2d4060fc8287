import mammoth from 'mammoth';
import { checkOfficeFile } from '../../formats/xlsx';
import { htmlText } from '../../formats/html';

export async function docxText(bytes: Uint8Array, path: string): Promise<string> {
  checkOfficeFile(bytes, path);
  const { buffer } = new Uint8Array(bytes);
  // Its Node build reads `buffer` and its browser build `arrayBuffer`.
  const input = { arrayBuffer: buffer, buffer };
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value } = await mammoth.convertToHtml(input, { convertImage }).catch((cause: unknown) => {
    throw new Error(`${path} is damaged, or is not a Word document.`, { cause });
  });
  return htmlText(value);
}
