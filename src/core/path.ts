/**
 * The one spelling of a workspace path: NFC, forward slashes, none at either end. The root is ''.
 * Throws if the path climbs out of the workspace.
 */
export function cleanPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.normalize('NFC').split(/[/\\]/)) {
    if (part === '' || part === '.') continue;
    if (part !== '..') parts.push(part);
    else if (parts.pop() === undefined) {
      throw new Error(`${path} is outside the workspace. Use a path inside it.`);
    }
  }
  if (path.includes('\0')) throw new Error('A path cannot hold a NUL character.');
  return parts.join('/');
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The name without its extension. */
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, '');

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const joinPath = (folder: string, name: string): string =>
  folder ? `${folder}/${name}` : name;

/** Lower case and without the dot; '' when there is none. */
export function extensionOf(path: string): string {
  const name = nameOf(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : '';
}

/** True for the folder itself and for everything below it. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);
