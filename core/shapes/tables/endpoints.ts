// The JSON files that tell a host where MCP servers are.

import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { anyString, field, listOf, mappingOf, openMapping, text } from "../build";
import { table } from "../codes";
import { Role } from "../shape";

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

const ID = 'the id of a server in "pi.mcp.servers"';

const KEY_MISSPELT = rule(
  "mcp.key_misspelt",
  WARNING,
  "A key of a binding looks like a typo for one that hosts read.",
  "Hosts ignore keys that they do not know.",
);

export const BINDING_ENTRY = openMapping([
  field("id", ID, text().means(Role.ServerReference)),
  field("name", "a name to show", text()),
  field("transport", 'how to connect; hosts know "streamable_http"', text()),
  field("url", "the endpoint, which may hold ${VARIABLES}", text()).mistakenAs("base_url baseUrl"),
  field("headers", "request headers, which may hold ${VARIABLES}", mappingOf(anyString().means(Role.Secret))),
]).typosAre(KEY_MISSPELT);

export const BINDING = table(
  "binding",
  openMapping([field("servers", "an endpoint for each server", listOf(BINDING_ENTRY)).mistakenAs("mcpServers")])
    .typosAre(KEY_MISSPELT)
    .code(EXAMPLE_INVALID.code),
);

export const MCP_MANIFEST = table(
  "mcp-manifest",
  openMapping([
    field(
      "servers",
      "the servers that this file describes",
      listOf(
        openMapping([
          field("id", ID, text().means(Role.ServerReference)).required(),
          field("base_url", "the server's endpoint", anyString()),
          field(
            "tools",
            "the server's catalogue",
            listOf(openMapping([field("name", "the tool's name", text()).required()])),
          ),
        ]),
      ),
    ),
  ]).code(MCP_MANIFEST_INVALID.code),
);
