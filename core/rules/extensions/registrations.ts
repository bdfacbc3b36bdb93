// That the names which extensions register are free, and the tools which they activate are allowed.

import { isTokenChar } from "../../base/credential-looks";
import { RESERVES_TOOL_NAMES, SELECTS_EXTENSIONS, SELECTS_TOOLS, TOLERATES_CONFLICTS } from "../../base/hosts";
import { piNamed } from "../../base/release-names";
import { Releases } from "../../base/releases";
import { lowerAscii } from "../../base/strings";
import { quote, quotedSeries, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Agent } from "../../model/agents/agent";
import { BUILT_IN_TOOLS, CHANNELS_TOOL, capabilityTools, GENERATED_TOOLS, hostToolsOf } from "../../model/agents/tools";
import { Claim } from "../../model/extensions/registry";
import { loadsExtension } from "../../model/extensions/selection";
import { Recipe } from "../../model/recipe";
import { everyChar } from "../../shapes/formats";
import { Resource } from "../../snapshot/resource";
import { Span } from "../../snapshot/source";
import { listItems } from "../../syntax/node";
import { Registration, RegistrationKind } from "../../syntax/script/facts";
import { checkShortcut } from "./shortcuts";
import { isFatal } from "./verdicts";

const CONFLICT = rule(
  "extension.registration_conflict",
  ERROR,
  "Two extensions register the same tool, command, shortcut, flag, renderer or provider, or one registers a tool twice.",
  "A recipe fails to launch at the second registration. Plain Pi fails too for a tool or a flag, and otherwise keeps one of the two.",
)
  .early(WARNING)
  .softened("one of them is conditional, or the host lets one win");

const INCOMPLETE = rule(
  "extension.registration_incomplete",
  ERROR,
  'An extension registers a tool with no "parameters", a command with no "handler", or a provider with no "api".',
  "Pi throws at such a registration, and the extension or the provider fails to load. The older release of Pi accepts such a command.",
).softened("the registration is conditional, its object is imported, or only one release of Pi refuses it");

const UNUSABLE = rule(
  "extension.tool_unusable",
  WARNING,
  'An extension registers a tool with no "execute", or under a name that providers refuse.',
  'Pi loads such a tool, and passes its name on as it is. OpenAI takes up to 64 letters, digits, "_" and "-".',
);

const ARGUMENT_ORDER = rule(
  "extension.execute_misordered",
  WARNING,
  'The "execute" of a tool names its parameters in another order than Pi passes them in.',
  "Pi calls execute(id, params, signal, onUpdate, ctx). Early releases passed the signal last.",
);

const NO_OBJECT = rule(
  "extension.parameters_not_object",
  WARNING,
  'The "parameters" of a tool are not an object at their root.',
  "Pi loads the tool. Providers refuse each request that offers it, or the model is shown no parameters.",
);

const RESERVED = rule(
  "extension.tool_reserved",
  ERROR,
  "An extension of a recipe registers a tool under the name of a built-in or host tool.",
  "Hosts after 0.13 reserve the names of their own tools, and a launch fails when an extension registers one of them.",
)
  .early(NEVER)
  .dated()
  .softened("the registration is conditional, or only some hosts have that tool");

const NOT_LISTED = rule(
  "extension.activation_undeclared",
  WARNING,
  "An extension activates a tool that no agent lists.",
  '"setActiveTools" throws for a tool that is not in the "tools" of the session\'s agent.',
).early(NEVER);

/** By `RegistrationKind`. */
const KIND_NAMES = words("tool command shortcut flag renderer renderer provider");
const TOOL_FORM = "registerTool({ name, parameters: Type.Object({}), … })";
const COMMAND_FORM = "registerCommand(name, { handler })";
const PROVIDER_FORM =
  'registerProvider(name, { api: "openai-completions", … }), or a name of your own for "streamSimple"';
const MAX_TOOL_NAME = 64;
/** Agents and selectors looked at to learn whether two extensions ever meet. Past it, they are taken not to. */
const MAX_SELECTION_STEPS = 100_000;

export function checkRegistrations(recipe: Recipe, findings: Findings): void {
  const claims = recipe.extensions.registry.claims;
  const check = new RegistrationCheck(recipe, findings);
  for (let i = 0; i < claims.length && !findings.isFull; i++) check.add(claims[i]);
}

class RegistrationCheck {
  private readonly claims: Map<string, Claim> = new Map<string, Claim>();
  /** A helper that several extensions call is reported once. */
  private lastReported: Registration | null = null;
  private lastReserved: Span | null = null;
  private readonly capabilities: string[];
  private readonly delegates: bool;
  private listedTools: Set<string> | null = null;
  private areListsKnown: bool = true;
  private selectionSteps: i32 = 0;

  constructor(
    private readonly recipe: Recipe,
    private readonly findings: Findings,
  ) {
    this.capabilities = capabilityTools(recipe.manifest);
    this.delegates = recipe.agents.all.some((agent: Agent): bool => agent.isSubagent);
  }

  add(claim: Claim): void {
    const registration = claim.registration;
    if (registration === this.lastReported) return;
    if (registration.kind === RegistrationKind.Activation) {
      // While the extension loads, the call throws whatever its names are.
      if (!claim.isSure) this.checkActivation(registration);
      return;
    }
    if (registration.kind === RegistrationKind.Tool && claim.isOnApi) this.checkUsable(registration);
    if (registration.kind === RegistrationKind.Shortcut && claim.isOnApi && !this.recipe.rebindsKeys)
      checkShortcut(registration, this.findings);
    if (registration.lacks !== "" && registration.lacks !== "execute" && claim.isOnApi) this.reportIncomplete(claim);
    if (!this.reportReserved(claim)) this.checkConflict(claim);
  }

  private checkUsable(tool: Registration): void {
    if (tool.name.length > MAX_TOOL_NAME || !everyChar(tool.name, isTokenChar))
      this.findings
        .add(UNUSABLE, tool.site, `a provider may refuse each request that offers a tool named ${quote(tool.name)}`)
        .help(`use up to ${MAX_TOOL_NAME} letters, digits, "_" and "-"`);
    if (tool.lacks === "execute" && !tool.isImported)
      this.findings
        .add(UNUSABLE, tool.site, `the tool ${quote(tool.name)} has no "execute", so each call of it fails`)
        .help("write registerTool({ name, parameters, async execute(id, input) { … } })");
    const misplaced = tool.misplacedParameter;
    if (misplaced)
      this.findings
        .add(ARGUMENT_ORDER, misplaced, `Pi passes something other than ${quote(misplaced.raw)} here`)
        .help("write execute(id, params, signal, onUpdate, ctx)");
    if (tool.nonObjectSchema)
      this.findings
        .add(
          NO_OBJECT,
          tool.nonObjectSchema!,
          `the parameters of ${quote(tool.name)} are not an object, and providers require one`,
        )
        .help("put this under a key of Type.Object({ … })");
  }

  private reportIncomplete(claim: Claim): void {
    const registration = claim.registration;
    const isCommand = registration.kind === RegistrationKind.Command;
    const failing = isCommand ? Releases.Newer : Releases.Both;
    const what = `the ${KIND_NAMES[registration.kind]} ${quote(registration.name)}`;
    this.findings
      .add(INCOMPLETE, registration.site, `${piNamed(failing)} refuses ${what}, which has no "${registration.lacks}"`)
      .help(`write ${isCommand ? COMMAND_FORM : registration.lacks === "api" ? PROVIDER_FORM : TOOL_FORM}`)
      .softenIf(!claim.isSure || registration.isImported || !isFatal(this.recipe, failing));
  }

  private reportReserved(claim: Claim): bool {
    const name = claim.registration.name;
    if (claim.registration.kind !== RegistrationKind.Tool || !this.recipe.hostDoes(SELECTS_TOOLS)) return false;
    const isReserving = this.recipe.hostDoes(RESERVES_TOOL_NAMES);
    const isCapability = this.capabilities.includes(name);
    const isBuiltIn = BUILT_IN_TOOLS.includes(name);
    const isTaken = isBuiltIn || (name === "agent" && this.delegates) || (name === CHANNELS_TOOL && isCapability);
    if (!isTaken && !(isReserving && (isCapability || hostToolsOf(this.recipe.host).includes(name)))) return false;
    // One call makes a whole list of Pi's tools.
    const site = claim.registration.site;
    const last = this.lastReserved;
    if (last && last.source === site.source && last.start === site.start) return isReserving;
    if (isBuiltIn) this.lastReserved = site;
    const owner = isBuiltIn ? "a built-in tool" : isTaken ? "a tool of the host" : "a tool of some hosts";
    this.findings
      .add(RESERVED, claim.registration.site, `${quote(name)} is the name of ${owner}`)
      .help('give the tool another name, and list that in "tools"')
      .softenIf(!claim.isSure || !isTaken);
    return isReserving;
  }

  /** Two conditional registrations may well exclude each other, as when each is for one agent. */
  private checkConflict(claim: Claim): void {
    const registration = claim.registration;
    const kind = registration.kind;
    const key =
      String.fromCharCode(kind) +
      (kind === RegistrationKind.Shortcut ? lowerAscii(registration.name) : registration.name);
    if (!this.claims.has(key)) {
      this.claims.set(key, claim);
      return;
    }
    const first = this.claims.get(key);
    if (claim.isSure && !first.isSure) this.claims.set(key, claim);
    const what = `the ${KIND_NAMES[kind]} ${quote(registration.name)}`;
    const areSure = first.isSure && claim.isSure;
    if (first.extension === claim.extension) {
      if (!areSure || kind !== RegistrationKind.Tool) return;
      this.findings
        .add(CONFLICT, registration.site, `this extension registers ${what} twice, and only one of them is kept`)
        .related(first.registration.site, "also registered here")
        .help("rename or remove one of them")
        .softenIf(true);
    } else if ((first.isSure || claim.isSure) && this.meet(first.extension, claim.extension)) {
      const isTolerated = kind !== RegistrationKind.Tool && kind !== RegistrationKind.Flag;
      const isShared = first.registration === registration;
      const both = quotedSeries([first.extension.path, claim.extension.path], "and");
      const diagnostic = this.findings
        .add(
          CONFLICT,
          registration.site,
          isShared ? `${both} both register ${what} here` : `another extension registers ${what} too`,
        )
        .help(isShared ? "call this from one extension only" : "rename one of them")
        .softenIf(!areSure || (isTolerated && this.recipe.hostDoes(TOLERATES_CONFLICTS)));
      if (!isShared) diagnostic.related(first.registration.site, "also registered here");
      this.lastReported = registration;
    }
  }

  /** Whether some session loads both. */
  private meet(a: Resource, b: Resource): bool {
    if (!this.recipe.hostDoes(SELECTS_EXTENSIONS)) return true;
    const agents = this.recipe.agents.all;
    for (let i = 0; i < agents.length && this.selectionSteps < MAX_SELECTION_STEPS; i++) {
      const agent = agents[i];
      this.selectionSteps +=
        1 + listItems(agent.effective.extensionInclude).length + listItems(agent.effective.extensionExclude).length;
      if (agent.isResolved && !agent.isOnlyBase && loadsExtension(agent, a) && loadsExtension(agent, b)) return true;
    }
    return false;
  }

  /** The call may be meant for one agent only, so it is at fault only if it fails for all. */
  private checkActivation(activation: Registration): void {
    const name = activation.name;
    if (
      !this.recipe.hostDoes(SELECTS_TOOLS) ||
      GENERATED_TOOLS.includes(name) ||
      name.startsWith("mcp_") ||
      this.capabilities.includes(name)
    )
      return;
    if (this.allListedTools().has(name) || !this.areListsKnown) return;
    this.findings
      .add(NOT_LISTED, activation.site, `no agent lists the tool ${quote(name)}, so activating it throws`)
      .help('add it to the "tools" of the agent, or remove it here');
  }

  private allListedTools(): Set<string> {
    const known = this.listedTools;
    if (known) return known;
    const listed = new Set<string>();
    const agents = this.recipe.agents;
    this.areListsKnown = agents.isComplete && agents.all.length > 0;
    for (let i = 0; i < agents.all.length; i++) {
      const tools = agents.all[i].own.tools;
      if (!agents.all[i].root || (tools && (tools.isFaulty || tools.hasWildcard))) this.areListsKnown = false;
      const names = tools ? tools.included.names : <string[]>[];
      for (let j = 0; j < names.length; j++) listed.add(names[j]);
    }
    this.listedTools = listed;
    return listed;
  }
}
