export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --text: #1b2028; --quiet: #59626f; --line: #d9dde3;
  --accent: #1f5fc4; --on-accent: #fff; --bad: #b3261e; --bad-ground: #fdeceb; --good: #146c2e; }
@media (prefers-color-scheme: dark) {
  :root { --page: #13161b; --card: #1c2128; --text: #e6e9ee; --quiet: #9ba5b3; --line: #323a45;
    --accent: #83b2ff; --on-accent: #0e1b30; --bad: #ff9b93; --bad-ground: #3c1f1e; --good: #7fd69a; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 0 1rem 2rem; max-width: 54rem; background: var(--page); color: var(--text);
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; margin: 1.1rem 0 .7rem; }
h2 { font-size: 1rem; margin: 0; }
p { margin: .25rem 0; }
a { color: var(--accent); }
header { display: flex; justify-content: space-between; align-items: center; padding-top: .4rem; }
nav { display: flex; gap: clamp(.7rem, 4vw, 1.6rem); border-bottom: 1px solid var(--line); }
nav a { padding: .6rem 0; color: var(--quiet); text-decoration: none; white-space: nowrap; }
nav a[aria-current="page"] { color: var(--text); font-weight: 600; box-shadow: 0 2px var(--accent); }
.narrow { max-width: 22rem; margin: 18vh auto; }
.card { margin: .6rem 0; padding: .7rem .9rem; background: var(--card); border: 1px solid var(--line); border-radius: .5rem; }
.machine .machine { background: var(--page); margin-bottom: 0; }
.problem { border-left: 4px solid var(--bad); }
.quiet { color: var(--quiet); font-size: .9rem; }
.notice { margin: .6rem 0; padding: .6rem .9rem; border: 1px solid var(--accent); border-radius: .5rem; }
.tag, .badge { padding: .05rem .5rem; border: 1px solid var(--line); border-radius: 1rem; font-size: .85rem; font-weight: 400; }
.tag.down { color: var(--bad); background: var(--bad-ground); border-color: transparent; }
.badge { color: var(--on-accent); background: var(--accent); border: 0; }
.chips { display: flex; flex-wrap: wrap; gap: .3rem; margin: .4rem 0 0; padding: 0; list-style: none; }
.records { margin: 0; padding: 0; list-style: none; }
.records li { padding: .4rem 0; border-bottom: 1px solid var(--line); }
.preview { margin: .6rem 0; padding: .4rem .7rem; background: var(--page); border-radius: .4rem; font-size: .9rem; }
pre { margin: 0; padding-left: 2ch; text-indent: -2ch; font-size: .8rem; white-space: pre-wrap; }
pre.quoted { padding-left: 3ch; border-left: 2px solid var(--quiet); }
pre[data-sign="+"] { color: var(--good); }
pre[data-sign="-"], .warning { color: var(--bad); }
.counts { margin: 1rem 0; padding: 0; list-style: none; }
label { display: block; margin: .3rem 0 .7rem; }
input, button { min-height: 2.75rem; padding: 0 1rem; border: 1px solid var(--quiet); border-radius: .4rem;
  background: var(--card); color: inherit; font: inherit; }
input { display: block; width: 100%; margin-top: .3rem; }
button { cursor: pointer; }
button.primary { background: var(--accent); color: var(--on-accent); border: 0; font-weight: 600; }
button.plain { padding: 0; border: 0; background: none; color: var(--quiet); }
.buttons { display: flex; gap: .6rem; }
.buttons button { flex: 0 1 10rem; }
`;
