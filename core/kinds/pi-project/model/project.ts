import { JsonWriter } from "../../../base/json-writer";
import { DataFile } from "../../../model/files/data-file";
import { Recipe } from "../../../model/recipe";
import { Reader } from "../../../model/subagents/subagents";
import { Home } from "./home";
import { IdleEntry } from "./resources";

/** A repository that Pi is run in, or an agent directory. */
export class Project extends Recipe {
  homes: Home[] = [];
  idleEntries: IdleEntry[] = [];
  /** Each auth.json that gets committed. */
  committedLogins: DataFile[] = [];
  /** The declared readers of Markdown subagents. */
  reader: Reader = Reader.Unknown;

  get packageCount(): i32 {
    return this.homes.reduce<i32>((count: i32, home: Home): i32 => count + home.packages.length, 0);
  }

  dataFiles(): DataFile[] {
    const files = super.dataFiles();
    for (let i = 0; i < this.homes.length; i++) {
      const home = this.homes[i];
      const own = [home.settings, home.mcp, home.models, home.keybindings];
      for (let j = 0; j < own.length; j++) if (own[j]) files.push(own[j]!);
    }
    return files;
  }

  writeCounts(json: JsonWriter): void {
    json.key("agents").integer(this.markdownAgents.length);
    json.key("extensions").integer(this.resources.extensions.files.length);
    json.key("prompts").integer(this.prompts.length);
    json.key("skills").integer(this.skills.all.length);
  }
}
