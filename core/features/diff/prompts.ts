import { Agent } from "../../model/agents/agent";
import { resolveSettings } from "../../model/resolved/agent";
import { SystemPrompt } from "../../model/resolved/prompts";
import { joinProse } from "../../model/resolved/value";
import { Source, Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Change, idOf } from "./change";
import { Comparison, plainText } from "./comparison";
import { Version } from "./version";

/** `SYSTEM.md`, or one file's instructions. */
class Part {
  constructor(
    readonly place: Span,
    /** Null for the file. */
    readonly node: Node | null,
    readonly text: string,
    /** The same for equal texts, so that a long one is not compared again for each agent that inherits it. */
    readonly id: i32,
  ) {}
}

/** Compares final prompts part by part, so that a change to a part that many share is found, and said, once. */
export class PromptComparison {
  private readonly parts: Map<u32, Part> = new Map<u32, Part>();
  private readonly ids: Map<string, i32> = new Map<string, i32>();
  private readonly known: Map<string, Change> = new Map<string, Change>();

  constructor(private readonly comparison: Comparison) {}

  compare(changes: Change[], old: Agent | null, now: Agent): void {
    const oldPrompt = old ? promptOf(this.comparison.before, old) : null;
    const newPrompt = promptOf(this.comparison.after, now);
    const before = oldPrompt ? this.partsOf(this.comparison.before, oldPrompt) : <Part[]>[];
    const after = this.partsOf(this.comparison.after, newPrompt);
    if (oldPrompt && oldPrompt.followsHostPrompt !== newPrompt.followsHostPrompt) {
      const isKept = newPrompt.followsHostPrompt;
      const place = causeOf(isKept ? before : after, isKept ? old! : now);
      const change = new Change("setting", "the host's own prompt", place, isKept ? null : place);
      changes.push(change.from(isKept ? "replaced" : "kept", isKept ? "kept" : "replaced").harmless());
    }
    while (before.length > 0 && after.length > 0 && before[before.length - 1].id === after[after.length - 1].id) {
      before.pop();
      after.pop();
    }
    let start = 0;
    while (start < before.length && start < after.length && before[start].id === after[start].id) start++;
    const lost = before.slice(start);
    const gained = after.slice(start);
    // Text may only have moved from one file to the next.
    if (lengthOf(lost) === lengthOf(gained) && textOf(lost) === textOf(gained)) return;
    if (lost.length === gained.length) {
      for (let i = 0; i < lost.length; i++)
        if (lost[i].id !== gained[i].id) changes.push(this.changeOf([lost[i]], [gained[i]]));
    } else if (lost.length > 0 && gained.length > 0) changes.push(this.changeOf(lost, gained));
    else {
      for (let i = 0; i < lost.length; i++) changes.push(this.changeOf([lost[i]], []));
      for (let i = 0; i < gained.length; i++) changes.push(this.changeOf([], [gained[i]]));
    }
  }

  private partsOf(version: Version, prompt: SystemPrompt): Part[] {
    const entry = version.recipe.systemPromptEntry;
    if (entry && !prompt.isReplaced && this.comparison.hasText(entry)) this.comparison.covered.add(entry);
    const shared = prompt.shared;
    const parts: Part[] = shared ? [this.part(shared, null)] : [];
    for (let i = 0; i < prompt.instructions.length; i++)
      parts.push(this.part(prompt.instructions[i].source, prompt.instructions[i]));
    return parts.filter((part: Part): bool => part.text !== "");
  }

  private part(source: Source, node: Node | null): Part {
    const key = node ? idOf(node) : idOf(source);
    if (!this.parts.has(key)) {
      const text = plainText(node ? node.text : source.text);
      if (!this.ids.has(text)) this.ids.set(text, this.ids.size);
      this.parts.set(key, new Part(node ? <Span>node : source.span(0, source.length), node, text, this.ids.get(text)));
    }
    return this.parts.get(key);
  }

  private changeOf(lost: Part[], gained: Part[]): Change {
    const key = lost
      .concat(gained)
      .map<u32>((part: Part): u32 => idOf(part))
      .join(" ");
    if (!this.known.has(key)) {
      const oldPlace = lost.length > 0 ? lost[lost.length - 1].place : null;
      const newPlace = gained.length > 0 ? gained[gained.length - 1].place : null;
      const change = new Change("prompt", "system prompt", oldPlace, newPlace).harmless();
      this.known.set(key, change.from(shown(this.comparison.before, lost), shown(this.comparison.after, gained)));
    }
    return this.known.get(key);
  }
}

function promptOf(version: Version, agent: Agent): SystemPrompt {
  return new SystemPrompt(version.recipe, resolveSettings(version.recipe, agent, ["systemInstructions"]));
}

/** What takes the place of the host's prompt. */
function causeOf(parts: Part[], agent: Agent): Span {
  return parts.length > 0 ? parts[0].place : agent.place;
}

function lengthOf(parts: Part[]): i32 {
  return parts.reduce<i32>((sum: i32, part: Part): i32 => sum + part.text.length + 2, 0);
}

function textOf(parts: Part[]): string {
  return joinProse(parts.map<string>((part: Part): string => part.text));
}

function shown(version: Version, parts: Part[]): string | null {
  const texts: string[] = [];
  for (let i = 0; i < parts.length; i++) {
    const node = parts[i].node;
    texts.push(plainText(node ? version.mask.text(node) : version.mask.stretch(parts[i].place)));
  }
  return parts.length > 0 ? joinProse(texts) : null;
}
