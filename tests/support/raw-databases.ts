// Both run in the page. They use none of the app's code, so a fixture stays as its release wrote it.

export async function dumpDatabases() {
  const result = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  async function plain(value) {
    if (value instanceof Uint8Array) return { $bytes: value.toBase64() };
    if (value instanceof Blob) return { $blob: (await value.bytes()).toBase64() };
    if (Array.isArray(value)) return Promise.all(value.map(plain));
    if (typeof value !== 'object' || !value) return value;
    return Object.fromEntries(await plain(Object.entries(value)));
  }
  const dumps = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const stores = {};
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      const indexes = [...store.indexNames].map((index) => [index, store.index(index).keyPath]);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys()),
        result(store.getAll()),
      ]);
      stores[storeName] = { indexes, records: await plain(keys.map((key, n) => [key, values[n]])) };
    }
    dumps.push({ name, version, stores });
    database.close();
  }
  return dumps;
}

export async function loadDatabases(dumps) {
  const revive = (_key, value) => {
    if (value?.$bytes !== undefined) return Uint8Array.fromBase64(value.$bytes);
    return value?.$blob === undefined ? value : new Blob([Uint8Array.fromBase64(value.$blob)]);
  };
  for (const { name, version, stores } of JSON.parse(JSON.stringify(dumps), revive)) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [storeName, { indexes, records }] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [index, keyPath] of indexes) store.createIndex(index, keyPath);
        for (const [key, value] of records) store.put(value, key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }
}
