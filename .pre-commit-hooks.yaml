- id: recipe-check
  name: recipe-check
  description: Checks each Pi Recipe or Pi project that holds a changed file.
  entry: recipe-check --allow-empty
  language: node
  # One process, so that a recipe is reported once however many of its files changed.
  require_serial: true

# pre-commit does not name deleted files, so only this hook sees a commit that just deletes.
- id: recipe-check-all
  name: recipe-check (all recipes)
  description: Checks every Pi Recipe and Pi project in the repository.
  entry: recipe-check --recursive
  language: node
  pass_filenames: false
  always_run: true
