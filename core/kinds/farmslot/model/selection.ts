import { listItems, Node, textItems } from "../../../syntax/node";
import { SHARED } from "./library";

/** The files of one run, where a check takes all that it finds. A `FarmslotSelection` of bindings/node/farmslot.ts. */
export class Selection {
  constructor(private readonly input: Node) {}

  get platform(): string {
    const platform = this.input.textAt("platform");
    return platform ? platform.text : SHARED;
  }

  /** Only project.json is wanted, which says what else to select. */
  get isProject(): bool {
    return this.input.has("project");
  }

  get libraries(): Node[] {
    return listItems(this.input.get("libraries"));
  }

  get manifests(): Node[] {
    return textItems(this.input.get("manifests"));
  }

  get recipes(): Node[] {
    return textItems(this.input.get("recipes"));
  }
}
