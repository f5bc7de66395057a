#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_style = R"css(
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1c2330; --muted: #5d6779; --grid: #e4e7ed; --band: #eef0f4; --chosen: #e6eefb;
  --complete: #3572c6; --best: #e8650d; --best-text: #a84005; --pruned: #7b8596; --failed: #c4203c; --infeasible: #a83cc0;
  --running: #1f9d78; --interrupted: #a07a00;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --card: #1b212b; --text: #e4e8ef; --muted: #9ba6b8; --grid: #2e3746; --band: #272f3c; --chosen: #263650;
    --complete: #69a4f5; --best: #ffa14d; --best-text: #ffa14d; --pruned: #8a95a8; --failed: #ff6b7f; --infeasible: #d98cf0;
    --running: #4fd1a9; --interrupted: #e0bb3f;
  }
}
* { box-sizing: border-box; }
[hidden], p:empty { display: none !important; }
body { margin: 0 auto; max-width: 1280px; padding: 20px 16px 48px; background: var(--page); color: var(--text);
       font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0 0 14px; font-size: 22px; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 15px; }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; }
section { min-width: 0; padding: 14px 16px; background: var(--card); border: 1px solid var(--grid); border-radius: 10px; }
section.wide { grid-column: 1 / -1; }
section > p { margin: 2px 0 6px; color: var(--muted); font-size: 12.5px; overflow-wrap: anywhere; }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; }
.key { display: inline-flex; gap: 4px; align-items: center; }
.chart { max-height: 100%; overflow: auto hidden; }
.chart:has(.bars) { max-height: 300px; margin-top: 10px; overflow-y: auto; }
.absent { margin: 8px 0; color: var(--muted); }
.plot { position: relative; overflow: hidden; }
.ring { position: absolute; width: 18px; height: 18px; margin: -9px; border: 2px solid var(--text); border-radius: 50%;
        pointer-events: none; }
canvas { display: block; width: 100%; -webkit-tap-highlight-color: transparent; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 18px; align-items: baseline; margin: 0; }
dt { color: var(--muted); }
dd { margin: 0; overflow-wrap: anywhere; }
dd:first-of-type { color: var(--best-text); font-weight: 600; }
.exact { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: baseline; }
.exact code { max-height: 9em; overflow-y: auto; font-size: 12.5px; }
.exact button { padding: 1px 8px; font-size: 12.5px; }
.slices { display: grid; grid-template-columns: repeat(auto-fit, minmax(250px, 1fr)); gap: 10px 16px; }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr 3em; gap: 8px 10px; align-items: center; }
.bars span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.bars span:nth-child(3n) { text-align: right; color: var(--muted); }
.bars div { height: 14px; min-width: 2px; border-radius: 3px; background: var(--complete); }
.scroll { overflow-x: auto; }
.controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 8px 0; color: var(--muted); }
input, button, select { padding: 5px 10px; font: inherit; color: var(--text); background: var(--page);
                        border: 1px solid var(--grid); border-radius: 6px; }
input[type=search] { flex: 1 1 220px; min-width: 0; }
input[aria-invalid=true] { border-color: var(--failed); }
section > .complaint { color: var(--failed); font-size: inherit; }
button { cursor: pointer; }
button[aria-disabled=true] { opacity: .4; cursor: default; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--grid); }
.text { max-width: 24em; overflow: hidden; text-align: left; text-overflow: ellipsis; }
td.cut { position: relative; color: transparent; }
td.cut:not(:empty)::after { content: '\2026'; position: absolute; left: 10px; color: var(--muted); }
table button { padding: 0; color: inherit; background: none; border: 0; }
td button { min-width: 24px; text-align: inherit; text-decoration: underline dotted; }
th button { font-weight: 600; }
th[aria-sort=ascending] button::after { content: ' \2191'; }
th[aria-sort=descending] button::after { content: ' \2193'; }
tr.best { color: var(--best-text); font-weight: 600; }
tr.best button::before { content: '\2605\a0'; display: inline-block; }
tr[aria-current] { background: var(--chosen); }
#tip { position: absolute; z-index: 1; width: max-content; max-width: min(340px, 92vw); padding: 7px 10px; font-size: 12.5px;
       pointer-events: none; color: var(--card); background: var(--text); border-radius: 6px; }
#tip.kept { pointer-events: auto; }
#tip p { margin: 0; white-space: pre-line; overflow-wrap: anywhere; }
#tip p::first-line { font-weight: 600; }
#tip .controls { margin: 6px 0 2px; }
#tip :focus-visible { outline: 2px solid var(--complete); outline-offset: 1px; }
@media (max-width: 760px) {
  body { padding: 12px 8px; }
  main { grid-template-columns: minmax(0, 1fr); }
  section { padding: 12px 10px; }
  dl { column-gap: 10px; }
  input[type=search] { flex-basis: 100%; font-size: 16px; }
  /* A row wraps instead of scrolling, and each cell says what it is. */
  table, thead, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 6px 4px; border-bottom: 1px solid var(--grid); }
  th, td, .text { max-width: 100%; padding: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; border: 0; }
  th button { padding: 3px 0; text-align: left; }
  td:empty { display: none; }
  td::before { content: attr(data-name) ' '; color: var(--muted); font-size: 12px; font-weight: 400; }
  td.number { overflow-wrap: normal; }
}
)css";

}  // namespace hone::detail
