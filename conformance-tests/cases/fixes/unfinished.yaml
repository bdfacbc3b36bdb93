name: a write that was cut short
files: { .recipe-check-journal: "" }
expect: [error package.write_unfinished in .recipe-check-journal]
