import { KEBAB } from "../../shapes/formats";
import { Draft } from "./draft";
import { Migration } from "./migration";

export function migrateJudges(migration: Migration): void {
  const judges = migration.recipe.judges;
  for (let i = 0; i < judges.length; i++) {
    const draft = new Draft(migration, judges[i].document!);
    const name = draft.root.get("judge");
    if (!name) continue;
    draft.rename(name.key!, "name");
    draft.commit();
    if (!KEBAB.test(name.text))
      migration.block(name, "hosts after 0.13 need a name in kebab case, which makes this another judge", "rename it");
  }
}
