import { mappingValues, Node } from "../syntax/node";
import { words } from "../text/wording";

const LEGACY_OPTIONS = words("temperature max_tokens cache_retention timeout_ms max_retries max_retry_delay_ms");

/** The settings of `ai` and `model` blocks, merged one level deep. Each map holds the winning values by key. */
export class ModelSettings {
  /** `ai.options`, or the request keys of a `model` block. */
  readonly options: Map<string, Node> = new Map<string, Node>();
  readonly openrouter: Map<string, Node> = new Map<string, Node>();
  readonly anthropic: Map<string, Node> = new Map<string, Node>();
  readonly vercelAiGateway: Map<string, Node> = new Map<string, Node>();
  fallbacks: Node | null = null;

  /** Base first. */
  constructor(layers: Node[]) {
    for (let i = 0; i < layers.length; i++) {
      const block = layers[i];
      overlay(this.options, requestOptions(block));
      overlay(this.openrouter, mappingValues(block.dig(["providers", "openrouter", "routing"])));
      overlay(this.anthropic, mappingValues(block.dig(["providers", "anthropic"])));
      overlay(this.vercelAiGateway, mappingValues(block.dig(["providers", "vercel_ai_gateway", "routing"])));
      if (block.has("fallbacks")) this.fallbacks = block.get("fallbacks");
    }
  }

  get groups(): Map<string, Node>[] {
    return [this.options, this.openrouter, this.anthropic, this.vercelAiGateway];
  }
}

export function requestOptions(block: Node): Node[] {
  if (block.name === "ai") return mappingValues(block.get("options"));
  return mappingValues(block).filter((value: Node): bool => LEGACY_OPTIONS.includes(value.name));
}

function overlay(settings: Map<string, Node>, values: Node[]): void {
  for (let i = 0; i < values.length; i++) settings.set(values[i].name, values[i]);
}

/** The part of a model's name before its first slash. */
export function providerOf(modelName: Node | null): string {
  if (!modelName || !modelName.isText) return "";
  const spec = modelName.trimmed;
  return spec.slice(0, max(0, spec.indexOf("/")));
}
