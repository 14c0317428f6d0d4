import { guidOf } from "../../format/modern/guid.js";
import type { FileList, ListedFile } from "../files/file-list.js";
import { codeOf, hasSection } from "../files/parsed.js";
import { LibraryIndex, parsedLibrary } from "./library-index.js";
import type { LibraryObject } from "./library-object.js";

export type { LibraryObject };

/** Every entry of a file's library, in the order of its directory. */
export async function libraryObjectsOf(files: FileList, file: ListedFile): Promise<LibraryObject[]> {
  if (!hasSection(file, "library")) return [];
  const { bytes, entries } = await parsedLibrary(files, file);
  return entries.map((entry) => ({ file, code: codeOf(entry, bytes), ...entry }));
}

/** Loads each library object on its first call, into memory of its own. */
export class LibraryCache {
  private readonly known = new Map<string, LibraryObject | "missing">();
  private readonly searches = new Map<string, Promise<LibraryObject | "missing">>();

  constructor(private readonly files: FileList) {}

  /** Undefined until `load` has answered. */
  peek(id: string): LibraryObject | "missing" | undefined {
    return this.known.get(id);
  }

  load(id: string): Promise<LibraryObject | "missing"> {
    let search = this.searches.get(id);
    if (!search) {
      search = this.search(id).then((object) => {
        this.known.set(id, object);
        return object;
      });
      this.searches.set(id, search);
    }
    return search;
  }

  private async search(id: string): Promise<LibraryObject | "missing"> {
    const found = await LibraryIndex.of(this.files).find(id);
    if (!found) return (await import("../modern/stock-objects.js")).standInFor(id) ?? "missing";
    const { file, entry, bytes } = found;
    // A translation would keep the whole of its file in memory.
    return {
      ...entry,
      translation: undefined,
      file,
      code: entry.translation?.code() ?? new Uint8Array(codeOf(entry, bytes)),
    };
  }
}

/** Whether the files offer library objects, and have no objects of their own that could call them. */
export function holdsOnlyLibraries({ files }: Pick<FileList, "files">): boolean {
  const own = files.filter(({ layer }) => !layer.context);
  const draws = own.some((file) => file.kind === "model" || hasSection(file, "objects"));
  return !draws && own.some((file) => hasSection(file, "library"));
}

/** An id is spelt as the tools of its caller's era spell it, so that the user can search for it. */
export function missingObjectMessage(id: string, caller: ListedFile | undefined): string {
  return `no library holds the object ${caller?.modern ? guidOf(id) : id}`;
}
