// The charts of scores and of time. A view is the trials as seen by one objective.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_charts_script = R"js(
function viewOf(k, band) {
  const {cells, name} = valueColumns[k], {sign, ranked} = objectives[k];
  const blank = numbers.every(trial => cells[trial] !== null || states[trial] === 'failed') ? 'failed' : 'no score';
  const scale = scoreScale(cells, ranked.map(trial => cells[trial]), {sign, kept: winners.map(trial => cells[trial]), blank, band});
  return {...objectives[k], k, name, cells, scale};
}

function historyChart(parent, view) {
  const across = numberScale([0, numbers.length - 1], {whole: true, margin: 0.02});
  const plot = new Plot(parent, 280, 'History').axes(across, 'trial', view.scale, view.name);
  // A trial sets a record if every better one came later.
  const records = [];
  for (const trial of view.ranked) {
    if (!(trial > records.at(-1))) records.push(trial);
  }
  const steps = records.flatMap((trial, i) => {
    const y = plot.y(view.scale.unit((view.means ?? view.cells)[trial]));
    return [[plot.x(across.unit(records[i - 1] ?? numbers.length - 1)), y], [plot.x(across.unit(trial)), y]];
  });
  plot.line(steps, colour('best'), 1.8);
  plot.sum_of_squares(trial => [across.unit(trial), view.scale.unit(view.cells[trial])]);
}

function importance(parent, view) {
  if (!view.importance) return add(parent, 'p', view.unanalysed, 'absent');
  const bars = add(parent, 'div', undefined, 'bars');
  for (const [d, share] of view.importance.filter(([d]) => everActive[d])) {
    add(bars, 'span', parameters[d].name).title = parameters[d].name;
    add(bars, 'div').style.width = 100 * share / (view.importance[0][1] || 1) + '%';
    add(bars, 'span', share < 0.005 ? '<1%' : Math.round(100 * share) + '%');
  }
}

// Items that have a `trial`, by state, in the order in which their lines are drawn.
function inLayers(items) {
  const stateOf = ({trial}) => winning.has(trial) ? 'best' : states[trial];
  const layers = Object.keys(looks).map(state => [state, items.filter(item => stateOf(item) === state)]);
  return layers.sort((a, b) => (a[0] === 'best') - (b[0] === 'best') || b[1].length - a[1].length);
}

function curves(parent) {
  const points = data.curves.flatMap(curve => curve.points), {sign} = objectives[0], values = points.map(([, value]) => value);
  const across = numberScale(extent(points.map(([step]) => step)), {whole: true, margin: 0.02});
  const up = scoreScale(values, [...values].sort((a, b) => sign * (a - b)), {sign});
  const plot = new Plot(parent, 300, 'Learning curves').axes(across, 'step', up, 'reported value');
  const place = ([step, value]) => [across.unit(step), up.unit(value)];
  for (const [state, own] of inLayers(data.curves)) {
    plot.traces(own.map(({trial, points}) => ({trial, points: points.map(place).map(([x, y]) => [plot.x(x), plot.y(y)])})), state);
    // A mark shows where a trial was stopped, and a curve of one point.
    const ends = new Map(own.filter(({points}) => looks[state].hollow || points.length === 1).map(({trial, points}) => [trial, points.at(-1)]));
    plot.dots([...ends.keys()], trial => place(ends.get(trial)), state);
  }
}

function pareto(parent, {k}) {
  const x = viewOf(k, 0.13), y = viewOf((k + 1) % objectives.length);
  const plot = new Plot(parent, 300, 'Pareto front').axes(x.scale, x.name, y.scale, y.name);
  // Trials without scores would all lie on one spot, so they are spread over their corner.
  const unscored = new Map(numbers.filter(trial => x.cells[trial] === null || y.cells[trial] === null).map((trial, i) => [trial, i]));
  const spread = (trial, stride) => 0.08 * (unscored.get(trial) * stride % 1 - 0.5);
  plot.sum_of_squares(trial => [x, y].map(({scale, cells, means}, axis) =>
      scale.unit(means?.[trial] ?? cells[trial]) + (cells[trial] === null ? spread(trial, [0.754878, 0.56984][axis]) : 0)));
}

function timeline(parent) {
  const {started, workers} = data, lanes = [...new Set(workers)].sort((a, b) => a - b);
  const across = numberScale([0, numbers.reduce((end, trial) => Math.max(end, started[trial] + seconds[trial]), 0)], {margin: 0.01});
  const up = optionScale(lanes), plot = new Plot(parent, Math.min(300, 76 + 26 * lanes.length), 'Timeline');
  plot.axes(across, 'seconds', up, 'worker');
  const thickness = 0.75 * (plot.y(0) - plot.y(1)) / lanes.length, bars = [];
  for (const [state, trials] of [...[...byState].sort((a, b) => b[1].length - a[1].length), ['best', winners]]) {
    const reached = new Map(), drawn = [];
    plot.context.fillStyle = colour(looks[state].hue);
    for (const trial of trials) {
      const from = plot.x(across.unit(started[trial])), to = plot.x(across.unit(started[trial] + seconds[trial]));
      if (Math.abs(from - reached.get(workers[trial])) < 1 && to - from < 1) continue;
      reached.set(workers[trial], from);
      const bar = {trial, from, width: Math.max(to - from - (to - from > 3), state === 'best' ? 3 : 1), y: plot.y(up.unit(workers[trial]))};
      plot.context.fillRect(from, bar.y - thickness / 2, bar.width, thickness);
      bars.push(bar);
      drawn.push(trial);
    }
    const middle = trial => [across.unit(started[trial] + seconds[trial] / 2), up.unit(workers[trial])];
    if (looks[state].hollow) plot.dots(thinned(drawn, plot.width / 12), middle, state, {halo: true});
  }
  const markAt = plot.trialAt.bind(plot);
  plot.trialAt = (x, y, reach) =>
      bars.findLast(bar => x >= bar.from - 1 && x <= bar.from + bar.width + 1 && Math.abs(y - bar.y) <= thickness / 2 + 1)?.trial ?? markAt(x, y, reach);
}
)js";

}  // namespace hone::detail
