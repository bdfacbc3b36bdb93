// The files of farmslot, whose recipes are graphs of test actions.

import { isLower } from "../../base/chars";
import { isTokenChar } from "../../base/credential-looks";
import { words } from "../../base/wording";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { fileKind, Syntax } from "../../model/files/file-kinds";
import {
  anyString,
  anything,
  choice,
  decimal,
  field,
  flag,
  integer,
  listOf,
  mapping,
  mappingOf,
  oneOf,
  text,
  texts,
} from "../../shapes/build";
import { table } from "../../shapes/codes";
import { DOCUMENT_PROFILE, everyChar, Format, PROVIDER_SLUG } from "../../shapes/formats";
import { Shape } from "../../shapes/shape";
import { Node } from "../../syntax/node";

const SCHEMAS = "https://farmslot.io/schemas/";
export const RECIPE_INVALID = "farmslot.recipe_invalid";
export const SCHEMA_INVALID = "farmslot.schema_invalid";
export const MANIFEST_INVALID = "farmslot.manifest_invalid";
export const LIBRARY_INVALID = "farmslot.library_invalid";
export const PROJECT_INVALID = "farmslot.project_invalid";

export const PROJECT_SUSPECT = rule(
  "farmslot.project_suspect",
  WARNING,
  'The "recipe" block of project.json has an unknown key, lacks a usual one, or names a file that is not there.',
  "What farmslot demands of this block is known only from its documentation and tests.",
);

const ID = new Format(
  "letters, digits, hyphens and underscores",
  "^[A-Za-z0-9_-]+$",
  (id: string): bool => everyChar(id, isTokenChar),
);

const PLATFORM = new Format(
  'lower-case letters, digits and hyphens, start with a letter, and not be "shared"',
  "^(?!shared$)[a-z][a-z0-9-]*$",
  (name: string): bool => isLower(name.charCodeAt(0)) && PROVIDER_SLUG.test(name) && name !== "shared",
);

function schemaField(name: string): Shape {
  return field("$schema", "the format of this file", choice(`${SCHEMAS}${name}-v1.schema.json`)).required();
}

function open(fields: Shape[]): Shape {
  return mapping(fields).others(anything());
}

function step(action: Shape, more: Shape[]): Shape {
  const common: Shape[] = [
    field("action", "what to do", action).required(),
    field("intent", "why this step is taken", text()).required(),
    field("proves", "the proof targets that this step is evidence for", texts().unique()),
  ];
  return mapping(common.concat(more));
}

function node(): Shape {
  const next = "the node that follows";
  const end = mapping([
    field("action", "what to do", choice("end")).required(),
    field("status", "the verdict", choice("pass fail unknown")).required(),
  ]);
  const call = step(choice("call"), [
    field("ref", "the recipe to run", text()).required(),
    field("params", "its parameters", mappingOf(anything())),
    field("claimBindings", "for its proof targets, the ones here that they cover", mappingOf(text())),
    field("next", next, text()).required(),
  ]);
  const action = step(text(), [
    field("next", next, text()).required().unless("cases").excludes("cases", RECIPE_INVALID),
    field("cases", "the node that follows each result", mappingOf(text()).within(1)),
    field("default", "the node that follows any other result", text()),
  ]);
  return oneOf([end.taggedBy("action"), call.taggedBy("action"), action.others(anything())]);
}

const GRAPH_TABLE = table(
  "farmslot-recipe",
  mapping([
    schemaField("recipe"),
    field("title", "a name to show", text()),
    field("description", "what the recipe proves", text()),
    field("paramsSchema", "the recipe's parameters, as a parameter schema", mappingOf(anything())),
    field(
      "proofTargets",
      "the claims to prove",
      listOf(
        mapping([
          field("id", "the name that nodes prove it by", text()).required(),
          field("claim", "what is claimed", text()).required(),
          field("proofMode", "the kind of evidence", choice("state visual mixed review")),
          field("kind", "the kind of claim", choice("acceptance qa-case qa-check")),
          field("parentId", "the target that this one is part of", text()),
        ]),
      ),
    ),
    field(
      "workflow",
      "the graph",
      mapping([
        field("entry", "the first node", text()).required(),
        field("teardown", "the first node of the clean-up, which always runs", text()),
        field(
          "nodes",
          "the steps, by id; other keys of a step are its action's parameters",
          mappingOf(node()).within(1).keysLike(ID),
        ).required(),
      ]),
    ).required(),
  ]).code(RECIPE_INVALID),
);

const TYPES = "string number integer boolean object array";

/** A table cannot hold itself, so parameters.ts applies it to each level. */
export const PROPERTY_TABLE = table(
  "farmslot-parameter",
  mapping([
    field("type", "the kinds of value", oneOf([choice(TYPES), listOf(choice(TYPES)).within(1).unique()])).required(),
    field("description", "what it is for", anyString()),
    field("default", "the value when none is given", anything()),
    field("enum", "the only values", listOf(anything()).within(1)),
    field("properties", "an object's own parameters", mappingOf(anything()).keysLike(ID)),
    field("required", "those that must be given", texts().unique()),
    field("additionalProperties", "whether an object may have others", flag()),
    field("items", "an array's items", mappingOf(anything())),
    field("minimum", "a number's lowest value", decimal(-Infinity)),
    field("minItems", "an array's fewest items", integer(0)),
    field("maxItems", "an array's most items", integer(0)),
    field("pattern", "a regex that a string must match", anyString()),
  ]).code(SCHEMA_INVALID),
);

const ROOT_KEYS = words("type additionalProperties properties required");
/** The top level of a parameter schema. */
export const ROOT_SCHEMA = mapping(PROPERTY_TABLE.fields.filter((each: Shape): bool => ROOT_KEYS.includes(each.key)));
/** Stands for a schema's `properties`, whose keys are free. */
const PROPERTIES = mappingOf(anything());

/** The level of a parameter schema that a value of a recipe or an action manifest is, if any. */
function schemaLevelOf(value: Node): Shape | null {
  const parent = value.parent;
  if (!parent) return null;
  const outer = schemaLevelOf(parent);
  if (outer === PROPERTIES || (outer === PROPERTY_TABLE && value.name === "items")) return PROPERTY_TABLE;
  if (outer) return value.name === "properties" ? PROPERTIES : null;
  if (!parent.parent) return value.name === "paramsSchema" ? ROOT_SCHEMA : null;
  const isOwn = value.name === "schema" && isAction(parent);
  return isOwn || (parent.name === "adapter_schemas" && isAction(parent.parent!)) ? ROOT_SCHEMA : null;
}

function isAction(value: Node): bool {
  return value.parent !== null && value.parent!.fieldPath === "actions";
}

const CAPABILITIES = "host-exec host-read-export app-mutation external-mutation arbitrary-code";

const ACTIONS_TABLE = table(
  "farmslot-actions",
  mapping([
    schemaField("action-manifest"),
    field(
      "actions",
      "the declared actions, by name",
      mappingOf(
        mapping([
          field("description", "what the action does", text()).required(),
          field("schema", "its parameters, as a parameter schema", mappingOf(anything())),
          field("examples", "nodes that use it", listOf(node()).within(1)).required(),
          field("result_cases", "the results that a node may branch on", texts().within(1).unique()),
          field("adapters", "the adapters that have it", texts().within(1).unique()),
          field("adapter_schemas", "further parameters, by adapter", mappingOf(mappingOf(anything()))),
          field("execution_capabilities", "what it may touch", listOf(choice(CAPABILITIES)).unique()),
        ]),
      ).within(1),
    ).required(),
    field(
      "observers",
      "what is recorded around actions",
      listOf(
        mapping([
          field("ref", "the observer's name", text()).required(),
          field("default_for", "the actions that it observes", texts().within(1).unique()).required(),
        ]),
      ).uniqueBy("ref"),
    ),
  ]).code(MANIFEST_INVALID),
);

const LIBRARY_TABLE = table(
  "farmslot-library",
  open([
    field("platforms", "the folders of recipes/ that hold a platform's variants", listOf(text().like(PLATFORM))),
    field("actions", 'the action manifest of each platform, or of "shared"', mappingOf(text())),
    field(
      "adapters",
      "the library's adapters, by id",
      mappingOf(
        open([
          field("module", "its code", text()).required(),
          field("export", "the export to use", text()),
          field("extends", "the adapter that it builds on", text()),
          field(
            "detect",
            "what shows that it applies",
            open([
              field("remote", "git remotes", listOf(anyString())),
              field("files", "files of the checkout", listOf(text().like(DOCUMENT_PROFILE))),
              field("packageDependencies", "dependencies of the checkout", listOf(anyString())),
            ]),
          ),
        ]),
      ),
    ),
    field("requires", "a version range for each package that it needs", mappingOf(text())),
  ]).code(LIBRARY_INVALID),
);

function place(): Shape {
  return mapping([
    field("env", "the variable that holds the path", text()),
    field("projectPath", "a path from the checkout", text()),
    field("sourceId", "a registered source", text()),
    field("entry", "a path in that source", text()),
  ]).within(1);
}

export const PROJECT_TABLE = table(
  "farmslot-project",
  mapping([
    field(
      "provider",
      "the code that runs recipes",
      mapping([
        field("module", "its file, or with a package its specifier", text()).required(PROJECT_SUSPECT.code),
        field("package", "the package that has it", text()),
        field("export", "the export to use", text()).defaultsTo('"createProvider"'),
        field("root", "where its module is found from", place()),
        field("revision", "its commit", text()),
      ]),
    ).required(PROJECT_SUSPECT.code),
    field("adapter", "the active adapter, which is a platform too", text()),
    field("app", 'one of the project\'s "apps"', text()),
    field("domain", "the area of the product", text()),
    field("template", "the template to use", text()),
    field("manifest", "the path of an action manifest", text()),
    field(
      "libraries",
      "the libraries, of which the first wins",
      listOf(
        mapping([
          field("name", "the library's name", text()).required(PROJECT_SUSPECT.code),
          field("source", "where it is", oneOf([text(), place()])).required(PROJECT_SUSPECT.code),
          field("owner", "who keeps it", text()),
          field("revision", "its full commit", text()),
        ]),
      ).uniqueBy("name"),
    ),
    field(
      "checks",
      "the recipes that check the project",
      listOf(
        mapping([
          field("recipe", "a reference", text()).required(),
          field("params", "its parameters", mappingOf(anything())),
        ]),
      ).within(1),
    ),
    field(
      "viewer",
      "how evidence is linked",
      mapping([field("link", "whether to link it", flag()), field("template", "the link's form", text())]),
    ),
    field("recordingCapability", "the capability that records", text()),
  ])
    .code(PROJECT_INVALID)
    .unknownKeys(PROJECT_SUSPECT.code),
);

export const GRAPH_FILE = fileKind(Syntax.Json, GRAPH_TABLE)
  .nesting(schemaLevelOf)
  .mustParse("A file of farmslot", "farmslot.unreadable", "farmslot.json_malformed");
export const ACTIONS_FILE = GRAPH_FILE.readAs(ACTIONS_TABLE).nesting(schemaLevelOf);
export const LIBRARY_FILE = GRAPH_FILE.readAs(LIBRARY_TABLE);
export const PROJECT_FILE = GRAPH_FILE.readAs(PROJECT_TABLE).describing("recipe");
