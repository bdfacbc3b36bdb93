import { FARMSLOT_KIND } from "./kinds/farmslot/index";
import { PackageKind } from "./kinds/kind";
import { PI_PACKAGE_KIND } from "./kinds/pi-package";
import { RECIPE_KIND } from "./kinds/recipe";
import { TEMPLATE_KIND } from "./templates/kind";

/** The first is the default. */
export const PACKAGE_KINDS: PackageKind[] = [RECIPE_KIND, PI_PACKAGE_KIND, TEMPLATE_KIND, FARMSLOT_KIND];
