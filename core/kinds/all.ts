import { FARMSLOT_KIND } from "./farmslot/kind";
import { PackageKind } from "./kind";
import { PI_PACKAGE_KIND } from "./pi-package/kind";
import { PI_PROJECT_KIND } from "./pi-project/kind";
import { RECIPE_KIND } from "./recipe/kind";
import { TEMPLATE_KIND } from "./template/kind";

/** The first is the default. */
export const PACKAGE_KINDS: PackageKind[] = [
  RECIPE_KIND,
  PI_PACKAGE_KIND,
  PI_PROJECT_KIND,
  TEMPLATE_KIND,
  FARMSLOT_KIND,
];
