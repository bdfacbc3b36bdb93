// What one conformance case has at hand: fixtures, sessions of the host, and a deadline.

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import type { RecipeSessionHandle, RecipeSessionOptions } from "../session.js";
import { cleanEnv, type Fixture, type FixtureOptions, writeFixtureRecipe } from "./fixture.js";

export interface HostAdapter {
  /** It must pass on every option that it is given. */
  createSession(options: RecipeSessionOptions): Promise<RecipeSessionHandle>;
}

export function demand(condition: unknown, failure: string): asserts condition {
  if (!condition) throw new Error(`The host does not conform: ${failure}.`);
}

export class Trial {
  private readonly cleanups: (() => unknown)[] = [];

  constructor(
    private readonly host: HostAdapter,
    private readonly timeoutMs: number,
  ) {}

  afterwards(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  fixture(options?: FixtureOptions): Fixture {
    const fixture = writeFixtureRecipe(options);
    this.afterwards(fixture.cleanup);
    return fixture;
  }

  /** The URL of a loopback server that lasts as long as the case. */
  async serve(listener: RequestListener): Promise<string> {
    const server = createServer(listener).listen(0, "127.0.0.1");
    this.afterwards(() => server.close().closeAllConnections());
    await once(server, "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  }

  /** With a credential that no provider knows, unless the options say otherwise. */
  async open(fixture: Fixture, options: Partial<RecipeSessionOptions> = {}): Promise<RecipeSessionHandle> {
    const credentials = new InMemoryCredentialStore();
    await credentials.modify("anthropic", async () => ({ type: "api_key", key: "conformance" }));
    const { recipeDir, workspaceDir: cwd } = fixture;
    const created = this.host.createSession({ recipeDir, cwd, env: cleanEnv(), credentials, ...options });
    const handle = await this.inTime(created, "creating a session");
    this.afterwards(() => handle.dispose());
    return handle;
  }

  async turn(fixture: Fixture, options: Partial<RecipeSessionOptions>): Promise<void> {
    const { session } = await this.open(fixture, options);
    await this.inTime(session.prompt("Begin."), "a turn");
  }

  async demandRefusal(created: Promise<unknown>, fault: string, named: string): Promise<void> {
    const error = await created.then(() => undefined, String);
    demand(error !== undefined, `it made a session with ${fault}`);
    demand(error.includes(named), `its error for ${fault} does not name ${named}: ${error}`);
  }

  async inTime<T>(work: Promise<T>, what: string): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<void>((resolve) => {
      timer = setTimeout(resolve, this.timeoutMs);
    }).then(() => demand(false, `${what} took over ${this.timeoutMs} ms`) as never);
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  /** A fault in the cleaning must not hide the case's own; disposal has cases of its own. */
  async end(): Promise<void> {
    for (const cleanup of this.cleanups) await this.inTime((async () => cleanup())(), "cleaning up").catch(() => {});
  }
}
