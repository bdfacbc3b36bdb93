import {
  CodeActionKind,
  createConnection,
  ErrorCodes,
  type InitializeParams,
  type InitializeResult,
  MarkupKind,
  ResponseError,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { NO_FILES } from "../../shared/core.js";
import type { Options } from "../../shared/types.js";
import { describeError } from "../cli/errors.js";
import { version } from "../cli/version.js";
import { core } from "../core.js";
import { Watcher } from "../watcher.js";
import { complete, definition, hover } from "./caret.js";
import { Publisher } from "./diagnostics.js";
import { quickFixes } from "./quick-fixes.js";
import { type OpenRecipe, Workspace } from "./workspace.js";

/** Changes that come within this time share one check. */
const CHECK_DELAY_MS = 50;
/** Watches are a resource that the whole machine shares. */
const MAX_WATCHED_FOLDERS = 1000;

const CAPABILITIES: InitializeResult["capabilities"] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [" ", "[", '"'] },
  hoverProvider: true,
  definitionProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

/** Serves on standard input and output until the editor ends the process. Its options override these. */
export function serve(options: Options): void {
  new Server(options).listen();
}

class Server {
  readonly #connection = createConnection(process.stdin, process.stdout);
  readonly #documents = new TextDocuments(TextDocument);
  readonly #publisher = new Publisher((params) => this.#connection.sendDiagnostics(params));
  /** Not every editor watches files, and none does outside its workspace. */
  readonly #watcher = new Watcher(() => this.#scheduleCheck());
  #options: Options;
  #takesVersions = false;
  #takesMarkdown = false;
  #roots = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(options: Options) {
    this.#options = options;
  }

  listen(): void {
    const connection = this.#connection;
    connection.onInitialize((params) => this.#initialize(params));
    connection.onCompletion((params) =>
      this.#answer(params, (recipe, path) => complete(recipe, path, params.position)),
    );
    connection.onHover((params) =>
      this.#answer(params, (recipe, path) => hover(recipe, path, params.position, this.#takesMarkdown)),
    );
    connection.onDefinition((params) =>
      this.#answer(params, (recipe, path) => definition(recipe, path, params.position)),
    );
    connection.onCodeAction((params) =>
      this.#answer(params, (recipe) => quickFixes(recipe, params, this.#takesVersions)),
    );
    connection.onDidChangeWatchedFiles(() => this.#scheduleCheck());
    this.#documents.onDidChangeContent(() => this.#scheduleCheck());
    this.#documents.onDidSave(() => this.#scheduleCheck());
    this.#documents.onDidClose(() => this.#scheduleCheck());
    this.#documents.listen(connection);
    connection.listen();
  }

  #initialize({ initializationOptions, capabilities }: InitializeParams) {
    this.#options = { ...this.#options, ...initializationOptions };
    this.#takesVersions = capabilities.workspace?.workspaceEdit?.documentChanges === true;
    this.#takesMarkdown = capabilities.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === true;
    try {
      core().on(NO_FILES)({ operation: "locate", options: this.#options });
    } catch (error) {
      return new ResponseError(ErrorCodes.InvalidParams, describeError(error), { retry: false });
    }
    return { capabilities: CAPABILITIES, serverInfo: { name: "recipe-check", version: version() } };
  }

  get #workspace(): Workspace {
    return new Workspace(this.#documents.all(), this.#options, this.#roots);
  }

  /** Null outside any recipe. After an I/O failure too, which the diagnostics show. */
  #answer<Answer>(
    { textDocument }: { textDocument: TextDocumentIdentifier },
    ask: (recipe: OpenRecipe, path: string) => Answer,
  ): Answer | null {
    try {
      const found = this.#workspace.find(textDocument.uri);
      return found ? ask(found.recipe, found.path) : null;
    } catch (error) {
      this.#connection.console.error(describeError(error));
      return null;
    }
  }

  #scheduleCheck(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const { recipes } = this.#workspace;
      this.#roots = new Set(recipes.map(({ root }) => root));
      this.#publisher.publish(recipes);
      this.#watcher.follow(
        recipes.map(({ interest }) => interest),
        MAX_WATCHED_FOLDERS,
      );
    }, CHECK_DELAY_MS);
  }
}
