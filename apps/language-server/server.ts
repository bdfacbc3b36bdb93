import {
  type ClientCapabilities,
  CodeActionKind,
  ErrorCodes,
  type InitializeParams,
  type InitializeResult,
  MarkupKind,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { core } from "../../bindings/node/core.js";
import { NO_FILES } from "../../bindings/shared/core.js";
import type { Options } from "../../bindings/shared/types.js";
import { describeError } from "../shared/errors.js";
import { version } from "../shared/version.js";
import { Watcher } from "../shared/watcher.js";
import { complete, definition, hover } from "./caret.js";
import { Publisher } from "./diagnostics.js";
import { LifeCycle } from "./life-cycle.js";
import { documentSymbols, prepareRename, references, rename, workspaceSymbols } from "./names.js";
import { pathOfUri } from "./paths.js";
import { quickFixes } from "./quick-fixes.js";
import { Roots } from "./roots.js";
import { type OpenRecipe, Workspace } from "./workspace.js";

/** Changes that come within this time share one check. */
const CHECK_DELAY_MS = 50;
/** Watches are a resource that the whole machine shares. */
const MAX_WATCHED_FOLDERS = 1000;

const CAPABILITIES: InitializeResult["capabilities"] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [" ", "[", '"', "/"] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

/** Serves on standard input and output until the editor ends the process. Its options override these. */
export function serve(options: Options): void {
  new Server(options).listen();
}

class Server {
  readonly #life = new LifeCycle(process.stdin, process.stdout);
  readonly #connection = this.#life.connection;
  readonly #documents = new TextDocuments(TextDocument);
  readonly #publisher = new Publisher((params) => this.#connection.sendDiagnostics(params));
  /** Not every editor watches files, and none does outside its workspace. */
  readonly #watcher = new Watcher(() => this.#scheduleCheck());
  #options: Options;
  #client: ClientCapabilities = {};
  /** The folders that the editor has open. */
  #folders: string[] = [];
  readonly #roots = new Roots();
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
      this.#answer(params, (recipe, path) => quickFixes(recipe, path, params, this.#client)),
    );
    connection.onReferences((params) => this.#answer(params, (recipe, path) => references(recipe, path, params)));
    connection.onPrepareRename((params) =>
      this.#answer(params, (recipe, path) => prepareRename(recipe, path, params.position)),
    );
    connection.onRenameRequest((params) =>
      this.#answer(params, (recipe, path) => rename(recipe, path, params, this.#client, (note) => this.#tell(note))),
    );
    connection.onDocumentSymbol((params) => this.#answer(params, documentSymbols));
    connection.onWorkspaceSymbol(async ({ query }) =>
      workspaceSymbols(await this.#workspace.recipesWith(this.#folders), query),
    );
    connection.onDidChangeWatchedFiles(() => this.#scheduleCheck());
    this.#documents.onDidChangeContent(() => this.#scheduleCheck());
    this.#documents.onDidSave(() => this.#scheduleCheck());
    this.#documents.onDidClose(() => this.#scheduleCheck());
    this.#documents.listen(connection);
    connection.listen();
  }

  #initialize({ initializationOptions, capabilities, workspaceFolders, rootUri }: InitializeParams) {
    this.#options = { ...this.#options, ...initializationOptions };
    this.#client = capabilities;
    this.#folders = (workspaceFolders?.map(({ uri }) => uri) ?? [rootUri ?? ""]).flatMap((uri) => pathOfUri(uri) ?? []);
    try {
      core().on(NO_FILES)({ operation: "locate", options: this.#options });
    } catch (error) {
      return new ResponseError(ErrorCodes.InvalidParams, describeError(error), { retry: false });
    }
    this.#life.begin();
    const renameProvider = capabilities.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true;
    return {
      capabilities: { ...CAPABILITIES, renameProvider },
      serverInfo: { name: "recipe-check", version: version() },
    };
  }

  get #takesMarkdown(): boolean {
    return this.#client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === true;
  }

  get #workspace(): Workspace {
    return new Workspace(this.#documents.all(), this.#options, this.#roots.present);
  }

  #tell(message: string): void {
    this.#connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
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
      if (error instanceof ResponseError) throw error;
      this.#connection.console.error(describeError(error));
      return null;
    }
  }

  #scheduleCheck(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      if (!this.#life.isServing) return;
      const { recipes, openPaths } = this.#workspace;
      this.#publisher.publish(recipes);
      this.#roots.update(recipes, openPaths);
      this.#watcher.follow([...this.#roots.awaited, ...recipes.map(({ interest }) => interest)], MAX_WATCHED_FOLDERS);
    }, CHECK_DELAY_MS);
  }
}
