// What the user of `pi` has set up to guard tools holds for the recipe's children too, and no shell gets Pi's keys.

import type {
  Args,
  ExtensionAPI,
  ExtensionContext,
  ExtensionRunner,
  InlineExtension,
} from "@earendil-works/pi-coding-agent";
import { withProcessEnv } from "../../runtime/environment.js";
import { currentScope } from "../../runtime/extensions/scope.js";
import { modelNamesOf } from "../../runtime/model/names.js";
import type { Plan } from "../../runtime/session/plan.js";
import { isolatedSettings } from "../../runtime/session/settings.js";
import { SHELL_TOOLS } from "../../runtime/session/shell.js";
import type { Startup } from "../../runtime/session/startup.js";
import type { AnyTool } from "../../runtime/session/types.js";
import { sessionOf } from "./session.js";
import { permittedBy } from "./tool-flags.js";

type Handler = (event: object, ctx: unknown) => unknown;

/** Marks the event of a child's call. */
const OF_CHILD = Symbol("of a child");

export class Guards {
  /** The API for the root's recipe. Its handlers skip the calls of children, which have their own copy of each extension. */
  readonly api: ExtensionAPI;
  readonly #ours = new WeakSet<AnyTool>();
  /** The user's tools, as they were registered. */
  readonly #users = new Map<string, AnyTool>();
  #runner!: ExtensionRunner;

  constructor(
    /** Its handlers see the calls of children too. */
    readonly pi: ExtensionAPI,
  ) {
    const on = (name: string, handler: Handler): unknown =>
      (pi.on as (name: string, handler: Handler) => unknown)(name, (event, ctx) =>
        OF_CHILD in event ? undefined : handler(event, ctx),
      );
    this.api = {
      ...pi,
      on: on as ExtensionAPI["on"],
      registerTool: (tool) => {
        this.#ours.add(tool);
        pi.registerTool(tool);
      },
    };
  }

  /** Called once the root's models are chosen, and before it is connected. */
  async start(ctx: ExtensionContext, { plan, lifetime }: Startup, args: Args): Promise<void> {
    this.#runner = sessionOf(ctx).extensionRunner;
    const tools = this.pi.getAllTools();
    const builtIn = tools.filter(({ sourceInfo }) => sourceInfo.source === "builtin").map(({ name }) => name);
    plan.permits = permittedBy(args, (name) => builtIn.includes(name));
    plan.secrets.hold([args.apiKey]);
    await holdCredentials(ctx, plan);

    const forShell = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => plan.secrets.forShell(env);
    for (const shell of plan.shells.tools(ctx.cwd, isolatedSettings(this.pi.getSettings()), forShell)) {
      const users = this.#usersTool(shell.name);
      if (builtIn.includes(shell.name) && plan.root.tools.includes(shell.name)) this.api.registerTool(shell);
      if (!users) continue;
      const { execute } = users;
      this.#users.set(shell.name, { ...users, execute: execute.bind(users) });
      lifetime.restore(users, "execute");
      users.execute = (...call) => withProcessEnv(forShell(process.env), () => execute.apply(users, call));
    }
  }

  /** The user's extensions see each call and result of a child, and their versions of Pi's tools serve it. */
  forChildren(): InlineExtension {
    const factory = (child: ExtensionAPI): void => {
      child.on("tool_call", (event) => this.#runner.emitToolCall(Object.assign({ [OF_CHILD]: true }, event)));
      child.on("tool_result", (event) => this.#runner.emitToolResult(Object.assign({ [OF_CHILD]: true }, event)));
      child.on("session_start", () => {
        for (const { name, sourceInfo } of child.getAllTools()) {
          const isShell = SHELL_TOOLS.includes(name);
          const tool = (isShell || sourceInfo.source === "builtin") && (this.#users.get(name) ?? this.#usersTool(name));
          if (tool) child.registerTool(isShell ? withChildsShell(tool) : tool);
        }
      });
    };
    return { name: "guards of pi", factory };
  }

  #usersTool(name: string): AnyTool | undefined {
    const tool = this.#runner.getToolDefinition(name);
    return tool && !this.#ours.has(tool) ? tool : undefined;
  }
}

function withChildsShell(tool: AnyTool): AnyTool {
  const execute: AnyTool["execute"] = (...call) =>
    withProcessEnv(currentScope.getStore()?.shellEnv() ?? {}, () => tool.execute(...call));
  return { ...tool, execute };
}

/** A provider of models.json may take its key or a header from any variable. */
async function holdCredentials({ modelRegistry: registry }: ExtensionContext, plan: Plan): Promise<void> {
  for (const provider of new Set(registry.getAll().map((model) => model.provider))) {
    const { source, label = "" } = registry.getProviderAuthStatus(provider);
    if (source === "environment") plan.secrets.hold(label.split(", ").map((name) => plan.env[name]));
  }
  const names = [...plan.agents.values()].flatMap((agent) => modelNamesOf(agent, plan.options.model));
  for (const { provider, id } of new Map(names.map((name) => [name.provider, name])).values()) {
    const model = registry.find(provider, id);
    const auth = model && (await registry.getApiKeyAndHeaders(model));
    if (!auth?.ok) continue;
    plan.secrets.hold([auth.apiKey]);
    plan.secrets.holdHeaders(auth.headers);
  }
}
