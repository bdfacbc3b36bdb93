name: recipe-check
description: Checks that Pi Recipes load and do what was written, and annotates the pull request.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: Folders, files or globs, one on each line. A leading ! leaves folders out.
    default: "."
  recursive:
    description: Whether to check every recipe in or below each folder.
    default: "true"
  profile:
    description: local, ci or publish.
    default: ci
  edition:
    description: auto, 0.13, 0.27 or latest.
    default: auto
  kind:
    description: recipe, pi-package, pi-project, template or farmslot. Without it, recipes and Pi projects are checked.
    default: ""
  recipe-config:
    description: Whether package.json#recipeCheck counts.
    default: "true"
  policy:
    description: A file with the policy to hold each recipe to.
    default: ""
  diff-base:
    description: A git revision. What has changed in effect since then goes into the job's summary.
    default: ""
  diff-fail-on:
    description: widening, code or change, to fail the step when the diff has one.
    default: ""
  eval:
    description: A recipe's folder. Its evals are run, which calls its models, and the report goes into the job's summary.
    default: ""
  eval-options:
    description: Options of recipe-check eval, one on each line, such as --against=HEAD^1.
    default: ""
  deny-warnings:
    description: Whether a warning fails the step too.
    default: "false"
  sarif-file:
    description: A file to write SARIF to as well, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    - name: Build recipe-check
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f dist/cli.cjs ] || npm ci --include=dev --ignore-scripts=false --no-audit --no-fund

    # Inputs reach the script through the environment only, so none can become a command.
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        RECURSIVE: ${{ inputs.recursive }}
        PROFILE: ${{ inputs.profile }}
        EDITION: ${{ inputs.edition }}
        KIND: ${{ inputs.kind }}
        RECIPE_CONFIG: ${{ inputs.recipe-config }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        POLICY: ${{ inputs.policy }}
      run: |
        for switch in "$RECURSIVE" "$RECIPE_CONFIG" "$DENY_WARNINGS"; do
          if [ "$switch" != true ] && [ "$switch" != false ]; then
            echo "::error::recursive, recipe-config and deny-warnings must each be true or false"
            exit 2
          fi
        done

        args=("--profile=$PROFILE" "--edition=$EDITION")
        if [ -n "$KIND" ]; then args+=("--kind=$KIND"); fi
        if [ "$RECURSIVE" = true ]; then args+=(--recursive); fi
        if [ "$RECIPE_CONFIG" = false ]; then args+=(--no-recipe-config); fi
        if [ "$DENY_WARNINGS" = true ]; then args+=(--deny-warnings); fi
        if [ -n "$POLICY" ]; then args+=("--policy=$POLICY"); fi
        args+=(--)
        while read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$PATHS"

        cli="$GITHUB_ACTION_PATH/dist/cli.cjs"
        if [ -n "$SARIF_FILE" ]; then
          # The run below gives the verdict.
          node "$cli" --format=sarif "${args[@]}" > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        node "$cli" --format=github "${args[@]}"

    # Also after a failed check: a reviewer wants to see what breached the policy, and what else came with it.
    - name: Diff
      if: ${{ !cancelled() && inputs.diff-base != '' }}
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        RECURSIVE: ${{ inputs.recursive }}
        EDITION: ${{ inputs.edition }}
        KIND: ${{ inputs.kind }}
        RECIPE_CONFIG: ${{ inputs.recipe-config }}
        BASE: ${{ inputs.diff-base }}
        FAIL_ON: ${{ inputs.diff-fail-on }}
      run: |
        args=("--edition=$EDITION")
        if [ -n "$KIND" ]; then args+=("--kind=$KIND"); fi
        if [ "$RECURSIVE" = true ]; then args+=(--recursive); fi
        if [ "$RECIPE_CONFIG" = false ]; then args+=(--no-recipe-config); fi
        if [ -n "$FAIL_ON" ]; then args+=("--fail-on=$FAIL_ON"); fi
        while read -r path; do
          if [ -n "$path" ]; then args+=("--path=$path"); fi
        done <<< "$PATHS"

        cli="$GITHUB_ACTION_PATH/dist/cli.cjs"
        # The run below gives the verdict.
        node "$cli" diff --format=markdown "${args[@]}" -- "$BASE" >> "$GITHUB_STEP_SUMMARY" || true
        node "$cli" diff "${args[@]}" -- "$BASE"

    - name: Eval
      if: ${{ inputs.eval != '' }}
      shell: bash
      env:
        RECIPE: ${{ inputs.eval }}
        EDITION: ${{ inputs.edition }}
        OPTIONS: ${{ inputs.eval-options }}
      run: |
        args=("--edition=$EDITION")
        while read -r option; do
          if [ -n "$option" ]; then args+=("$option"); fi
        done <<< "$OPTIONS"

        node "$GITHUB_ACTION_PATH/dist/cli.cjs" eval "${args[@]}" --format=markdown -- "$RECIPE" | tee -a "$GITHUB_STEP_SUMMARY"
