// `runtime.resources` of a deployment manifest, `.introspection/*.yaml`. Its other keys are the platform's.

import { anything, field, mapping } from "../build";
import { table } from "../codes";
import { Shape } from "../shape";

function amounts(): Shape[] {
  return [
    field("cpu", 'cores, such as 0.5 or "500m"', anything()),
    field("memory", 'bytes, such as "512Mi" or "2G"', anything()),
  ];
}

export const COMPUTE_RESOURCES = table(
  "resources",
  mapping([
    field(
      "requests",
      "what a run is promised",
      mapping(amounts().concat([field("storage", 'bytes, at least "1Gi"', anything())])),
    ),
    field("limits", "the most that a run may use", mapping(amounts())),
  ])
    .code("resources.invalid")
    .unknownKeys("resources.unknown_key"),
);
