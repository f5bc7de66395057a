// The page's data, and how a trial is put into words. Users' text is only ever drawn, or set as a node's text.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_trials_script = R"js(
const data = JSON.parse(document.getElementById('data').textContent);
const {columns, objectives, winners} = data;
const [numbers, states] = columns.map(column => column.cells);
const seconds = columns.at(-2).cells, errors = columns.at(-1).cells, brokenConstraints = columns[data.brokenColumn]?.cells;
const valueColumns = columns.slice(2, 2 + objectives.length);
const parameters = data.parameters.map((kind, d) => ({...kind, ...columns[2 + objectives.length + d]}));
const everActive = parameters.map(({cells}) => cells.some(cell => cell !== null));
const winning = new Set(winners), winnerLabel = objectives.length > 1 ? 'on the front' : 'best';

const byState = new Map();
for (const trial of numbers) (byState.get(states[trial]) ?? byState.set(states[trial], []).get(states[trial])).push(trial);

// At most `most` items, evenly spread.
function thinned(items, most) {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

function add(parent, tag, text, className) {
  const node = parent.appendChild(document.createElement(tag));
  if (text !== undefined) node.textContent = text;
  if (className) node.className = className;
  return node;
}

function show(cell, digits = 6) {
  if (typeof cell !== 'number') return cell === null ? '' : String(cell);
  const size = Math.abs(cell), rounded = Number(cell.toPrecision(digits));
  if (Number.isSafeInteger(cell) && (size < 1e6 || digits === 6)) return String(cell);
  return size < 1e-3 || size >= 1e6 ? rounded.toExponential().replace('e+', 'e') : String(rounded);
}

function describe(trial) {
  const scores = valueColumns.map(({name, cells}, k) => {
    const mean = objectives[k].means?.[trial] ?? null;
    return cells[trial] === null ? '' : `${name} = ${show(cells[trial])}${mean === null ? '' : `, ${show(mean)} over all runs`}`;
  });
  const settings = activeIn(trial).map(({name, cells}) => `${name} = ${show(cells[trial])}`);
  return [`Trial ${trial}, ${winning.has(trial) ? winnerLabel : states[trial]}`,
          brokenConstraints?.[trial] ? `breaks the constraint ${brokenConstraints[trial]}` : '', ...scores, ...settings.slice(0, 20),
          settings.length > 20 ? `and ${settings.length - 20} more` : '', errors[trial]?.slice(0, 300)].filter(Boolean).join('\n');
}

function activeIn(trial) { return parameters.filter(({cells}) => cells[trial] !== null); }

// Integers that a JavaScript number cannot hold come as text, so JSON.stringify would quote them.
function exactJson(trial) {
  const literal = ({cells, options, literals}) => options ? literals[options.indexOf(cells[trial])] : cells[trial];
  return `{${activeIn(trial).map(parameter => `${JSON.stringify(parameter.name)}: ${literal(parameter)}`).join(', ')}}`;
}

function exactText(trial) { return activeIn(trial).map(({name, cells}) => `${name}=${cells[trial]}`).join(', '); }

function copyButton(parent, label, text) {
  const button = add(parent, 'button', label);
  button.ariaLive = 'polite';
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'The browser refused';
    }
    setTimeout(() => button.textContent = label, 1500);
  };
  return button;
}
)js";

}  // namespace hone::detail
