import { EDITION_NAMES, Edition } from "../../base/editions";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import {
  anyString,
  anything,
  choice,
  field,
  fieldsNamed,
  flag,
  listOf,
  mapping,
  mappingOf,
  oneOf,
  openMapping,
  refused,
  text,
  texts,
} from "../build";
import { table } from "../codes";
import { COMMIT, EVAL_PATH, EXACT_NAME, Format, PINNED_VERSION, PYTHON_MODULE, SELECTOR } from "../formats";
import { Role, Shape, Widens } from "../shape";
import { capabilityFields } from "./capabilities";

const VERSION_INVALID = rule(
  "package.version_invalid",
  WARNING,
  'The manifest\'s "version" is not a string.',
  'Hosts then take the version to be "0.0.0".',
);

export const PI_MISSING = rule(
  "package.pi_missing",
  ERROR,
  'package.json has no "pi" object, so the folder is not a Pi recipe. In edition 0.13, an empty "pi" counts as missing.',
  'The format demands a manifest with a "pi" block, and hosts load nothing without one.',
);

function patterns(key: string, description: string): Shape {
  return field(key, description, texts().unique(`pi.${key}_duplicate`, Edition.Later)).widens(Widens.AsResolved);
}

function selectors(format: Format): Shape {
  return listOf(text().means(Role.ServerToolReference).like(format, "pi.mcp_selector_invalid"));
}

function mcp(): Shape {
  const policy = mapping([
    field("include", 'the tools that agents may select, or "*" for all', selectors(SELECTOR)).mistakenAs("allow"),
    field("exclude", "tools that no agent may select", selectors(EXACT_NAME)).mistakenAs("deny"),
  ]);
  const server = mapping([
    field("id", "the name that agents and bindings know the server by", text())
      .widens(Widens.AsResolved)
      .required()
      .mistakenAs("name"),
    field("required", "whether a session may not start without the server", flag()).harmless().defaultsTo("false"),
    field("discovery", "whether the server's tools must be listed at launch", choice("require defer"))
      .harmless()
      .only(Edition.Latest)
      .defaultsTo('"require"'),
    field("tools", "the most that any agent may use of the server", policy).widens(Widens.AsResolved),
  ]).hints("url command args headers", "endpoints go in .pi/mcp.local.json or an MCP manifest");
  const advice = 'hosts after 0.13 take {"manifests": [...]}';
  return oneOf([
    mapping([
      field("manifest", advice, text()).widens(Widens.AsResolved).only(Edition.Early),
      field(
        "manifests",
        "patterns for files that describe the servers' endpoints",
        texts().unique("", Edition.Later),
      ).widens(Widens.AsResolved),
      field("servers", "the servers that agents may use", listOf(server)).widens(Widens.AsResolved),
    ]),
    field("", advice, text()).widens(Widens.AsResolved).only(Edition.Early),
    field("", advice, texts()).widens(Widens.AsResolved).only(Edition.Early),
  ]).code("pi.mcp_invalid");
}

function runtime(): Shape {
  const python = mapping([
    field("project", "the folder of the Python project", text()).required(),
    field("lockfile", "the project's uv.lock", text()).required(),
    field("version", "the Python versions that will do", text()).harmless(),
    field(
      "imports",
      "modules that must import before a session starts",
      listOf(text().like(PYTHON_MODULE, "", Edition.Latest)),
    ).harmless(),
  ]);
  const systemPackage = mapping([
    field("id", "the package's name", text()).required(),
    field("version", "the version to install", text()).required(),
  ]);
  const system = mapping([
    field("packages", "the packages to install", listOf(systemPackage)).widens(Widens.WhenGaining).required(),
  ]);
  return mapping([
    field("python", "a Python environment for the host to prepare", python),
    field("system", "system packages for the host to install", system).only(Edition.Baseline),
    field("system", "hosts after 0.27 install no system packages; remove it, or check as edition 0.27", refused()).only(
      Edition.Latest,
    ),
  ]).code("pi.runtime_invalid");
}

function pinnedSuite(type: string, pin: Shape[]): Shape {
  const common: Shape[] = [
    field("name", "the suite's name, unique in the recipe", text()).required(),
    field("type", "where the suite comes from", choice(type)).required(),
    field("dataset", "the data set to run", text()).required(),
  ];
  return field("", "hosts after 0.13 run only suites that are folders of the recipe", mapping(common.concat(pin)))
    .taggedBy("type")
    .only(Edition.Early);
}

function evalPath(): Shape {
  return anyString().like(EVAL_PATH, "pi.evals_path_invalid", Edition.Latest);
}

/** The editions share the key and little else, and each has its own code. */
function evals(edition: Edition, code: string): Shape {
  const local = mapping([
    field("type", "the runner for the suite", choice("harbor vitest")).required(),
    field("path", "the suite's folder", evalPath()).required(),
  ]);
  const suite = oneOf([
    pinnedSuite("registry", [
      field("version", "the data set's version", text().like(PINNED_VERSION, "evals.pin_mutable")).required(),
    ]),
    pinnedSuite("git", [
      field("repo", "the repository that holds the suite", text()).required(),
      field("rev", "the commit to run", text().like(COMMIT, "evals.pin_mutable")).required(),
    ]),
    field("", "edition 0.13 has only suites pinned from a registry or from git", local)
      .taggedBy("type")
      .only(Edition.Latest),
  ]);
  const suites =
    edition === Edition.Early
      ? listOf(suite).uniqueBy("name").unique("evals.name_duplicate")
      : listOf(suite).uniqueBy("path");
  const folders = fieldsNamed("lib sources fakes cases", "a folder of material for the suites", evalPath);
  for (let i = 0; i < folders.length; i++) folders[i].only(Edition.Latest);
  folders.unshift(field("suites", "the evaluation suites", suites).widens(Widens.WhenLosing));
  return field("evals", "how the recipe is evaluated", mapping(folders)).only(edition).code(code);
}

function pi(): Shape {
  const fields: Shape[] = [
    patterns("agents", 'files, folders or globs of agent YAML; "agents" when left out'),
    patterns("extensions", "files, folders or globs of the modules that every session loads"),
    patterns("skills", 'files, folders or globs of skills; "skills" when left out'),
    patterns("prompts", 'files, folders or globs of prompt templates; "prompts" when left out'),
    field("mcp", "the MCP servers, and which of their tools agents may use", mcp()).mistakenAs("mcpServers"),
    field("runtime", "what the host must install", runtime()).only(Edition.Later),
    evals(Edition.Early, "evals.suite_invalid"),
    evals(Edition.Latest, "pi.evals_invalid"),
  ];
  return mapping(fields.concat(capabilityFields())).stem("pi").invalid(PI_MISSING.code).unknownKeys("pi.unknown_key");
}

export const CONFIG = mapping([
  field("edition", "the edition to check this recipe as", choice(EDITION_NAMES.join(" "))).widens(Widens.AsResolved),
  field("rules", "what to make of single warnings, by code", mappingOf(choice("off error"))),
]).code("config.invalid");

export const MANIFEST = table(
  "manifest",
  openMapping([
    field("name", "the package's identity", text()).required().code("package.name_missing"),
    field("version", "the package's version", anyString()).code(VERSION_INVALID.code).defaultsTo('"0.0.0"'),
    field("description", "what the recipe is for", anything()),
    field("pi", "what makes this package a recipe", pi()).required(),
    field("recipeCheck", "settings for recipe-check", CONFIG),
  ]).invalid("package.manifest_invalid"),
);
