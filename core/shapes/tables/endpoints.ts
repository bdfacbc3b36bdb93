// The JSON files that tell a host where MCP servers are.

import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { anyString, anything, field, listOf, mapping, mappingOf, text } from "../build";
import { table } from "../codes";
import { Role, Shape } from "../shape";

const EXAMPLE_INVALID = rule(
  "mcp.local_example_invalid",
  ERROR,
  "The example binding is not shaped like a binding file.",
  "Hosts copy the example to make a user's first binding.",
).early(WARNING);

export const MCP_MANIFEST_INVALID = rule(
  "mcp.manifest_invalid",
  ERROR,
  "An MCP manifest is not a JSON file that lists servers, each with an id.",
  "The host opens every manifest as soon as an agent selects any server, and stops at a faulty one.",
).softened("no agent selects a server");

function open(fields: Shape[]): Shape {
  return mapping(fields).others(anything());
}

const ID = 'the id of a server in "pi.mcp.servers"';

const KEY_MISSPELT = rule(
  "mcp.key_misspelt",
  WARNING,
  "A key of a binding is nearly one that hosts read.",
  "Hosts ignore keys that they do not know.",
);

export const BINDING_ENTRY = open([
  field("id", ID, text().means(Role.ServerReference)),
  field("name", "a name to show", text()),
  field("transport", 'how to connect; hosts know "streamable_http"', text()),
  field("url", "the endpoint, which may hold ${VARIABLES}", text()).mistakenAs("base_url baseUrl"),
  field("headers", "request headers, which may hold ${VARIABLES}", mappingOf(anyString().means(Role.Secret))),
]).typosAre(KEY_MISSPELT);

export const BINDING = table(
  "binding",
  open([field("servers", "an endpoint for each server", listOf(BINDING_ENTRY)).mistakenAs("mcpServers")])
    .typosAre(KEY_MISSPELT)
    .code(EXAMPLE_INVALID.code),
);

export const MCP_MANIFEST = table(
  "mcp-manifest",
  open([
    field(
      "servers",
      "the servers that this file describes",
      listOf(
        open([
          field("id", ID, text().means(Role.ServerReference)).required(),
          field("base_url", "the server's endpoint", anyString()),
          field("tools", "the server's catalogue", listOf(open([field("name", "the tool's name", text()).required()]))),
        ]),
      ),
    ),
  ]).code(MCP_MANIFEST_INVALID.code),
);
