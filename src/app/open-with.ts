interface Launching {
  launchQueue?: { setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void };
}

/** Calls back with the files that the system's "Open with" hands to the installed app. */
export function onOpenWith(receive: (files: Promise<File[]>) => void): void {
  (window as Launching).launchQueue?.setConsumer(({ files }) => {
    if (files.length > 0) receive(Promise.all(files.map((handle) => handle.getFile())));
  });
}
