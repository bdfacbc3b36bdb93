import type { Checked } from "../../bindings/browser/codemirror/index.js";
import type { Inspection } from "../../bindings/shared/resolution-types.js";
import { describeAgent } from "./views/agent.js";
import { drawDiagram } from "./views/diagram.js";
import { byId, type Child, html, setChildren } from "./views/dom.js";
import type { Workspace } from "./workspace.js";

/** The pane that shows how the agents relate, and what one of them resolves to. */
export class Inspector {
  readonly #workspace: Workspace;
  readonly #list = byId<HTMLSelectElement>("agent");
  #checked: Checked | undefined;
  #chosen = "";
  /** The agents of the last answer. */
  #agents: string[] = [];
  /** Which of the workspace's recipes is on show. */
  #generation = -1;
  #latest = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#list.addEventListener("change", () => this.#choose(this.#list.value));
  }

  async show(checked: Checked): Promise<void> {
    this.#checked = checked;
    if (!checked.report.valid) return this.showStale();
    const turn = ++this.#latest;
    const { checker } = this.#workspace.recipe;
    const { snapshot } = checked;
    const options = { ...checked.options, mask: true };
    // A valid recipe has no answer while some of its agents lie in a dependency that is not installed.
    const inspection = await checker.call("inspectRecipeFiles", snapshot, options).catch((error: Error) => error);
    if (turn !== this.#latest) return;
    if (inspection instanceof Error) return this.#draw({ agents: [], graph: [] }, "", [note(inspection)]);
    const { agents } = inspection;
    this.#followRename(agents);
    const agentName = agents.includes(this.#chosen) ? this.#chosen : (inspection.default_agent ?? agents[0] ?? "");
    const details = await checker.call("resolveRecipeFiles", snapshot, { ...options, agentName, keys: true }).then(
      (resolution) => describeAgent(resolution, (place) => this.#workspace.open(place)),
      // A base that is completed only by agents that inherit from it is valid, and cannot run.
      (error) => [note(error)],
    );
    if (turn !== this.#latest) return;
    this.#draw(inspection, agentName, details);
  }

  /** When the agent on show is gone and one other is new, that is its new name, however it got it. */
  #followRename(agents: string[]): void {
    const shown = this.#list.value;
    if (this.#generation !== this.#workspace.generation || agents.includes(shown)) return;
    const known = new Set(this.#agents);
    const [added, ...others] = agents.filter((name) => !known.has(name));
    if (added !== undefined && others.length === 0) this.#chosen = added;
  }

  #choose(name: string): void {
    this.#chosen = name;
    if (this.#checked) this.show(this.#checked);
  }

  #draw({ agents, graph }: Pick<Inspection, "agents" | "graph">, agentName: string, details: Child[]): void {
    this.#generation = this.#workspace.generation;
    this.#agents = agents;
    setChildren(
      this.#list,
      agents.map((name) => html("option", { value: name }, name)),
    );
    this.#list.value = agentName;
    const diagram = graph.length > 1 && drawDiagram(graph, agentName, (name) => this.#choose(name));
    setChildren(byId("resolved"), [diagram, ...details]);
    this.#setStale(false);
  }

  /** Most half-typed lines are invalid, so the last answer stays in view, dimmed, unless it is another recipe's. */
  showStale(): void {
    this.#latest++;
    if (this.#generation !== this.#workspace.generation) {
      setChildren(this.#list, []);
      setChildren(byId("resolved"), []);
    }
    this.#setStale(true);
  }

  #setStale(isStale: boolean): void {
    byId("unresolved").hidden = !isStale;
    byId("resolved").inert = isStale;
    this.#list.disabled = isStale;
    this.#list.hidden = this.#list.length === 0;
  }
}

function note({ message }: Error): HTMLElement {
  return html("p", { class: "note" }, message);
}
