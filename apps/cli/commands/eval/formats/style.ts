export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1b1f24; --quiet: #59626d; --line: #d3d9e0; --panel: #f4f6f8;
  --good: #12692f; --bad: #b81c28; --open: #825400; --user: #0b5cc2; }
@media (prefers-color-scheme: dark) { :root { --page: #12161b; --text: #e4e9ef; --quiet: #9ba5b1; --line: #353d47;
  --panel: #1b2129; --good: #5fd07c; --bad: #ff8a86; --open: #e6b64c; --user: #72b2ff; } }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 76rem; margin: auto; padding: 1rem 1.25rem 3rem; }
h1 { margin: 0 0 .75rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 1.75rem 0 .5rem; font-size: 1.1rem; }
h3 { margin: 0; font-size: 1rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1.25rem; }
dd { margin: 0; }
dt, .quiet, .score, .event > b { color: var(--quiet); }
.good { color: var(--good); } .bad { color: var(--bad); } .open { color: var(--open); }
.badge { padding: 0 .5em; border: 1px solid; border-radius: 1em; font-size: .8rem; font-weight: 600; white-space: nowrap; }
details { margin: .4rem 0; border: 1px solid var(--line); border-radius: 6px; }
summary { padding: .45rem .75rem; cursor: pointer; }
.score { float: right; margin-left: 1em; font-variant-numeric: tabular-nums; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1.25rem;
  padding: .75rem; border-top: 1px solid var(--line); }
.grades { margin: .5rem 0 .75rem; padding: 0; list-style: none; }
.grades li { margin: .2rem 0; white-space: pre-wrap; }
.event { margin: .4rem 0; padding: .3rem .65rem; background: var(--panel); border-left: 3px solid var(--line); }
.event > b { font-size: .8rem; }
.user { border-color: var(--user); } .assistant { border-color: var(--text); } .child { margin-left: 1.5rem; }
pre { margin: 0; white-space: pre-wrap; font: inherit; }
.tool pre, .patch { font: 13px/1.45 ui-monospace, monospace; }
.patch { margin: .3rem 0; padding: .4rem .65rem; background: var(--panel); }
`;
