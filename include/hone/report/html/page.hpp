// The page's layout.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_page_script = R"js(
document.title = data.title;
add(document.body, 'h1', data.title);
const main = add(document.body, 'main');

function addKey(parent, state, withLine) {
  const {hue, shape, hollow, dashes} = looks[state], key = add(parent, 'span', undefined, 'key');
  const draw = (within, tag, attributes) => {
    const node = within.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const left = withLine ? 26 : 6, picture = draw(key, 'svg', {width: left + 6, height: 12, viewBox: `${-left} -6 ${left + 6} 12`, 'aria-hidden': true});
  picture.style.color = `var(--${hue})`;
  if (withLine) draw(picture, 'path', {d: 'M-26 0H-4', stroke: 'currentColor', 'stroke-dasharray': dashes.join(' ')});
  draw(picture, 'path', {d: shape, transform: 'scale(3.8)', fill: hollow ? 'none' : 'currentColor', stroke: 'currentColor', 'stroke-width': 0.35});
  key.append(state === 'best' ? winnerLabel : state);
}

// `keyed` are the trials whose states the legend explains.
function card(title, {wide = false, keyed = [], lines = false}) {
  const section = add(main, 'section', undefined, wide ? 'wide' : '');
  add(section, 'h2', title);
  const note = add(section, 'p'), legend = add(section, 'p', undefined, 'legend');
  const present = new Set(keyed === numbers ? byState.keys() : keyed.map(trial => states[trial]));
  if (keyed.some(trial => winning.has(trial))) present.add('best');
  for (const state of Object.keys(looks)) present.has(state) && addKey(legend, state, lines);
  return {section, note};
}

function tableCard(title, note, trials, settings) {
  const parts = card(title, {wide: true});
  parts.note.textContent = note;
  return new TrialTable(parts.section, trials, settings);
}

// Returns the menu of objectives, if there are several.
function summaryCard() {
  const section = add(main, 'section', undefined, 'wide'), list = add(section, 'dl');
  for (const [heading, text] of data.summary) {
    add(list, 'dt', heading);
    add(list, 'dd', text);
    if (heading !== 'Parameters') continue;
    add(list, 'dt', 'Exactly');
    const exact = add(list, 'dd', undefined, 'exact');
    add(exact, 'code', exactJson(winners[0]));
    copyButton(exact, 'Copy JSON', exactJson(winners[0]));
    copyButton(exact, 'Copy as text', exactText(winners[0]));
  }
  if (objectives.length === 1) return undefined;
  const menu = add(add(add(section, 'div', undefined, 'controls'), 'label', 'Chart the objective '), 'select');
  for (const {name} of valueColumns) add(menu, 'option', name);
  return menu;
}

function contourNote({contour}) {
  if (!contour) return '';
  const held = activeIn(contour.trial).some(({name}) => ![contour.x, contour.y].some(axis => parameters[axis.parameter].name === name));
  return `The modelled score${held ? `, with the other parameters held at their best, as in trial ${contour.trial}` : ''}. Yellow is best.` +
         (contour.lost.flat().some(Boolean) ? ' Where it is hatched, most trials fail or break a constraint.' : '');
}

const prunedNote = byState.has('pruned') ? ' A pruned trial is drawn at its last report.' : '';

function historyNote({ranked, means}) {
  return (ranked.length ? `The line is the best ${means ? 'mean ' : ''}so far.` : 'No trial succeeded.') + prunedNote;
}

function slicesNote(view) {
  const unused = parameters.filter((_, d) => !everActive[d]).map(({name}) => name);
  return `Every trial${view.dependence ? '. The line is the modelled score, averaged over the other parameters' : ', by each parameter'}.` + prunedNote +
         (unused.length ? ` Never active: ${listed(unused)}` : '');
}

const menu = summaryCard(), tried = numbers.length > 0, varied = everActive.includes(true), several = objectives.length > 1;
const charts = [
  [tried, 'History', historyNote, historyChart, {keyed: numbers}],
  [varied, 'Importance', view => view.importance ? 'How much the outcome changes when only that parameter does.' : '', importance, {}],
  [tried && several, 'Pareto front', () => 'No trial beats one on the front in every objective.', pareto, {keyed: numbers}],
  [objectives.some(({contour}) => contour), 'Contour', contourNote, contour, {keyed: numbers}],
  [data.curves.length, 'Learning curves', () => 'What trials reported as they ran.', curves, {keyed: data.curves.map(({trial}) => trial), lines: true}],
  [varied, 'Slices', slicesNote, slices, {wide: true, keyed: numbers}],
  [varied, 'Parallel coordinates', () => 'A line for each trial, or for a sample. Complete ones go from yellow, the best, to blue.', parallel,
   {wide: true, keyed: numbers, lines: true}],
  [tried, 'Timeline', () => 'What each worker was doing.', timeline, {wide: true, keyed: numbers}],
].filter(([wanted]) => wanted).map(([, title, explain, chart, layout]) => {
  const {section, note} = card(title, layout);
  return {note, explain, chart, body: add(section, 'div', undefined, 'chart')};
});
const halves = main.querySelectorAll('section:not(.wide)');
if (halves.length % 2) halves[0].classList.add('wide');

const frontTable = several && winners.length ? tableCard('Trials on the front', 'Click a number for that trial\u2019s exact parameters.', winners, {size: 10}) : undefined;
if (frontTable) main.querySelector('section:not(.wide) + .wide').before(main.lastChild);
const trialTable = tableCard('Trials', 'Click a heading to sort, or a number to see that trial in the charts.', numbers, {size: 25, filtered: true});

// Only the insides of charts are replaced, so the focus and the scroll position stay where they are.
function draw() {
  palette.clear();
  const view = viewOf(menu?.selectedIndex ?? 0);
  for (const {note, explain, chart, body} of charts) {
    const {scrollLeft, offsetHeight} = body;
    note.textContent = explain(view);
    body.style.minHeight = offsetHeight + 'px';
    body.replaceChildren();
    chart(body, view);
    body.style.minHeight = '';
    body.scrollLeft = scrollLeft;
  }
  for (const table of [frontTable, trialTable]) table?.hideCutNumbers();
  markChosen();
}

draw();
if (menu) menu.onchange = draw;
matchMedia('(prefers-color-scheme: dark)').onchange = draw;
let drawnWidth = main.clientWidth, pending;
new ResizeObserver(() => {
  clearTimeout(pending);
  if (main.clientWidth !== drawnWidth) pending = setTimeout(() => draw(drawnWidth = main.clientWidth), 150);
}).observe(main);
)js";

}  // namespace hone::detail
