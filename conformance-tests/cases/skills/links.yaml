name: links, an image and a definition that lead nowhere
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    See [the layout](«references/layout.md»#top) and ![it](«a%20b.png» "A title").

    [more]: <«more notes.md»>
expect:
  - { is: warning skill.link_dead, says: "skills/notes/references/layout.md", fix: none }
  - { is: warning skill.link_dead, says: "a b.png" }
  - warning skill.link_dead
---
name: a dead link in a plain package, saved with CRLF
base: none
options: { kind: pi-package }
files:
  skills/notes/SKILL.md: "---\r\nname: notes\r\ndescription: Writes notes.\r\n---\r\n- Read [this](«gone.md»).\r\n"
expect:
  - warning skill.link_dead
---
name: a misspelt link is said once, and fixed everywhere
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Read [it](«references/Layuot.md»).

    > Then [again](references/Layuot.md).
  skills/notes/references/layout.md: "x\n"
expect:
  - {
      is: warning skill.link_dead,
      says: 'did you mean "references/layout.md"?',
      fix: unsafe,
      related: [skills/notes/SKILL.md],
    }
fixed:
  skills/notes/SKILL.md: "---\nname: notes\ndescription: Writes notes.\n---\nRead [it](references/layout.md).\n\n> Then [again](references/layout.md).\n"
---
name: a link that runs from the package's root
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Read [it](«docs/guide.md»).
  docs/guide.md: "x\n"
expect:
  - { is: warning skill.link_dead, says: "../../docs/guide.md", fix: unsafe }
---
name: a script in backticks that the skill's own folder lacks
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Run `«scripts/tidy.sh» --all`, then `scripts/send.sh`. Their `references/x.md` is the project's.
  skills/notes/scripts/send.sh: "x\n"
expect:
  - warning skill.link_dead
---
name: links that lead somewhere
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    [a](a%20b.md?raw#x), [b](./references/), [c](../../package.json), [d](заметки.md), [e](<a b.md>), [f](f(1).md)
  skills/notes/a b.md: "x\n"
  skills/notes/f(1).md: "x\n"
  skills/notes/заметки.md: "x\n"
  skills/notes/references/a.md: "x\n"
expect: []
---
name: what only looks like a link to a file of the skill
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    [a](https://example.com/a.md) [b](#top) [c](/etc/a.conf) [d](url) [e]({dir}/a.md) [f](path/to/file.md)
    [g](../../../outside.md) [h](www.example.com) [i](dist/built.js) handlers[name](event.data) \[j](a.md)
    `[k](a.md)` and ``a ` [l](a.md)
    b`` <!-- [m](a.md) -->

    ```md
    [n](a.md)
    ```

        [o](a.md)

    [^1]: note.md

    [Note]: read a.md first
  .gitignore: "dist\n"
expect: []
