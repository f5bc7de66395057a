// Each chart of the page. A view is the trials as seen by one objective.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_charts_script = R"js(
const {columns, objectives, winners} = data;
const [numbers, states] = columns.map(column => column.cells);
const seconds = columns.at(-2).cells, errors = columns.at(-1).cells;
const valueColumns = columns.slice(2, 2 + objectives.length);
const parameters = data.parameters.map((kind, d) => ({...kind, ...columns[2 + objectives.length + d]}));
const inState = state => numbers.filter(trial => states[trial] === state);
const scaleOf = (parameter, cells = parameter.cells, margin) =>
    parameter.options ? optionScale(parameter.options) : numberScale(cells, {...parameter, margin});

function describe(trial) {
  const lines = [...valueColumns, ...parameters].filter(column => column.cells[trial] !== null)
                    .map(column => `${column.name} = ${show(column.cells[trial])}`);
  return [`Trial ${trial}, ${states[trial]}`, ...lines.slice(0, 24), errors[trial]?.slice(0, 300) ?? ''].join('\n').trim();
}

// A few terrible scores would flatten all the others, so they are drawn on the edge.
function scoreScale(sorted) {
  const gap = share => Math.abs(sorted[Math.floor(share * (sorted.length - 1))] - sorted[0]);
  const kept = sorted.length < 10 || gap(0.9) === 0 ? sorted : sorted.filter(value => Math.abs(value - sorted[0]) <= 20 * gap(0.9));
  return numberScale(kept, {log: 'if wide'});
}

function viewOf(k) {
  const {cells, name} = valueColumns[k], {sign} = objectives[k], complete = inState('complete');
  const ranked = [...complete].sort((a, b) => sign * (cells[a] - cells[b]));
  return {...objectives[k], name, cells, complete, ranked, scale: scoreScale(ranked.map(trial => cells[trial]))};
}

function scatter(plot, trials, place) {
  plot.dots(trials, place, colour('complete'));
  plot.dots(winners.filter(trial => !Number.isNaN(place(trial)[0])), place, colour('best'), winners.length > 1 ? 3.2 : 5);
}

function historyChart(parent, view) {
  const across = numberScale([0, numbers.length - 1], {whole: true, margin: 0.02});
  const plot = new Plot(parent, 280, 'History', describe).axes(across, 'trial', view.scale, view.name);
  const place = trial => [across.unit(trial), view.cells[trial] === null ? +(view.sign > 0) : view.scale.unit(view.cells[trial])];
  for (const state of ['pruned', 'infeasible', 'failed']) plot.dots(inState(state), place, colour(state));
  const steps = [];
  let best = Infinity;
  for (const trial of view.complete) {
    if (view.sign * view.cells[trial] >= best) continue;
    best = view.sign * view.cells[trial];
    const [x, y] = [plot.x(place(trial)[0]), plot.y(Math.min(Math.max(place(trial)[1], 0), 1))];
    steps.push([x, steps.at(-1)?.[1] ?? y], [x, y]);
  }
  scatter(plot, view.complete, place);
  if (steps.length) plot.line([...steps, [plot.x(across.unit(numbers.length - 1)), steps.at(-1)[1]]], colour('best'), 1.8);
}

function importance(parent, view) {
  const bars = add(parent, 'div', undefined, 'bars');
  for (const [d, share] of view.importance) {
    add(bars, 'span', parameters[d].name).title = parameters[d].name;
    add(bars, 'div').style.width = 100 * share / (view.importance[0][1] || 1) + '%';
    add(bars, 'span', (100 * share).toFixed(1) + '%');
  }
}

// Dots on one option are spread sideways, the same way each time.
const jitter = (scale, trial) => scale.options ? ((trial * 0.618034) % 1 - 0.5) * 0.5 / scale.options.length : 0;
const position = (parameter, scale, trial) => parameter.cells[trial] === null ? NaN : scale.unit(parameter.cells[trial]) + jitter(scale, trial);
const byImportance = view => view.importance?.map(([d]) => d) ?? parameters.map((_, d) => d);

function slice(parent, view, d) {
  const parameter = parameters[d], across = scaleOf(parameter);
  const plot = new Plot(parent, 200, 'Slice of ' + parameter.name, describe).axes(across, parameter.name, view.scale);
  scatter(plot, view.complete, trial => [position(parameter, across, trial), view.scale.unit(view.cells[trial])]);
  const curve = (view.dependence?.[d] ?? []).filter(([at]) => across.unit(at) >= 0 && across.unit(at) <= 1)
                    .map(([at, mean]) => [plot.x(across.unit(at)), plot.y(Math.min(Math.max(view.scale.unit(mean), 0), 1))]);
  const half = (plot.x(1) - plot.x(0)) * 0.3 / curve.length;
  for (const part of across.options ? curve.map(([x, y]) => [[x - half, y], [x + half, y]]) : [curve]) plot.line(part, colour('text'), 1.5);
}

// A slice is drawn when it comes near the screen, since there may be hundreds.
function slices(parent, view) {
  const grid = add(parent, 'div', undefined, 'slices');
  const cells = byImportance(view).map(d => Object.assign(add(grid, 'div'), {draw() { slice(this, view, d); }}));
  const watcher = new IntersectionObserver(entries => entries.filter(entry => entry.isIntersecting).forEach(({target}) => {
    watcher.unobserve(target);
    target.draw();
  }), {rootMargin: '400px'});
  for (const cell of cells) cell.style.height = '200px';
  cells.forEach((cell, i) => i < 12 ? cell.draw() : watcher.observe(cell));
}

function parallel(parent, view) {
  const axes = [...byImportance(view).slice(0, 16).map(d => ({...parameters[d], scale: scaleOf(parameters[d])})), view];
  const frame = add(add(parent, 'div', undefined, 'scroll'), 'div');
  frame.style.minWidth = 105 * axes.length + 'px';
  const plot = new Plot(frame, 330, 'Parallel coordinates', describe), {context} = plot;
  const gap = plot.width / axes.length, x = i => (i + 0.5) * gap;
  plot.box = {top: 26, bottom: plot.height - 28};
  const stride = Math.ceil(view.ranked.length / 300);
  const shown = view.ranked.map((trial, rank) => [trial, rank]).filter(([, rank]) => rank < 30 || rank % stride === 0).reverse();
  for (const [trial, rank] of shown) {
    const points = axes.map((axis, i) => [x(i), axis.cells[trial] === null ? plot.height - 10 : plot.y(Math.min(Math.max(axis.scale.unit(axis.cells[trial]), 0), 1))]);
    plot.line(points, rank === 0 ? colour('best') : `rgba(${ramp(rank / view.ranked.length)}, 0.45)`, rank === 0 ? 3 : 1);
    points.slice(1).forEach(([toX, toY], i) => {
      for (let step = 0; step <= 12; ++step) plot.marks.push(toX - gap * step / 12, toY + (points[i][1] - toY) * step / 12, trial);
    });
  }
  axes.forEach((axis, i) => {
    plot.line([[x(i), plot.y(0)], [x(i), plot.y(1)]], colour('muted'));
    plot.text(axis.name, x(i), 9, 'center', gap - 6, 'text');
    const ticks = axis.scale.ticks(5).filter((_, j, all) => j % Math.ceil(all.length / 14) === 0).map(([unit, label]) => [plot.y(unit), label]);
    if (axis !== view && shown.some(([trial]) => axis.cells[trial] === null)) ticks.push([plot.height - 10, 'inactive']);
    for (const [y, label] of ticks) {
      Object.assign(context, {fillStyle: colour('card'), globalAlpha: 0.8});
      context.fillRect(x(i) + 2, y - 7, Math.min(context.measureText(label).width, gap / 2 - 6) + 4, 14);
      context.globalAlpha = 1;
      plot.text(label, x(i) + 4, y, 'left', gap / 2 - 6, 'text');
    }
  });
}

function contour(parent, view) {
  const {means} = view.contour, [x, y] = [view.contour.x, view.contour.y].map(({parameter, at}) => {
    const own = parameters[parameter], scale = scaleOf(own, at, at.length < 24 ? 0.5 / (at.length - 1) : 0.01);
    return {own, scale, places: at.map(scale.unit), smooth: at.length === 24 && !own.options};
  });
  const plot = new Plot(parent, 300, 'Contour', describe), {context, box} = plot;
  box.right -= 62;
  plot.axes(x.scale, x.own.name, y.scale, y.own.name);

  // The two ticks around a place, and the weight of the second. Levels and options get plain cells.
  const around = ({places, smooth}, unit) => {
    const next = places.findIndex(place => place >= unit), i = next < 0 ? places.length - 1 : Math.max(1, next);
    const weight = Math.min(Math.max((unit - places[i - 1]) / (places[i] - places[i - 1]), 0), 1);
    return smooth ? [i - 1, i, weight] : [i - (weight < 0.5), i - (weight < 0.5), 0];
  };
  const levels = numberScale(means.flat(), {margin: 0, log: 'if wide'}), bands = 14;
  const shade = unit => ramp((Math.min(Math.floor((view.sign > 0 ? unit : 1 - unit) * bands), bands - 1) + 0.5) / bands);
  const image = new ImageData(Math.max(1, Math.round(box.right - box.left)), box.bottom - box.top);
  const columnsAround = Array.from({length: image.width}, (_, i) => around(x, i / image.width));
  for (let row = 0; row < image.height; ++row) {
    const [below, above, v] = around(y, 1 - row / image.height);
    columnsAround.forEach(([left, right, u], column) => {
      const [a, b, c, d] = [means[below][left], means[below][right], means[above][left], means[above][right]].map(mean => mean ?? NaN);
      const unit = levels.unit((a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v);
      if (!Number.isNaN(unit)) image.data.set([...shade(unit), 255], 4 * (row * image.width + column));
    });
  }
  const sheet = Object.assign(document.createElement('canvas'), {width: image.width, height: image.height});
  sheet.getContext('2d').putImageData(image, 0, 0);
  context.drawImage(sheet, box.left, box.top);
  for (let band = 0; band < bands; ++band) {
    context.fillStyle = `rgb(${shade((band + 0.5) / bands)})`;
    context.fillRect(box.right + 10, plot.y((band + 1) / bands), 10, (box.bottom - box.top) / bands + 0.5);
  }
  for (const [unit, label] of levels.ticks(5)) plot.text(label, box.right + 24, plot.y(unit), 'left', 50);

  const place = trial => [position(x.own, x.scale, trial), position(y.own, y.scale, trial)];
  const inside = trials => trials.filter(trial => place(trial).every(unit => unit >= 0 && unit <= 1));
  const some = inside(view.complete.filter((_, i, all) => i % Math.ceil(all.length / 400) === 0));
  plot.dots(some, place, '#000', 2.6);
  plot.dots(some, place, '#fff', 2);
  plot.dots(inside(winners), place, '#fff', winners.length > 1 ? 4 : 6.5);
  plot.dots(inside(winners), place, '#d9560b', winners.length > 1 ? 3 : 5);
}

function curves(parent) {
  const points = data.curves.flatMap(curve => curve.points), sign = objectives[0].sign;
  const across = numberScale(points.map(([step]) => step), {whole: true, margin: 0.02});
  const up = scoreScale(points.map(([, value]) => value).sort((a, b) => sign * (a - b)));
  const plot = new Plot(parent, 300, 'Learning curves', describe).axes(across, 'step', up, 'reported value');
  const rank = ({trial}) => winners.includes(trial) ? 2 : +(states[trial] === 'complete');
  for (const curve of [...data.curves].sort((a, b) => rank(a) - rank(b))) {
    const line = curve.points.map(([step, value]) => [plot.x(across.unit(step)), plot.y(Math.min(Math.max(up.unit(value), 0), 1))]);
    plot.context.globalAlpha = rank(curve) === 2 ? 1 : 0.45;
    plot.line(line, colour(rank(curve) === 2 ? 'best' : states[curve.trial]), rank(curve) === 2 ? 2.5 : 1);
    for (const [x, y] of line) plot.marks.push(x, y, curve.trial);
  }
}

function pareto(parent, view, other) {
  const plot = new Plot(parent, 300, 'Pareto front', describe).axes(view.scale, view.name, other.scale, other.name);
  const place = trial => [Math.min(Math.max(view.scale.unit(view.cells[trial]), 0), 1), other.scale.unit(other.cells[trial])];
  plot.dots(inState('infeasible'), place, colour('infeasible'));
  scatter(plot, view.complete, place);
}

function timeline(parent) {
  const {started, workers} = data, lanes = [...new Set(workers)].sort((a, b) => a - b);
  const across = numberScale([0, numbers.reduce((end, trial) => Math.max(end, started[trial] + seconds[trial]), 0)], {margin: 0.01});
  const up = optionScale(lanes), plot = new Plot(parent, Math.min(300, 70 + 26 * lanes.length), 'Timeline', describe);
  plot.axes(across, 'seconds', up, 'worker');
  const thickness = 0.75 * (plot.y(0) - plot.y(1)) / lanes.length, bars = [], reached = new Map();
  for (const trial of numbers) {
    const from = plot.x(across.unit(started[trial])), to = plot.x(across.unit(started[trial] + seconds[trial]));
    const best = winners.length === 1 && winners[0] === trial;
    if (!best && Math.abs(from - reached.get(workers[trial])) < 1 && to - from < 1) continue;
    reached.set(workers[trial], from);
    bars.splice(best ? bars.length : 0, 0, {trial, from, width: Math.max(to - from - (to - from > 3), best ? 3 : 1), y: plot.y(up.unit(workers[trial])), best});
  }
  for (const {trial, from, width, y, best} of bars) {
    plot.context.fillStyle = colour(best ? 'best' : states[trial]);
    plot.context.fillRect(from, y - thickness / 2, width, thickness);
  }
  plot.trialAt = (x, y) => bars.findLast(bar => x >= bar.from - 1 && x <= bar.from + bar.width + 1 && Math.abs(y - bar.y) <= thickness / 2 + 1)?.trial;
}
)js";

}  // namespace hone::detail
