// The page's layout, and its table.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_page_script = R"js(
document.title = data.title;
add(document.body, 'h1', data.title);
const main = add(document.body, 'main');

function card(title, note, {wide = false, keys = []} = {}) {
  const section = add(main, 'section', undefined, wide ? 'wide' : '');
  add(section, 'h2', title);
  const line = add(section, 'p', note);
  for (const key of keys) add(line, 'span', key, 'key').style.setProperty('--colour', `var(--${key})`);
  return section;
}

// Words match any cell. `name < 3`, and likewise >, <=, >= and =, match one column.
function filterOf(query) {
  const tests = (query.match(/[^\s<>=]+\s*(?:[<>]=?|=)\s*\S+|\S+/g) ?? []).map(term => {
    const [, name, sign, wanted] = term.match(/^([^<>=]+?)\s*([<>]=?|=)\s*(.+)$/) ?? [];
    const cells = columns.find(column => column.name === name)?.cells, word = term.toLowerCase();
    if (!cells) return trial => columns.some(column => show(column.cells[trial]).toLowerCase().includes(word));
    const holds = {'<': x => +x < +wanted, '<=': x => +x <= +wanted, '>': x => +x > +wanted, '>=': x => +x >= +wanted,
                   '=': x => show(x) === wanted || x === +wanted}[sign];
    return trial => cells[trial] !== null && holds(cells[trial]);
  });
  return trial => tests.every(test => test(trial));
}

function trialTable() {
  const section = card('Trials', 'Click a heading to sort.', {wide: true}), controls = add(section, 'div', undefined, 'controls');
  const input = Object.assign(add(controls, 'input'), {type: 'search', placeholder: `Filter by words, or as in ${valueColumns[0].name} < 0.5`});
  input.setAttribute('aria-label', 'Filter');
  const [back, where, forward] = [add(controls, 'button', 'Previous'), add(controls, 'span'), add(controls, 'button', 'Next')];
  const table = add(add(section, 'div', undefined, 'scroll'), 'table'), head = add(add(table, 'thead'), 'tr'), body = add(table, 'tbody');
  const used = columns.filter(column => column.cells.some(cell => cell !== null));
  const classes = used.map(column => typeof column.cells.find(cell => cell !== null) === 'number' ? '' : 'text');
  const size = 25, best = new Set(winners), collator = new Intl.Collator(undefined, {numeric: true});
  let sorted = numbers, rows = numbers, first = 0;

  const turnTo = start => {
    first = start;
    body.replaceChildren();
    for (const trial of rows.slice(first, first + size)) {
      const row = add(body, 'tr', undefined, best.has(trial) ? 'best' : '');
      used.forEach(({cells}, c) => add(row, 'td', show(cells[trial], cells === seconds ? 3 : 6), classes[c]).title = cells[trial] ?? '');
    }
    where.textContent = `${Math.min(first + 1, rows.length)}\u2013${Math.min(first + size, rows.length)} of ${rows.length}`;
    back.disabled = first === 0;
    forward.disabled = first + size >= rows.length;
  };
  const refilter = () => {
    rows = sorted.filter(filterOf(input.value));
    turnTo(0);
  };
  // Empty cells go last. So do the values of trials that could not win.
  const sortBy = (column, order) => {
    const {cells} = column, lateness = trial => cells[trial] === null ? 2 : +(valueColumns.includes(column) && states[trial] !== 'complete');
    const compare = (a, b) => typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(a, b);
    sorted = [...numbers].sort((a, b) => lateness(a) - lateness(b) || order * compare(cells[a], cells[b]));
    used.forEach((each, c) => head.children[c].ariaSort = each !== column ? null : order > 0 ? 'ascending' : 'descending');
    refilter();
  };
  used.forEach((column, c) => {
    const cell = add(head, 'th', undefined, classes[c]);
    add(cell, 'button', column.name).onclick = () => sortBy(column, cell.ariaSort === 'ascending' ? -1 : 1);
  });
  input.oninput = refilter;
  back.onclick = () => turnTo(first - size);
  forward.onclick = () => turnTo(first + size);
  sortBy(valueColumns[0], objectives[0].sign);
  return section;
}

let chosen = 0;

function summaryCard() {
  const section = add(main, 'section', undefined, 'wide'), list = add(section, 'dl');
  for (const [heading, text] of data.summary) add(list, 'dt', heading), add(list, 'dd', text);
  if (objectives.length === 1) return;
  const select = add(add(add(section, 'div', undefined, 'controls'), 'label', 'Chart the objective '), 'select');
  for (const {name} of valueColumns) add(select, 'option', name);
  select.selectedIndex = chosen;
  select.onchange = () => draw(chosen = select.selectedIndex);
}

// Cards are all laid out before any is drawn, so that each canvas knows its width.
function draw() {
  palette.clear();
  main.replaceChildren();
  summaryCard();
  const view = viewOf(chosen), scored = view.complete.length > 0, varied = scored && parameters.length > 0;
  const present = new Set(states), keys = ['complete', 'pruned', 'infeasible', 'failed', 'interrupted', 'running'].filter(state => present.has(state));
  const charts = [
    [scored, 'History', 'The line is the best so far.', historyChart, {keys}],
    [view.importance, 'Importance', 'How much the score changes when only that parameter does.', importance],
    [scored && objectives.length > 1, 'Pareto front', 'No trial beats an orange one in every objective.',
     parent => pareto(parent, view, viewOf((chosen + 1) % objectives.length))],
    [view.contour, 'Contour', 'The modelled score over the two parameters that matter most. Yellow is best.', contour],
    [data.curves.length, 'Learning curves', 'What trials reported as they ran.', curves],
    [varied, 'Slices', 'The line is the modelled score, averaged over the other parameters.', slices, {wide: true}],
    [varied, 'Parallel coordinates', 'A line for each trial, or for a sample of them. Yellow is best.', parallel, {wide: true}],
    [numbers.length, 'Timeline', 'What each worker was doing.', timeline, {wide: true, keys}],
  ].filter(([wanted]) => wanted).map(([, title, note, chart, layout]) => [card(title, note, layout), chart]);
  const halves = main.querySelectorAll('section:not(.wide)');
  if (halves.length % 2) halves[0].classList.add('wide');
  main.append(tableCard);
  for (const [section, chart] of charts) chart(section, view);
}

const tableCard = trialTable();
draw();
let drawnWidth = innerWidth, pending;
addEventListener('resize', () => {
  clearTimeout(pending);
  if (innerWidth !== drawnWidth) pending = setTimeout(() => draw(drawnWidth = innerWidth), 150);
});
matchMedia('(prefers-color-scheme: dark)').onchange = draw;
)js";

}  // namespace hone::detail
