// A course's draft, as the server tells of it.

import { get, write } from "../api/client";

export interface Fault {
  file: string;
  line: number | null;
  problem: string;
  fix: string;
}

export interface Listed {
  path: string;
  revision: string;
  changed: boolean;
  overtaken: boolean;
}

export interface Titled {
  id: string;
  title: string;
  lesson?: string;
}

export interface Draft {
  files: Listed[];
  changes: number;
  faults: Fault[];
  gaps: Fault[];
  outline: { languages: string[]; lessons: Titled[]; exercises: Titled[] } | null;
  preview: string | null;
}

export interface Stored {
  text: string | null;
  revision: string | null;
  editor: string | null;
}

export interface Spot {
  file: string;
  line?: number | null;
}

export interface Verdict {
  state: "ok" | "fault" | "unknown";
  fault: Fault | null;
}

export class Course {
  readonly root: string;

  constructor(readonly id: string) {
    this.root = `/studio/courses/${id}`;
  }

  draft(preview: string, language: string, keys: boolean): Promise<Draft> {
    return get(`${this.root}?${new URLSearchParams({ preview, language, keys: String(keys) })}`);
  }

  file(path: string): Promise<Stored> {
    return get(this.fileUrl(path));
  }

  /** Gives the new revision. */
  async save(path: string, text: string, revision: string | null): Promise<string> {
    return (await write<{ revision: string }>("PUT", this.fileUrl(path), { body: { text, revision } })).revision;
  }

  change(body: Record<string, unknown>): Promise<Spot> {
    return write("POST", `${this.root}/changes`, { body });
  }

  /** Gives the run's id. */
  async run(file: string): Promise<string> {
    return (await write<{ id: string }>("POST", `${this.root}/runs`, { body: { file } })).id;
  }

  judge(run: string, file: string): Promise<Verdict> {
    return get(`${this.root}/runs/${run}?${new URLSearchParams({ file })}`);
  }

  private fileUrl(path: string): string {
    return `${this.root}/files/${path.split("/").map(encodeURIComponent).join("/")}`;
  }
}

/** The language in a translation's name, such as `ja` in `lesson.ja.md`. */
export function languageOf(path: string): string | undefined {
  return /\.([a-z]{2,3}(?:-\w+)*)\.(?:md|toml)$/.exec(path)?.[1];
}
