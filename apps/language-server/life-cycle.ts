import {
  type Connection,
  createConnection,
  ErrorCodes,
  Message,
  type ResponseMessage,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";

/** A connection that serves only between `initialize` and `shutdown`. The library leaves that to each server. */
export class LifeCycle {
  readonly connection: Connection;
  readonly #writer: StreamMessageWriter;
  #state: "new" | "serving" | "shut down" = "new";

  constructor(input: NodeJS.ReadableStream, output: NodeJS.WritableStream) {
    this.#writer = new StreamMessageWriter(output);
    this.connection = createConnection(new StreamMessageReader(input), this.#writer, {
      messageStrategy: { handleMessage: (message, next) => (this.#admits(message) ? next(message) : undefined) },
    });
    this.connection.onShutdown(() => {
      this.#state = "shut down";
    });
    // An editor that is killed sends no `exit`.
    for (const event of ["end", "close"]) input.on(event, () => process.exit(this.#state === "shut down" ? 0 : 1));
  }

  get isServing(): boolean {
    return this.#state === "serving";
  }

  /** Call it once `initialize` has succeeded. */
  begin(): void {
    this.#state = "serving";
  }

  /** A request that is not admitted gets its error here; a notification is dropped. */
  #admits(message: Message): boolean {
    if (Message.isNotification(message)) return this.isServing || message.method === "exit";
    if (!Message.isRequest(message)) return true;
    if (this.#state === (message.method === "initialize" ? "new" : "serving")) return true;
    const error =
      this.#state === "new"
        ? { code: ErrorCodes.ServerNotInitialized, message: 'the first request must be "initialize"' }
        : { code: ErrorCodes.InvalidRequest, message: `the server is ${this.#state} already` };
    const response: ResponseMessage = { jsonrpc: "2.0", id: message.id, error };
    this.#writer.write(response);
    return false;
  }
}
