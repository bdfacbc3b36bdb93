import { PackageKind } from "./kind";
import { PI_PACKAGE_KIND } from "./pi-package";
import { RECIPE_KIND } from "./recipe";

/** The first is the default. */
export const PACKAGE_KINDS: PackageKind[] = [RECIPE_KIND, PI_PACKAGE_KIND];
