import { quote } from "../base/wording";
import { catalogue } from "../features/catalogue";
import { AfterCheck, writeReport } from "../features/check";
import { Diffing, listAttachments } from "../features/diff/diff";
import { AtCaret, complete, definition, hover, references, rename } from "../features/editor/caret";
import { approve } from "../features/evals/approve";
import { describeEvals } from "../features/evals/values";
import { judgeFarmValues, LoadingFarm } from "../features/farmslot";
import { Fixing } from "../features/fix/fix";
import { inventory, LoadingAll } from "../features/inventory";
import { innerPackages, locate, straySettings } from "../features/locating";
import { Migrating } from "../features/migration/migrate";
import { writeNearest } from "../features/nearest";
import { AfterLoad, Operation, PlainOperation, Request } from "../features/operation";
import { actions } from "../features/refactoring/actions";
import { symbols } from "../features/refactoring/references";
import { parseBindings } from "../features/resolution/bindings";
import { canonicalProvider, credentials } from "../features/resolution/environment";
import { inspect } from "../features/resolution/inspect";
import { judges } from "../features/resolution/judges";
import { resolve } from "../features/resolution/resolve";
import { suggestions } from "../features/resolution/suggestions";
import { schema } from "../features/schema/schema";
import { findInTexts, secrets } from "../features/secrets";
import { starter } from "../features/starter";
import { ensureIdentity } from "../features/templates/identity";
import { renderTemplate, templateManifest, templateVariables } from "../features/templates/operations";
import { Extent } from "../model/staged-load";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { addJsonSnapshot } from "./snapshot-json";

type Starter = (request: Request) => Operation;

const OPERATIONS = new Map<string, Starter>()
  .set("check", (request: Request): Operation => new AfterCheck(request, writeReport))
  .set("fix", (request: Request): Operation => new Fixing(request))
  .set("load", (request: Request): Operation => new LoadingAll(request))
  .set("inventory", (request: Request): Operation => new AfterCheck(request, inventory))
  .set("secrets", (request: Request): Operation => new AfterCheck(request, secrets))
  .set("locate", (request: Request): Operation => new PlainOperation(request, locate))
  .set("parts", (request: Request): Operation => new AfterLoad(request, Extent.Definitions, innerPackages))
  .set("stray-settings", (request: Request): Operation => new PlainOperation(request, straySettings))
  .set("catalogue", (request: Request): Operation => new PlainOperation(request, catalogue))
  .set("resolve", (request: Request): Operation => new AfterCheck(request, resolve))
  .set("inspect", (request: Request): Operation => new AfterCheck(request, inspect))
  .set("diff", (request: Request): Operation => new Diffing(request, earlierSnapshot(request)))
  .set("attachments", (request: Request): Operation => new AfterCheck(request, listAttachments))
  .set("suggestions", (request: Request): Operation => new AfterCheck(request, suggestions))
  .set("evals", (request: Request): Operation => new AfterCheck(request, describeEvals))
  .set("approve", (request: Request): Operation => new AfterCheck(request, approve))
  .set("credentials", (request: Request): Operation => new PlainOperation(request, credentials))
  .set("provider", (request: Request): Operation => new PlainOperation(request, canonicalProvider))
  .set("find-credentials", (request: Request): Operation => new PlainOperation(request, findInTexts))
  .set("bindings", (request: Request): Operation => new PlainOperation(request, parseBindings))
  .set("judges", (request: Request): Operation => new PlainOperation(request, judges))
  .set("template-manifest", (request: Request): Operation => new PlainOperation(request, templateManifest))
  .set("template-variables", (request: Request): Operation => new PlainOperation(request, templateVariables))
  .set("template-render", (request: Request): Operation => new PlainOperation(request, renderTemplate))
  .set("template-identity", (request: Request): Operation => new PlainOperation(request, ensureIdentity))
  .set("farmslot-load", (request: Request): Operation => new LoadingFarm(request))
  .set("farmslot-values", (request: Request): Operation => new PlainOperation(request, judgeFarmValues))
  .set("schema", (request: Request): Operation => new PlainOperation(request, schema))
  .set("nearest", (request: Request): Operation => new PlainOperation(request, writeNearest))
  .set("starter", (request: Request): Operation => new PlainOperation(request, starter))
  .set("migrate", (request: Request): Operation => new Migrating(request))
  .set("complete", (request: Request): Operation => new AtCaret(request, complete))
  .set("hover", (request: Request): Operation => new AtCaret(request, hover))
  .set("definition", (request: Request): Operation => new AtCaret(request, definition))
  .set("references", (request: Request): Operation => new AtCaret(request, references, Extent.Code))
  .set("rename", (request: Request): Operation => new AtCaret(request, rename, Extent.Whole))
  .set("symbols", (request: Request): Operation => new AfterLoad(request, Extent.Code, symbols))
  .set("actions", (request: Request): Operation => new AfterCheck(request, actions));

/** The argument `before`. */
function earlierSnapshot(request: Request): Snapshot | null {
  const given = request.input.get("before");
  if (given && given.isNull) return null;
  const snapshot = new Snapshot(false);
  const text = given
    ? new Source("", given.source.addressOf(given.start), given.end - given.start)
    : Source.of("", "0");
  const problem = addJsonSnapshot(snapshot, text);
  if (problem !== null) request.refusal = `in the old version, ${problem}`;
  return snapshot;
}

/** Null when there is none of that name, which the request's `refusal` then says. */
export function startOperation(name: string, request: Request): Operation | null {
  if (OPERATIONS.has(name)) return OPERATIONS.get(name)(request);
  request.refusal = `there is no operation ${quote(name)}`;
  return null;
}
