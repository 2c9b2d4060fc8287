/** As much of the Cache API as Thimble and WebLLM use. Past `quota` bytes, a write fails. */
export function memoryCaches(quota = Infinity) {
  const files = new Map();
  const size = () => [...files.values()].reduce((sum, { bytes }) => sum + bytes.byteLength, 0);
  const open = async (cache) => {
    const keyOf = (request) => `${cache} ${request.url ?? request}`;
    return {
      async put(request, response) {
        const bytes = await response.arrayBuffer();
        if (size() + bytes.byteLength > quota) throw new DOMException('', 'QuotaExceededError');
        files.set(keyOf(request), { bytes, headers: response.headers });
      },
      async match(request) {
        const file = files.get(keyOf(request));
        return file && new Response(file.bytes, { headers: file.headers });
      },
      keys: async () =>
        [...files.keys()]
          .filter((key) => key.startsWith(`${cache} `))
          .map((key) => new Request(key.slice(cache.length + 1))),
      delete: async (request) => files.delete(keyOf(request)),
    };
  };
  return { open, files };
}
