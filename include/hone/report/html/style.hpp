#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_style = R"css(
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1c2330; --muted: #5d6779; --grid: #e4e7ed;
  --complete: #3572c6; --best: #d9560b; --pruned: #9aa3b2; --failed: #c92f45; --infeasible: #9256c9;
  --running: #1f9d78; --interrupted: #b58a00;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --card: #1b212b; --text: #e4e8ef; --muted: #9ba6b8; --grid: #2e3746;
    --complete: #69a4f5; --best: #ffa14d; --pruned: #6c778a; --failed: #ff6b7f; --infeasible: #bf8ff0;
    --running: #4fd1a9; --interrupted: #e0bb3f;
  }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1280px; padding: 20px 16px 48px; background: var(--page); color: var(--text);
       font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0 0 14px; font-size: 22px; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 15px; }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; }
section { min-width: 0; padding: 14px 16px; background: var(--card); border: 1px solid var(--grid); border-radius: 10px; }
section.wide { grid-column: 1 / -1; }
section > p { margin: 2px 0 10px; color: var(--muted); font-size: 12.5px; }
canvas { display: block; width: 100%; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 18px; margin: 0; }
dt { color: var(--muted); }
dd { margin: 0; overflow-wrap: anywhere; }
dd:first-of-type { color: var(--best); font-weight: 600; }
.slices { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 10px 16px; }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr 4em; gap: 8px 10px; align-items: center;
        max-height: 280px; overflow-y: auto; }
.bars span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.bars span:nth-child(3n) { text-align: right; color: var(--muted); }
.bars div { height: 14px; min-width: 2px; border-radius: 3px; background: var(--complete); }
.key { margin-left: 12px; white-space: nowrap; }
.key::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 4px; border-radius: 50%;
               background: var(--colour); }
.scroll { overflow-x: auto; }
.controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 8px 0; color: var(--muted); }
input, button, select { padding: 5px 10px; font: inherit; color: var(--text); background: var(--page);
                        border: 1px solid var(--grid); border-radius: 6px; }
input { flex: 1 1 220px; min-width: 0; }
button:disabled { opacity: .4; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { max-width: 28em; padding: 4px 10px; overflow: hidden; text-align: right; text-overflow: ellipsis;
         white-space: nowrap; border-bottom: 1px solid var(--grid); }
.text { text-align: left; }
th button { padding: 0; font-weight: 600; background: none; border: 0; cursor: pointer; }
th[aria-sort=ascending] button::after { content: ' \2191'; }
th[aria-sort=descending] button::after { content: ' \2193'; }
tr.best { color: var(--best); font-weight: 600; }
#tip { position: fixed; z-index: 1; max-width: min(340px, 90vw); padding: 7px 10px; font-size: 12.5px;
       white-space: pre-line; overflow-wrap: anywhere; pointer-events: none; color: var(--card);
       background: var(--text); border-radius: 6px; }
#tip::first-line { font-weight: 600; }
@media (max-width: 760px) {
  body { padding: 12px 8px; }
  main { grid-template-columns: minmax(0, 1fr); }
  section { padding: 12px 10px; }
}
)css";

}  // namespace hone::detail
