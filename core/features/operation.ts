import { JsonWriter } from "../base/json-writer";
import { PackageKind } from "../kinds/kind";
import { Options } from "../model/options";
import { Package } from "../model/package";
import { Recipe } from "../model/recipe";
import { Extent } from "../model/staged-load";
import { Snapshot } from "../snapshot/snapshot";
import { Node } from "../syntax/node";

export class Request {
  /** Set by whoever finds that the caller, and not the recipe, is at fault. */
  refusal: string | null = null;

  constructor(
    /** The operation's own arguments: an object, or null for none. */
    readonly input: Node,
    readonly kind: PackageKind,
    readonly options: Options,
    readonly snapshot: Snapshot,
  ) {}

  /** A string argument. */
  text(name: string): string | null {
    const value = this.input.get(name);
    return value && value.isString ? value.text : null;
  }

  flag(name: string): bool {
    const value = this.input.get(name);
    return value ? value.isTrue : false;
  }
}

/** The work on one request. It lives while a directory is supplied in steps, and keeps what it has done. */
export abstract class Operation {
  constructor(readonly request: Request) {}

  /**
   * Writes one JSON value, or sets the request's `refusal`. If the snapshot `isIncomplete` afterwards, neither counts,
   * and it is called again once the wants are supplied.
   */
  abstract advance(json: JsonWriter): void;
}

/** An operation with nothing worth keeping between steps. */
export class PlainOperation extends Operation {
  constructor(
    request: Request,
    private readonly answer: (request: Request, json: JsonWriter) => void,
  ) {
    super(request);
  }

  advance(json: JsonWriter): void {
    this.answer(this.request, json);
  }
}

/** An operation that loads a package and runs no rule. The recipe is null for a kind that Pi does not load. */
export class AfterLoad extends Operation {
  private readonly loaded: Package;

  constructor(
    request: Request,
    private readonly extent: Extent,
    private readonly answer: (request: Request, recipe: Recipe | null, json: JsonWriter) => void,
  ) {
    super(request);
    this.loaded = request.kind.open(request.options);
  }

  advance(json: JsonWriter): void {
    const recipe = this.loaded.asRecipe();
    const isLoaded = recipe !== null && recipe.load(this.request.snapshot, this.extent);
    this.answer(this.request, isLoaded ? recipe : null, json);
  }
}
