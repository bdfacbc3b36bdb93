import type { Json, Resolution } from "./resolution-types.js";
import type { Place } from "./types.js";

export interface Setting {
  /** Its path in the resolved agent. */
  field: string;
  /** As the recipe spells it, if the resolution has `keys`. */
  key: string;
  value: Json;
  /** A default has none. */
  place?: Required<Place>;
}

/** Each value of an agent's model or session settings, for people. */
export function settingsOf(resolution: Resolution, group: "modelConfig" | "sessionConfig"): Setting[] {
  const below = (field: string, value: Json): Setting[] => {
    const place = resolution.provenance[field];
    const isGroup = typeof value === "object" && value !== null && !Array.isArray(value) && (field === group || !place);
    if (!isGroup) return [{ field, key: place?.key ?? field.slice(group.length + 1), value, place }];
    return Object.entries(value).flatMap(([key, inner]) => below(`${field}.${key}`, inner));
  };
  return below(group, (resolution[group] ?? {}) as Json);
}
