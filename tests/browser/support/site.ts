// A real `academy serve`, with its own database, on a free port.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "../../..");
export const BINARY = resolve(ROOT, process.env.ACADEMY_BIN ?? "target/debug/academy");

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

export class Site {
  private server: ChildProcess | undefined;
  private log = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "academy-browser-"));
  private readonly env: NodeJS.ProcessEnv;
  readonly url: string;

  static async create(): Promise<Site> {
    if (!existsSync(BINARY)) throw new Error(`There is no ${BINARY}. Run \`cargo build\`, or set ACADEMY_BIN.`);
    return new Site(`127.0.0.1:${await freePort()}`);
  }

  private constructor(address: string) {
    // Under root, Postgres and the sandbox run as other users, who must get through.
    chmodSync(this.folder, 0o755);
    this.url = `http://${address}`;
    // Never the developer's own database.
    this.env = { ...process.env, DATABASE_URL: undefined, ACADEMY_DATA_DIR: join(this.folder, "data"), ACADEMY_LISTEN: address };
  }

  async start(...options: string[]): Promise<void> {
    const server = (this.server = spawn(BINARY, ["serve", ...options], { env: this.env, stdio: ["ignore", "pipe", "pipe"] }));
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (data: Buffer) => (this.log += data.toString()));
    while (!(await fetch(`${this.url}/healthz`).catch(() => undefined))?.ok) {
      if (!this.running) throw new Error(`academy serve ended:\n${this.log}`);
      await sleep(200);
    }
  }

  /** What another `academy` command prints, on the same database. */
  command(...words: string[]): string {
    return execFileSync(BINARY, words, { env: this.env, encoding: "utf8" });
  }

  /** The link that creates the first administrator. */
  get setupLink(): string {
    return /http\S+\/setup\S+/.exec(this.log)?.[0] ?? "";
  }

  async stop(): Promise<void> {
    if (!this.server || !this.running) return;
    this.server.kill("SIGTERM");
    await once(this.server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private get running(): boolean {
    return this.server?.exitCode === null && this.server.signalCode === null;
  }
}
