// The charts of scores against parameters.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_parameter_charts_script = R"js(
// Dots on one option are spread sideways, the same way each time.
const jitter = (scale, trial) => scale.options ? ((trial * 0.618034) % 1 - 0.5) * 0.5 / scale.options.length : 0;
const position = (parameter, scale, trial) => parameter.cells[trial] === null ? NaN : scale.unit(parameter.cells[trial]) + jitter(scale, trial);

// A parameter that no trial had gets no axis.
const byImportance = view => [...new Set([...(view.importance ?? []).map(([d]) => d), ...parameters.keys()])].filter(d => everActive[d]);

function slice(parent, view, d) {
  const parameter = parameters[d], across = scaleOf(parameter);
  const plot = new Plot(parent, 210, 'Slice of ' + parameter.name).axes(across, parameter.name, view.scale);
  plot.sum_of_squares(trial => [position(parameter, across, trial), view.scale.unit(view.cells[trial])]);
  // The line breaks where there is no score.
  const parts = [[]], half = (plot.x(1) - plot.x(0)) * 0.3 / across.options?.length;
  for (const [at, mean] of view.dependence?.[d] ?? []) {
    const x = plot.x(across.unit(at)), y = plot.y(view.scale.unit(mean));
    if (mean === null) parts.push([]);
    else if (across.options) parts.push([[x - half, y], [x + half, y]]);
    else parts.at(-1).push([x, y]);
  }
  for (const part of parts) plot.line(part, colour('text'), 1.5);
  plot.encircle(chosen?.trial);
}

// A slice is drawn when it comes near the screen, since there may be hundreds.
let sliceWatcher;
function slices(parent, view) {
  const grid = add(parent, 'div', undefined, 'slices');
  const cells = byImportance(view).map(d => Object.assign(add(grid, 'div'), {draw() { slice(this, view, d); }}));
  sliceWatcher?.disconnect();
  sliceWatcher = new IntersectionObserver(entries => entries.filter(entry => entry.isIntersecting).forEach(({target}) => {
    sliceWatcher.unobserve(target);
    target.draw();
  }), {rootMargin: '400px'});
  for (const cell of cells) cell.style.height = '210px';
  cells.forEach((cell, i) => i < 12 ? cell.draw() : sliceWatcher.observe(cell));
}

function parallel(parent, view) {
  const axes = [...byImportance(view).slice(0, 16).map(d => ({...parameters[d], scale: scaleOf(parameters[d])})), view];
  const frame = add(parent, 'div');
  frame.style.minWidth = 115 * axes.length + 'px';
  const plot = new Plot(frame, 330, 'Parallel coordinates'), {context} = plot;
  const gap = (plot.width - 110) / (axes.length - 1), x = i => 30 + i * gap, inactive = plot.height - 10;
  plot.box = {left: 0, right: plot.width, top: 26, bottom: plot.height - 28};
  const y = (axis, trial) => axis !== view && axis.cells[trial] === null ? inactive : plot.y(axis.scale.unit(axis.cells[trial]));
  context.fillStyle = colour('band');
  for (const {middle, width} of view.scale.bands)
    context.fillRect(x(axes.length - 1) - 10, plot.y(middle + width / 2) + 1, 70, (plot.y(0) - plot.y(1)) * width - 2);

  const ranks = new Map([...view.ranked.keys()].slice(0, 30).concat(thinned([...view.ranked.keys()], 270)).map(rank => [view.ranked[rank], rank]));
  const others = [...byState].flatMap(([state, trials]) => state === 'complete' ? [] : thinned(trials, 100));
  const shown = [...new Set([...others, ...[...ranks.keys()].sort((a, b) => ranks.get(b) - ranks.get(a)), ...thinned(winners, 100)])];
  for (const [state, own] of inLayers(shown.map(trial => ({trial, points: axes.map((axis, i) => [x(i), y(axis, trial)])})))) {
    if (state === 'complete') for (const line of own) line.style = `rgb(${ramp(ranks.get(line.trial) / view.ranked.length)})`;
    plot.traces(own, state);
    const end = trial => [x(axes.length - 1) / plot.width, view.scale.unit(view.cells[trial])];
    if (state !== 'complete') plot.dots(own.map(({trial}) => trial), end, state);
  }
  axes.forEach((axis, i) => {
    plot.line([[x(i), plot.y(0)], [x(i), plot.y(1)]], colour('muted'));
    plot.text(axis.name, Math.max(x(i) - 28, x(i) - plot.widest([axis.name]) / 2), 9, 'left', Math.min(gap - 8, plot.width - x(i) + 28), 'text');
    const ticks = [...thinned(axis.scale.ticks(7), 14), ...(axis.scale.bands ?? []).map(({middle, label}) => [middle, label])]
                      .map(([unit, label]) => [plot.y(unit), label]);
    if (axis !== view && shown.some(trial => axis.cells[trial] === null)) ticks.push([inactive, 'inactive']);
    for (const [at, whole] of ticks) {
      const label = axis.options ? fitted(context, whole, gap - 16) : whole, width = plot.widest([label]);
      const left = Math.min(x(i) + 7, plot.width - width);
      Object.assign(context, {fillStyle: colour('card'), globalAlpha: 0.8});
      context.fillRect(left - 2, at - 7, width + 4, 14);
      context.globalAlpha = 1;
      plot.text(label, left, at, 'left', Infinity, 'text');
    }
  });
}

// The scores at which the contour's colour changes, best first. Half of the say is the trials', so that the crowd near
// the best is told apart, and half is the surface's, so that the rest of it has more than one colour.
function contourLevels(view) {
  const sorted = scores => scores.sort((a, b) => view.sign * (a - b)), cells = sorted(view.contour.scores.flat().filter(score => score !== null));
  const sample = scores => Array.from({length: 200}, (_, i) => scores[Math.floor(i / 200 * scores.length)]);
  const tried = view.ranked.map(trial => (view.means ?? view.cells)[trial]).filter(score => view.sign * (cells.at(-1) - score) >= 0);
  const all = sorted([...sample(cells), ...sample(tried.length ? tried : cells)]), worst = cells.at(-1);
  const edges = [...new Set(Array.from({length: 9}, (_, i) => all[40 * (i + 1)]))].filter(edge => edge !== worst);
  return [cells[0], ...edges, worst];
}

function contour(parent, view) {
  if (!view.contour) return add(parent, 'p', 'The trials do not carry a contour of this objective.', 'absent');
  const {scores, lost} = view.contour, [x, y] = [view.contour.x, view.contour.y].map(({parameter, at, smooth}) => {
    const own = parameters[parameter], scale = scaleOf(own, smooth ? 0.02 : 0.5 / (at.length - 1));
    return {own, scale, places: at.map(scale.unit), smooth};
  });
  const levels = contourLevels(view), bands = levels.length - 1, plot = new Plot(parent, 300, 'Contour'), {context, box} = plot;
  const label = (level, i) => {
    const digits = [2, 3, 4, 5, 7, 9, 12].find(n => [levels[i - 1], levels[i + 1]].every(other => other === undefined || other === level || show(other, n) !== show(level, n)));
    return show(level, digits ?? 15);
  };
  const labels = levels.map(label);
  box.right -= 16 + plot.widest(labels);
  plot.axes(x.scale, x.own.name, y.scale, y.own.name);

  // The two ticks around a place, and the weight of the second. Levels and options get plain cells.
  const around = ({places, smooth}, unit) => {
    const next = places.findIndex(place => place >= unit), i = next < 0 ? places.length - 1 : Math.max(1, next);
    const weight = Math.min(Math.max((unit - places[i - 1]) / (places[i] - places[i - 1]) || 0, 0), 1);
    return [i - 1, i, smooth ? weight : Math.round(weight)];
  };
  const shades = levels.slice(1).map((_, band) => [...ramp(band / Math.max(1, bands - 1)), 255]);
  const image = new ImageData(Math.max(1, Math.round(box.right - box.left)), box.bottom - box.top);
  const columnsAround = Array.from({length: image.width}, (_, i) => around(x, i / image.width));
  for (let row = 0; row < image.height; ++row) {
    const [below, above, v] = around(y, 1 - row / image.height), nearRow = v < 0.5 ? below : above;
    columnsAround.forEach(([left, right, u], column) => {
      const nearColumn = u < 0.5 ? left : right, nearest = scores[nearRow][nearColumn], pixel = 4 * (row * image.width + column);
      if (lost[nearRow][nearColumn] && (row + column) % 7 === 0) image.data.set([140, 140, 150, 255], pixel);
      if (nearest === null) return;
      const along = line => (line[left] ?? nearest) + ((line[right] ?? nearest) - (line[left] ?? nearest)) * u;
      const score = along(scores[below]) + (along(scores[above]) - along(scores[below])) * v;
      let band = 0;
      while (band < bands - 1 && view.sign * (score - levels[band + 1]) > 0) ++band;
      image.data.set(shades[band], pixel);
    });
  }
  const sheet = Object.assign(document.createElement('canvas'), {width: image.width, height: image.height});
  sheet.getContext('2d').putImageData(image, 0, 0);
  context.drawImage(sheet, box.left, box.top);
  const height = level => plot.y(view.sign > 0 ? level / bands : 1 - level / bands);
  shades.forEach((shade, band) => {
    context.fillStyle = `rgb(${shade.slice(0, 3)})`;
    context.fillRect(box.right + 10, height(band), 10, height(band + 1) - height(band));
  });
  labels.forEach((text, level) => plot.text(text, box.right + 24, height(level), 'left'));
  plot.sum_of_squares(trial => [position(x.own, x.scale, trial), position(y.own, y.scale, trial)], {most: 400, halo: true});
}
)js";

}  // namespace hone::detail
