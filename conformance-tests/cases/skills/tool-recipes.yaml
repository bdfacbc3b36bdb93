name: a sound tool recipe, with other languages and a quoted fence beside its block
files:
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: {language: bash, tested_with: [node 20.17]}
    ---
    1. Run it:

       ~~~bash title="run"
       npm test -- FILE
       ~~~

    ````markdown
    ```bash
    only shown
    ```
    ````

        ```bash
expect: []
---
name: a tool recipe without the prefix
files:
  skills/one-test/SKILL.md: |
    ---
    name: «one-test»
    description: Runs one test file.
    recipe: {language: bash, tested_with: [node 20.17]}
    ---
    ```bash
    npm test
    ```
expect:
  - { is: error skill.recipe.name_invalid, says: recipe/one-test }
---
name: a tool recipe with no language and a version that is no list
files:
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: «{tested_with: «node 20.17»}»
    ---
expect:
  - { is: error skill.recipe.invalid, says: language }
  - { is: error skill.recipe.invalid, says: tested_with }
---
name: a tool recipe with no block in its language
files:
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: {language: «bash», tested_with: [node 20.17]}
    ---
    ```sh
    npm test
    ```
expect:
  - { is: error skill.recipe.code_block_invalid, says: '"sh"' }
---
name: a tool recipe with two blocks, saved with CRLF
files:
  skills/one-test/SKILL.md: "---\r\nname: recipe/one-test\r\ndescription: D.\r\nrecipe: {language: bash, tested_with: []}\r\n---\r\n```bash\r\na\r\n```\r\n> «```bash»\r\n> b\r\n"
expect:
  - { is: error skill.recipe.code_block_invalid, related: [skills/one-test/SKILL.md] }
---
name: a slash in the name of a skill that is no tool recipe
files:
  skills/one-test/SKILL.md: "---\nname: «recipe/one-test»\ndescription: Runs one test file.\n---\n"
expect: [warning skill.name_invalid]
---
name: a tool recipe whose tools, counts and quarantine cannot be read
files:
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: {language: bash, tested_with: []}
    requires_tools: «bash»
    telemetry: {uses: «-1», wins: 0, losses: 3}
    quarantined: «"yes"»
    ---
    ```bash
    npm test
    ```
expect: [error skill.recipe.invalid, error skill.recipe.invalid, error skill.recipe.invalid]
---
name: a tool recipe with a misspelt requires_tools
files:
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: {language: bash, tested_with: []}
    «required_tools»: [bash]
    ---
    ```bash
    npm test
    ```
expect:
  - { is: warning skill.key_misspelt, says: requires_tools }
---
name: only selected tool recipes are resolved, and their keys are free in other skills
files:
  agents/helped.yaml: |
    name: helped
    from: agent
    tools: [read]
    skills: [plain, recipe/one-test, recipe/old]
  skills/plain/SKILL.md: "---\nname: plain\ndescription: D.\nrequires_tools: bash\ntelemetry: off\n---\n"
  skills/old/SKILL.md: "---\nname: recipe/old\ndescription: D.\nrecipe: {language: jq, tested_with: []}\nquarantined: true\n---\n```jq\n.\n```\n"
  skills/one-test/SKILL.md: |
    ---
    name: recipe/one-test
    description: Runs one test file.
    recipe: {language: bash, tested_with: []}
    requires_tools: [bash]
    telemetry: {uses: 4, wins: 3}
    ---
    ```bash
    npm test
    ```
expect: []
answers:
  resolve:
    - gives: { toolRecipes: [] }
    - agent: helped
      gives:
        toolRecipes:
          - name: recipe/one-test
            path: skills/one-test/SKILL.md
            description: Runs one test file.
            requiresTools: [bash]
            uses: 4
            wins: 3
            hidden: false
          - {
              name: recipe/old,
              path: skills/old/SKILL.md,
              description: D.,
              requiresTools: [],
              uses: 0,
              wins: 0,
              hidden: true,
            }
