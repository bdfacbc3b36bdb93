// Every behaviour in which hosts differ, with the hosts that have it. Code asks for a behaviour, never for a host.
// Which keys a host takes is in the shape tables, and how grave a fault is to it, in each rule's levels.

import { Edition } from "./editions";

/** A set of bits: one for the recipe host of each edition, and one for Pi by itself. */
export type Hosts = i32;

const EARLY: Hosts = Edition.Early;
const LATEST: Hosts = Edition.Latest;
const LATER: Hosts = Edition.Later;
const RECIPE_HOSTS: Hosts = Edition.All;
export const PLAIN_PI: Hosts = 0x100;
/** Pi in a project has all the behaviours of `PLAIN_PI`, and those of this bit. */
const PROJECT: Hosts = 0x200;
export const PI_IN_PROJECT: Hosts = PLAIN_PI | PROJECT;

export function does(host: Hosts, behaviour: Hosts): bool {
  return (host & behaviour) !== 0;
}

// The manifest and its resources.

export const REFUSES_EMPTY_PI = EARLY;
/** An empty list of patterns means the conventional folder, as a missing one does. */
export const READS_EMPTY_LIST_AS_FOLDER = EARLY;
/** A plain glob may match nothing, unless it is for agents. */
export const TOLERATES_EMPTY_GLOBS = EARLY;
/** Extensions and prompts load in order of path, not in the order written. */
export const SORTS_RESOURCES = EARLY;
/** A pattern may point into a dependency, which need not be installed yet. */
export const LOADS_FROM_DEPENDENCIES = LATER | PLAIN_PI;
/** A dependency's own `pi.skills` count as the recipe's. */
export const LOADS_DEPENDENCY_SKILLS = LATEST;
/** The host gets the package as a clone, and not from a registry. */
export const INSTALLS_FROM_GIT = RECIPE_HOSTS;
export const INSTALLS_WITH_PNPM = LATER;
export const HAS_CHANNELS = LATER;
/** `pi.channels` and its like name providers, whose packages must be there. */
export const HAS_CAPABILITIES = LATER;
/** The packages of the built-in providers come with the host, and need no dependency entry. */
export const SUPPLIES_COMPANIONS = LATEST;
export const MATCHES_PEER_RANGES = LATEST;

// Agents.

/** A file's stem is a second name of its agent, and the only one of an agent with no `name`. */
export const NAMES_AGENTS_BY_FILE = EARLY;
export const DEMANDS_KEBAB_NAMES = LATER;
/** A skill or subagent that is not found is left out without a word. */
export const DROPS_UNKNOWN_NAMES = EARLY;
/** Every agent needs a thinking level, tools and instructions. */
export const DEMANDS_FULL_AGENTS = EARLY;
/** An agent with no thinking level gets "low". */
export const DEFAULTS_THINKING_LEVEL = EARLY;
/** `reasoning_effort` and `thinkingLevel` stand for `thinking_level`. */
export const HAS_LEVEL_ALIASES = EARLY;
/** Cache retention belongs under `session.cache`. */
export const HAS_SESSION_CACHE = LATEST;
/** `tools` may be a mapping, with modes and deferred tools. */
export const HAS_TOOL_MODES = LATEST;
/** Every session can have tools such as `today` and `ask_user_question`. */
export const ADDS_HOST_TOOLS = LATEST;
/** A subagent may start subagents of its own. */
export const NESTS_SUBAGENTS = LATEST;
/** `agent` is among the tools of an agent that has subagents. */
export const LISTS_AGENT_TOOL = EARLY;

// Inheritance. The agent's table says which fields these apply to.

/** A chain of `from` has a limit of the host's own. */
export const LIMITS_CHAINS = LATER;
/** An agent that names a model inherits none of the model's settings. */
export const RESTARTS_MODEL = LATER;
/** An agent's instructions follow its base's, unless they replace the prompt. */
export const APPENDS_INSTRUCTIONS = LATER;
/** An agent's `mcp` merges with its base's, server by server and list by list. */
export const MERGES_MCP = EARLY;

// MCP.

/** An agent's `mcp` has a `mode`, and its servers stand under `servers`. */
export const HAS_MCP_MODES = LATER;
/** A server may be reached only through the agent's own tools. */
export const HAS_SERVERS_BEHIND_TOOLS = LATEST;
export const REFUSES_REPEATED_SERVERS = LATER;
/** Local bindings of servers and APIs may be committed, if they reach only test servers. */
export const ALLOWS_TEST_BINDINGS = LATEST;
/** The variables to supply are those of the binding file, if there is one. */
export const READS_BINDING_VARIABLES = EARLY;

// Skills and prompts.

/** Only the skills that an agent names are offered, and it is the host, not Pi, that reads their names. */
export const SELECTS_SKILLS = RECIPE_HOSTS;
/** A skill's name is read only between lines that are exactly `---`. */
export const DEMANDS_EXACT_FENCES = LATER;
export const SUGGESTS_PROMPTS = LATEST;
export const RUNS_LOCAL_SUITES = LATEST;
/** A judge's `llm.transport`, and a temperature of 0, are left out of its requests. */
export const DROPS_JUDGE_TRANSPORT = LATEST;

// Extensions.

/** An agent chooses which extensions its session loads. */
export const SELECTS_EXTENSIONS = EARLY;
/** A session has only the tools that its agent lists, and some tools of the host's own. */
export const SELECTS_TOOLS = RECIPE_HOSTS;
/** The host claims the names of all its tools before any extension loads. */
export const RESERVES_TOOL_NAMES = LATER;
/** An extension fails if it activates a tool that the agent does not list. */
export const REFUSES_UNLISTED_TOOLS = LATER;
/** Of two registrations under one name, one wins and the launch goes on, unless they are of a tool or a flag. */
export const TOLERATES_CONFLICTS = PLAIN_PI;
/** Imports may leave the package, which is often loaded where it lies. */
export const LOADS_IN_PLACE = PLAIN_PI;
/** Nothing is installed elsewhere: code runs among all that its developer has, and no manifest lists it. */
export const RUNS_IN_CHECKOUT = PROJECT;
export const SUPPLIES_RECIPES_PACKAGE = RECIPE_HOSTS;
/** A supplied package stands for a folder, in which any file can be imported. Otherwise there is a list of modules. */
export const SUPPLIES_FOLDERS = RECIPE_HOSTS;
/** Pi's packages are supplied as they are published, without what Pi adds to them for older extensions. */
export const SUPPLIES_BARE_MODULES = LATER;
/** A package that is a peer of the recipe may come from the host. */
export const SUPPLIES_PEERS = EARLY | LATEST | PLAIN_PI;
/** The host is the release of the recipe runtime that the generated tables are from. */
export const HAS_PUBLISHED_RUNTIME: Hosts = Edition.Baseline;
/** Where the releases of Pi differ, the newest decides. */
export const GOES_BY_NEWEST_PI = PLAIN_PI;
/** The factory may be the property `default` of what a CommonJS module exports. */
export const UNWRAPS_DEFAULT = RECIPE_HOSTS;
export const SUPPLIES_PI_TUI = PLAIN_PI;
export const SUPPLIES_FORMER_SCOPE = EARLY | PLAIN_PI;
