// The tip that names a trial: while the pointer is on it, or until it is closed once the trial is chosen.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_tip_script = R"js(
const tip = Object.assign(add(document.body, 'div'), {id: 'tip', hidden: true});
let chosen;  // a trial, the function that gives its place in the window, and the button that chose it

function placeTip(x, y) {
  Object.assign(tip.style, {left: 0, top: 0});
  const {offsetWidth: width, offsetHeight: height} = tip, room = document.documentElement.clientWidth;
  const below = y + 14 + height < innerHeight || y - 14 - height < 0;
  tip.style.left = scrollX + Math.max(4, Math.min(x + 14, room - width - 4)) + 'px';
  tip.style.top = scrollY + (below ? y + 14 : y - 14 - height) + 'px';
}

function fillTip(trial) {
  tip.hidden = trial === undefined;
  tip.classList.toggle('kept', chosen !== undefined);
  tip.replaceChildren();
  if (!tip.hidden) add(tip, 'p', describe(trial));
}

function preview(trial, x, y) {
  if (chosen) return;
  fillTip(trial);
  if (!tip.hidden) placeTip(x, y);
}

// Keeps the tip open, rings the trial in every chart, and turns the table to its row. Without a trial, undoes that.
function choose(trial, anchor, opener) {
  if (tip.contains(document.activeElement)) chosen?.opener?.focus();
  chosen = trial === undefined ? undefined : {trial, anchor, opener};
  fillTip(trial);
  if (chosen) {
    const buttons = add(tip, 'div', undefined, 'controls'), elsewhere = !trialTable.frame.contains(opener ?? null);
    if (elsewhere) {
      trialTable.turnToTrial(trial);
      add(buttons, 'button', 'Go to its row').onclick = () => trialTable.focusOn(trial);
    }
    copyButton(buttons, 'Copy JSON', exactJson(trial));
    add(buttons, 'button', 'Close').onclick = () => choose(undefined);
  }
  markChosen();
  if (opener) tip.querySelector('button').focus({preventScroll: true});
}

function markChosen() {
  for (const plot of plots.values()) plot.encircle(chosen?.trial);
  for (const row of document.querySelectorAll('tbody tr')) row.ariaCurrent = +row.dataset.trial === chosen?.trial ? 'true' : null;
  if (chosen?.opener?.isConnected === false) choose(undefined);
  if (chosen) placeTip(...chosen.anchor());
}

addEventListener('keydown', event => event.key === 'Escape' && choose(undefined));
)js";

}  // namespace hone::detail
