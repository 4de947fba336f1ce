// Keeps the files of the home folder in IndexedDB: settings, presets and the last runs.
import type { Files } from "./program";

const HOME = "/home/web_user";
const STORE = "files";
/** The files that the user has dropped or chosen. Each is kept for as long as a setting or a run names it. */
const GIVEN = `${HOME}/given/`;
/** Another tab may not yet have saved the run that names it. */
const MILLISECONDS_TO_BE_NAMED = 60_000;

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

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

function writeFile(files: Files, path: string, bytes: Uint8Array): void {
  files.mkdirTree(folderOf(path));
  files.writeFile(path, bytes);
}

/** A new place for a file that the user has given. */
export async function bringIn(files: Files, file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const path = `${GIVEN}${String(file.size)}-${String(file.lastModified)}/${file.name.replaceAll("/", "-")}`;
  writeFile(files, path, bytes);
  return path;
}

/**
 * Brings the stored files back, and returns the function that stores what has changed since. That touches no other file,
 * so two tabs keep each other's runs and presets. Of a mode's settings, the last to be changed are kept.
 */
export async function restore(files: Files, fail: (cause: string) => void): Promise<() => void> {
  // Sites on one host share their storage, so each folder has its own.
  const opening = indexedDB.open(`whorl:${location.pathname.replace(/[^/]*$/, "")}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
  const database = await result(opening);
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const stored = (await result(store.getAll())) as Stored[];
  const own = stored.filter(({ path }) => !path.startsWith(GIVEN)).map(({ bytes }) => new TextDecoder().decode(bytes));
  for (const { path, bytes, written } of stored) {
    if (!path.startsWith(GIVEN) || own.some((text) => text.includes(folderOf(path).slice(HOME.length)))) {
      writeFile(files, path, bytes);
      files.utime(path, written, written);
    } else if (Date.now() - written > MILLISECONDS_TO_BE_NAMED) {
      store.delete(path);
    }
  }
  let failing = false;
  let known = new Map(filesUnder(files, HOME));
  return () => {
    const now = new Map(filesUnder(files, HOME));
    const changed = [...now].filter(([path, written]) => known.get(path) !== written);
    const gone = [...known.keys()].filter((path) => !now.has(path));
    known = now;
    if (changed.length + gone.length === 0) return;
    const change = database.transaction(STORE, "readwrite");
    change.oncomplete = () => (failing = false);
    change.onabort = () => {
      // So that they are tried again.
      for (const [path] of changed) known.delete(path);
      if (!failing) fail(change.error?.message ?? "");
      failing = true;
    };
    for (const [path, written] of changed) change.objectStore(STORE).put({ path, bytes: files.readFile(path), written });
    for (const path of gone) change.objectStore(STORE).delete(path);
    change.commit();
  };
}
