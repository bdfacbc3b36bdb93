// The keys of `pi` that plug a provider's package into a recipe. Edition 0.27 has only `channels`.

import { Edition } from "../../base/editions";
import { HAS_CHANNELS } from "../../base/hosts";
import { choice, field, fieldsNamed, flag, listOf, mapping, mappingOf, oneOf, text } from "../build";
import { DOCUMENT_PROFILE } from "../formats";
import { Shape, Widens } from "../shape";

export const CHANNEL_COMMANDS = "reply send list read react edit retract attach fetch_file post_document";
export const SEARCH_PROVIDERS = "tavily parallel exa keenable perplexity brave";

const PROVIDER = "the service to use";
const COMMANDS = "the commands to offer; all when left out";

function commands(names: string, widening: Widens = Widens.WhenGainingOrLeftOut): Shape {
  return listOf(choice(names)).unique().widens(widening);
}

function ownPackage(): Shape {
  return field("package", "the dependency that implements a provider of your own", text());
}

function capability(key: string, description: string, entry: Shape, identity: string = "provider"): Shape {
  return field(key, description, listOf(entry).uniqueBy(identity))
    .widens(Widens.WhenGaining)
    .only(Edition.Latest)
    .code(`pi.${key}_invalid`);
}

function builtIn(provider: string, options: Shape): Shape {
  return mapping([field("provider", PROVIDER, choice(provider)).required(), ownPackage(), options]).taggedBy(
    "provider",
  );
}

function textOptions(keys: string): Shape {
  return field("options", "the provider's settings", mapping(fieldsNamed(keys, "passed to the provider", text)));
}

function custom(): Shape {
  const options = field("options", "the provider's settings", mappingOf(oneOf([text(), flag()])));
  return mapping([field("provider", PROVIDER, text()).required(), ownPackage(), options]);
}

function issues(): Shape {
  const platform = builtIn("introspection", field("options", "the provider's settings", mapping([])));
  platform.having([field("enabled", "whether the platform's own issue tool is on", flag())]);
  return oneOf([
    builtIn("linear", textOptions("team server")),
    builtIn("jira", textOptions("project issueType server")),
    platform,
    custom(),
  ]);
}

export function capabilityFields(): Shape[] {
  const channel = mapping([
    field("provider", PROVIDER, text()).required(),
    field("commands", COMMANDS, commands(CHANNEL_COMMANDS)),
    field("requireReply", "whether each turn must end with a reply in the channel", flag()).harmless(),
  ]);
  const document = mapping([
    field("format", "the kind of document", text()).required(),
    ownPackage(),
    field("commands", COMMANDS, commands("read revise propose_edits comment respond remove_section render")),
    field("profile", "the name or path of a style profile", text().like(DOCUMENT_PROFILE)).harmless(),
  ]);
  const productivityTools = mapping([
    field(
      "mail",
      COMMANDS,
      commands("search read fetch_attachment draft update_draft send move label", Widens.WhenGaining),
    ),
    field("calendar", COMMANDS, commands("list read free_busy create update respond cancel", Widens.WhenGaining)),
    field("drive", COMMANDS, commands("search read download upload", Widens.WhenGaining)),
  ]);
  const productivity = mapping([
    field("provider", PROVIDER, text()).required(),
    ownPackage(),
    field("tools", "the tools to offer", productivityTools).widens(Widens.WhenGainingOrLeftOut),
  ]);
  const search = mapping([field("provider", PROVIDER, text()).required(), ownPackage()]);
  return [
    capability("channels", "the chat services that agents talk through", channel)
      .only(HAS_CHANNELS)
      .mistakenAs("connectors"),
    capability("documents", "the document formats that agents can work on", document, "format"),
    capability("productivity", "the mail, calendar and file service", productivity).within(0, 1),
    capability("search", "the web search services", search),
    capability("issues", "the issue trackers", issues()),
    capability(
      "signature",
      "the electronic signature service",
      oneOf([builtIn("docusign", textOptions("account server")), custom()]),
    ).within(0, 1),
  ];
}
