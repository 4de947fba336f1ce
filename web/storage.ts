// Keeps the files of the home folder in IndexedDB: settings, presets and the last runs.
import type { Files } from "./program";

const HOME = "/home/web_user";
const STORE = "files";

interface Stored {
  path: string;
  bytes: Uint8Array;
  written: number;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser refuses to store anything"));
  });
}

/** Each file, and when it was written. Drafts, and a run's mark that it is in use, end with the page. */
function* filesUnder(files: Files, folder: string): Generator<[string, number]> {
  for (const name of files.readdir(folder)) {
    if (name === "." || name === ".." || name === "in-use") continue;
    const path = `${folder}/${name}`;
    const { mode, mtime } = files.stat(path);
    if (files.isDir(mode)) yield* filesUnder(files, path);
    else yield [path, mtime.getTime()];
  }
}

export function writeFile(files: Files, path: string, bytes: Uint8Array): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes);
}

/** A new place for a file that the user has given. It is kept, since a remembered scene may name it. */
export async function bringIn(files: Files, file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const path = `${HOME}/given/${String(file.size)}-${String(file.lastModified)}/${file.name.replaceAll("/", "-")}`;
  writeFile(files, path, bytes);
  return path;
}

/**
 * Brings the stored files back, and returns the function that stores what has changed since. That touches no other file,
 * so two tabs do not undo each other's work.
 */
export async function restore(files: Files, fail: (cause: string) => void): Promise<() => void> {
  // Sites on one host share their storage, so each folder has its own.
  const opening = indexedDB.open(`whorl:${location.pathname.replace(/[^/]*$/, "")}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
  const database = await result(opening);
  for (const { path, bytes, written } of (await result(database.transaction(STORE).objectStore(STORE).getAll())) as Stored[]) {
    writeFile(files, path, bytes);
    files.utime(path, written, written);
  }
  let known = new Map(filesUnder(files, HOME));
  return () => {
    const now = new Map(filesUnder(files, HOME));
    const changed = [...now].filter(([path, written]) => known.get(path) !== written);
    const gone = [...known.keys()].filter((path) => !now.has(path));
    known = now;
    if (changed.length + gone.length === 0) return;
    const change = database.transaction(STORE, "readwrite");
    change.onabort = () => fail(change.error?.message ?? "");
    for (const [path, written] of changed) change.objectStore(STORE).put({ path, bytes: files.readFile(path), written });
    for (const path of gone) change.objectStore(STORE).delete(path);
    change.commit();
  };
}
