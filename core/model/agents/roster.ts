import { does, Hosts, NAMES_AGENTS_BY_FILE } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { stemOf } from "../../snapshot/paths";
import { textItems } from "../../syntax/node";
import { Agent, DEFAULT_AGENT } from "./agent";

/** A recipe's agents in the order of their paths, and the names that they answer to. */
export class Roster {
  /** Whether every name is known. If not, a name that is not found may be that of a file that could not be read. */
  isComplete: bool = true;
  private readonly byName: Map<string, Agent> = new Map<string, Agent>();
  private byStem: Map<string, Agent> | null = null;
  private knownNames: string[] | null = null;

  constructor(
    readonly all: Agent[],
    private readonly host: Hosts,
  ) {
    for (let i = 0; i < all.length; i++) {
      if (!this.byName.has(all[i].name)) this.byName.set(all[i].name, all[i]);
      if (all[i].isNameInDoubt) this.isComplete = false;
    }
    for (let i = 0; i < all.length; i++) {
      const references = textItems(all[i].own.subagents);
      for (let j = 0; j < references.length; j++) {
        const subagent = this.find(references[j].trimmed);
        if (subagent) subagent.isSubagent = true;
      }
    }
  }

  /** The first agent of that name. */
  named(name: string): Agent | null {
    return valueIn(this.byName, name);
  }

  /** The last agent whose file has that stem. */
  inFile(stem: string): Agent | null {
    let byStem = this.byStem;
    if (!byStem) {
      byStem = new Map<string, Agent>();
      for (let i = 0; i < this.all.length; i++) byStem.set(stemOf(this.all[i].path), this.all[i]);
      this.byStem = byStem;
    }
    return valueIn(byStem, stem);
  }

  /** What a reference means. Under 0.13 a file's stem is a second name. */
  find(reference: string): Agent | null {
    const agent = this.named(reference);
    return !agent && does(this.host, NAMES_AGENTS_BY_FILE) ? this.inFile(reference) : agent;
  }

  /** The agent that runs when the caller names none. */
  get defaultAgent(): Agent | null {
    return this.all.length === 1 ? this.all[0] : this.find(DEFAULT_AGENT);
  }

  get names(): string[] {
    if (!this.knownNames) this.knownNames = this.byName.keys();
    return this.knownNames!;
  }
}
