import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Draft, Originals } from "./draft.js";
import { deserialize, deserializeStored, laterRelease, serialize } from "./format.js";

/** Of the database, and of the key in local storage that held the draft before there was one. */
const NAME = "recipe-check.playground";
const CURRENT = "current";

interface Head {
  text: string;
  /** New with each save. */
  revision: string;
  /** New when a recipe takes another's place. Drafts of one lineage are edits of one another, and share originals. */
  lineage: string;
}

interface Schema extends DBSchema {
  draft: { key: typeof CURRENT; value: Head };
  originals: { key: number; value: Uint8Array<ArrayBuffer> };
}

interface Connection {
  database: IDBPDatabase<Schema>;
  tabs: BroadcastChannel;
}

export interface Stored {
  draft: Draft;
  /** It grew out of the draft that this tab last read or wrote. */
  isDescendant: boolean;
  /** Says that this tab goes on from it. */
  adopt(): void;
}

/** What a save does with the draft that is stored: follows on from it, replaces it, or replaces it even if unseen. */
export type Saving = "edit" | "replace" | "overwrite";

/** The one draft that all tabs of this browser share. No tab overwrites a value that it has not seen. */
export class DraftStorage {
  readonly #connection: Promise<Connection>;
  #seen: (Head & Pick<Draft, "originals">) | undefined;

  constructor(onOtherSave: () => void) {
    this.#connection = connect(onOtherSave);
  }

  /** What is stored, unless this tab has seen it or the browser blocks storage. Throws if it cannot be opened. */
  async unseen(): Promise<Stored | undefined> {
    const connection = await this.#connection.catch((error: Error) => {
      if (error.name === "VersionError") throw laterRelease();
    });
    if (!connection) return undefined;
    const transaction = connection.database.transaction(["draft", "originals"]);
    const head = (await transaction.objectStore("draft").get(CURRENT)) ?? headInLocalStorage();
    if (!head || head.revision === this.#seen?.revision) return undefined;
    const isDescendant = head.lineage === this.#seen?.lineage;
    let originals: Originals | undefined = this.#seen?.originals;
    if (!isDescendant) {
      const store = transaction.objectStore("originals");
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      originals = new Map(values.map((bytes, index) => [keys[index] as number, bytes]));
    }
    const adopt = () => {
      this.#seen = { ...head, originals };
    };
    return { draft: deserializeStored(head.text, originals), isDescendant, adopt };
  }

  /** False if that would overwrite something unseen. Throws if the browser refuses, or it could not be read back. */
  async save(draft: Draft, saving: Saving): Promise<boolean> {
    const text = serialize(draft);
    deserialize(text, draft.originals);
    const { database, tabs } = await this.#connection;
    const transaction = database.transaction(["draft", "originals"], "readwrite");
    const [heads, store] = [transaction.objectStore("draft"), transaction.objectStore("originals")];
    const write = async (): Promise<Head | undefined> => {
      const [current, keys] = await Promise.all([heads.get(CURRENT), store.getAllKeys()]);
      const stored = current ?? headInLocalStorage();
      if (stored && stored.revision !== this.#seen?.revision && saving !== "overwrite") return undefined;
      const revision = crypto.getRandomValues(new Uint32Array(4)).join("-");
      const lineage = saving === "edit" && stored ? stored.lineage : revision;
      const head = { text, revision, lineage };
      const used = new Set(draft.snapshot.files.map((file) => file.original));
      const kept = new Set(lineage === revision ? [] : keys.filter((key) => used.has(key)));
      const added = [...(draft.originals ?? [])].filter(([key]) => used.has(key) && !kept.has(key));
      await Promise.all([
        ...keys.filter((key) => !kept.has(key)).map((key) => store.delete(key)),
        ...added.map(([key, bytes]) => store.put(bytes, key)),
        heads.put(head, CURRENT),
      ]);
      if (stored !== current) transaction.addEventListener("complete", () => localStorage.removeItem(NAME));
      return head;
    };
    const [head] = await Promise.all([write(), transaction.done]);
    if (!head) return false;
    this.#seen = { ...head, originals: draft.originals };
    tabs.postMessage(null);
    return true;
  }
}

/** All that this browser holds, whichever release wrote it, as the files of an archive. */
export async function storedFiles(): Promise<Record<string, string | Uint8Array>> {
  const files: Record<string, string | Uint8Array> = {};
  const early = localStorage.getItem(NAME);
  if (early !== null) files["local-storage.json"] = early;
  const database = await openDB(NAME);
  for (const store of database.objectStoreNames) {
    const [keys, values] = await Promise.all([database.getAllKeys(store), database.getAll(store)]);
    for (const [index, value] of values.entries()) {
      const name = `${store}/${encodeURIComponent(String(keys[index]))}`;
      if (value instanceof Uint8Array) files[name] = value;
      else files[`${name}.json`] = typeof value?.text === "string" ? value.text : JSON.stringify(value);
    }
  }
  database.close();
  return files;
}

/** A browser that blocks storage may refuse either. */
async function connect(onOtherSave: () => void): Promise<Connection> {
  const tabs = new BroadcastChannel(NAME);
  tabs.addEventListener("message", onOtherSave);
  const database = await openDB<Schema>(NAME, 1, {
    upgrade(created) {
      created.createObjectStore("draft");
      created.createObjectStore("originals");
    },
  });
  // A later release, in another tab, waits to upgrade it.
  database.addEventListener("versionchange", () => database.close());
  return { database, tabs };
}

/** It counts until the first save moves it to the database. */
function headInLocalStorage(): Head | undefined {
  const text = localStorage.getItem(NAME);
  return text === null ? undefined : { text, revision: text, lineage: NAME };
}
