import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { catalogue } from '../../src/model/library/catalogue';
import { LIBRARY } from '../../src/model/library/shelf';
import { fill } from '../../src/model/library/transfer';
import { readLanguage } from '../../src/model/gpu/open-stored';
import { memoryCaches } from './memory-caches';

const { THIMBLE_MIRROR: mirror, THIMBLE_LAVAPIPE: lavapipe } = process.env;

export const hasWebGpu = Boolean(mirror && lavapipe);
export const WEBGPU_NEEDS = 'needs THIMBLE_MIRROR and THIMBLE_LAVAPIPE';

/** WebLLM's runtime has paths for Node that do not work, and picks them by this property. */
async function asBrowser(work) {
  const node = Object.getOwnPropertyDescriptor(process.versions, 'node');
  Object.defineProperty(process.versions, 'node', { ...node, value: undefined });
  try {
    return await work();
  } finally {
    Object.defineProperty(process.versions, 'node', node);
  }
}

const RTLD_LAZY_NODELETE = 0x1001;

/** Dawn looks for the Vulkan loader by name, and LD_LIBRARY_PATH is read only as a process starts. */
function findLavapipe() {
  process.env.VK_DRIVER_FILES = join(lavapipe, 'share/vulkan/icd.d/lvp_icd.x86_64.json');
  try {
    process.dlopen({ exports: {} }, join(lavapipe, 'lib/libvulkan.so.1'), RTLD_LAZY_NODELETE);
  } catch (error) {
    // It is no Node module, but it stays loaded.
    if (!error.message.includes('self-register')) throw error;
  }
}

/** Loads a model of the catalogue from the mirror into WebLLM, under Node, on Dawn and lavapipe. */
export async function loadOnLavapipe(id, window = 4096, logitProcessor) {
  findLavapipe();
  const dawn = await import('webgpu');
  globalThis.navigator ??= {};
  globalThis.navigator.gpu ??= dawn.create([]);
  const page = { self: globalThis, location: new URL('http://localhost/'), caches: memoryCaches() };
  Object.assign(globalThis, dawn.globals, page);

  const { build, source } = catalogue(false).find((listing) => listing.id === id);
  const fromMirror = async (name) => {
    const url = name === LIBRARY ? source.library : source.weights + name;
    return new Uint8Array(await readFile(join(mirror, url.slice('https://'.length)))).buffer;
  };
  await fill(build, fromMirror, () => {});
  return asBrowser(async () => {
    const { engineOf, loadWebLlm } = await import('../../src/model/runtimes/webllm');
    const webllm = await loadWebLlm(build, window);
    if (logitProcessor) {
      webllm.setLogitProcessorRegistry(new Map([[build, logitProcessor]]));
      await webllm.reload(build, { context_window_size: window });
    }
    return { build, webllm, engine: engineOf(webllm, build), ...(await readLanguage(build)) };
  });
}
