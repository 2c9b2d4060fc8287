import type { Gpu } from '../../core/model-host';

const GB = 2 ** 30;
const MB = 2 ** 20;
const ELSEWHERE = 'You can also add a model server on the Models page.';

/** What WebLLM asks of an adapter before it will start. */
const LIMITS = [
  ['maxStorageBuffersPerShaderStage', 10, 'storage buffers for each shader'],
  ['maxComputeWorkgroupStorageSize', 32 * 1024, 'bytes of workgroup memory'],
  ['maxBufferSize', 256 * MB, 'bytes in a buffer'],
] as const;

export async function inspectGpu(): Promise<Gpu> {
  if (!isSecureContext)
    return {
      problem: 'WebGPU needs a secure page. Open Thimble over https, or from localhost.',
    };
  if (!navigator.gpu)
    return {
      problem: `This browser has no WebGPU, which models need. Open Thimble in a current Chrome or Edge. ${ELSEWHERE}`,
    };
  const adapter = await navigator.gpu
    .requestAdapter({ powerPreference: 'high-performance' })
    .catch(() => null);
  if (!adapter)
    return {
      problem:
        'WebGPU found no GPU. Turn on graphics acceleration in the browser’s settings and update ' +
        `the graphics driver. On Linux, also turn on chrome://flags/#enable-vulkan. ${ELSEWHERE}`,
    };
  for (const [name, needed, unit] of LIMITS)
    if (adapter.limits[name] < needed)
      return {
        problem:
          `This browser’s WebGPU allows ${adapter.limits[name]} ${unit}, and models need ` +
          `${needed}. Try a current Chrome or Edge, or another device. ${ELSEWHERE}`,
      };
  return {
    f16: adapter.features.has('shader-f16'),
    // WebLLM asks for one of these two sizes, whatever else the adapter would allow.
    largestBuffer: adapter.limits.maxStorageBufferBindingSize >= GB ? GB : 128 * MB,
    software: adapter.info.isFallbackAdapter,
  };
}
