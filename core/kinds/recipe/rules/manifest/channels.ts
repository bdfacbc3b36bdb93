// Whether `pi.channels` and the agents' `channels` tool fit together at launch.

import { HAS_CHANNELS } from "../../../../base/hosts";
import { quote, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER } from "../../../../diagnostics/level";
import { rule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import { CHANNELS_TOOL } from "../../../../model/agents/tools";
import { Recipe } from "../../../../model/recipe";
import { CHANNEL_COMMANDS } from "../../../../shapes/tables/capabilities";
import { appendItem, removeItem, stringLike } from "../../../../syntax/editing";
import { listHas, listItems, Node } from "../../../../syntax/node";

const UNSUPPORTED = rule(
  "pi.channels_command_unsupported",
  ERROR,
  "A channel lists a command that its provider does not have.",
  "The channel's package refuses such a command when a session starts.",
).early(NEVER);

const CONFLICT = rule(
  "pi.channels_conflict",
  ERROR,
  'The channels cannot give an agent the one "channels" tool that it lists.',
  'Each provider registers a tool of that name unless its "commands" is empty, and a session needs exactly one.',
).early(NEVER);

const NO_REPLY = rule(
  "pi.channels_reply_unavailable",
  ERROR,
  '"requireReply" is in effect, and an agent cannot reply.',
  'A session does not start when a reply is required and it lacks the "channels" tool or its "reply" command.',
)
  .early(NEVER)
  .softened("the agent is not the default one, and so may never be launched");

const COMMANDS = words(CHANNEL_COMMANDS);
const NOT_IN_SLACK = words("attach post_document");

export function checkChannels(recipe: Recipe, findings: Findings): void {
  const channels = listItems(recipe.manifest.setting("channels"));
  if (channels.length === 0 || !recipe.manifest.isSound || !recipe.hostDoes(HAS_CHANNELS)) return;
  const user = firstUser(recipe.agents.all);
  let active: Node | null = null;
  for (let i = 0; i < channels.length && !findings.isFull; i++) {
    const provider = channels[i].textAt("provider");
    if (!provider) continue;
    const commands = channels[i].get("commands");
    if (provider.trimmed === "slack") checkSlackCommands(commands, findings);
    checkReply(recipe, channels[i], user, findings);
    if (!user || (commands && commands.isList && commands.items.length === 0)) continue;
    if (!active) active = provider;
    else if (active.trimmed !== provider.trimmed) {
      findings
        .add(CONFLICT, provider, 'two providers would both register the tool "channels"')
        .related(active, "the other one")
        .help("keep one provider");
    }
  }
  const commands = channels[0].get("commands");
  if (user && !active && commands && channels[0].textAt("provider")) {
    findings
      .add(CONFLICT, commands, `with no commands there is no "channels" tool, and ${quote(user.name)} lists it`)
      .related(user.effective.tools!.node, "listed here")
      .help('list the commands, or leave "commands" out to offer all');
  }
}

function firstUser(agents: Agent[]): Agent | null {
  for (let i = 0; i < agents.length; i++) {
    const tools = agents[i].effective.tools;
    if (tools && tools.has(CHANNELS_TOOL)) return agents[i];
  }
  return null;
}

function checkSlackCommands(commands: Node | null, findings: Findings): void {
  const items = listItems(commands);
  for (let i = 0; i < items.length; i++) {
    if (!NOT_IN_SLACK.includes(items[i].text)) continue;
    findings
      .add(UNSUPPORTED, items[i], `Slack has no command ${quote(items[i].text)}`)
      .help("remove it")
      .fix("Remove the command", false, removeItem(commands!, i));
  }
}

function checkReply(recipe: Recipe, channel: Node, user: Agent | null, findings: Findings): void {
  const required = channel.get("requireReply");
  const commands = channel.get("commands");
  const items = listItems(commands);
  if (required ? !required.isTrue : !user || (commands !== null && items.length === 0)) return;
  if (commands && commands.isList && !listHas(commands, "reply")) {
    // An unknown command may be a misspelt "reply", and no commands at all are the conflict above.
    if (items.some((item: Node): bool => !COMMANDS.includes(item.text)) || (user && items.length === 0)) return;
    findings
      .add(NO_REPLY, commands, `a reply is required${required ? "" : " by default"}, and "commands" lacks "reply"`)
      .help('add "reply", or set "requireReply" to false')
      .fix('Add "reply"', false, appendItem(commands, '"reply"'));
    return;
  }
  const main = recipe.agents.defaultAgent;
  for (let i = 0; i < recipe.agents.all.length && required; i++) {
    const agent = recipe.agents.all[i];
    const tools = agent.effective.tools;
    if (!agent.isResolved || agent.isOnlyBase || (tools && (tools.isFaulty || tools.has(CHANNELS_TOOL)))) continue;
    const diagnostic = findings
      .add(
        NO_REPLY,
        tools ? tools.node.key! : agent.place,
        'a reply is required, and an agent without the tool "channels" cannot start',
      )
      .related(required, "required here")
      .help('add "channels" to its tools, or leave "requireReply" out')
      .softenIf(agent !== main);
    if (tools && tools.node.isList)
      diagnostic.fix('Add "channels"', false, appendItem(tools.node, stringLike(tools.node, CHANNELS_TOOL)));
  }
}
