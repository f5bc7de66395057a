// Scales, colours, and the mark of each state.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_scales_script = R"js(
const palette = new Map();
function colour(name) {
  if (!palette.has(name)) palette.set(name, getComputedStyle(document.body).getPropertyValue('--' + name).trim());
  return palette.get(name);
}

// From 0, the best, to 1.
function ramp(share) {
  const stops = [[253, 208, 60], [110, 195, 105], [38, 150, 150], [54, 104, 160], [52, 62, 128]];
  const at = Math.min(Math.max(share, 0), 0.9999) * (stops.length - 1), i = Math.floor(at);
  return stops[i].map((from, c) => Math.round(from + (stops[i + 1][c] - from) * (at - i)));
}

// States differ in shape and in dashes, so that colour is not needed to tell them apart. Shapes are SVG paths of radius 1.
const circle = 'M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0Z';
const looks = {
  best: {hue: 'best', shape: circle, dashes: []},
  complete: {hue: 'complete', shape: circle, dashes: []},
  pruned: {hue: 'pruned', shape: 'M-1.1-.8H1.1L0 1.1Z', hollow: true, dashes: [2, 3]},
  infeasible: {hue: 'infeasible', shape: 'M0-1.2L1.2 0L0 1.2L-1.2 0Z', hollow: true, dashes: [8, 3, 2, 3]},
  failed: {hue: 'failed', shape: 'M-1-1L1 1M1-1L-1 1', hollow: true, dashes: [6, 4]},
  forbidden: {hue: 'interrupted', shape: 'M-.9-.9H.9V.9H-.9Z', hollow: true, dashes: [12, 4]},
  'set aside': {hue: 'pruned', shape: 'M-1.2 0H1.2M0-1.2V1.2', hollow: true, dashes: [1, 6]},
  interrupted: {hue: 'interrupted', shape: 'M-.5-1V1M.5-1V1', hollow: true, dashes: [4, 8]},
  running: {hue: 'running', shape: circle, hollow: true, dashes: [3, 3]},
};

// A scale maps a cell to the unit interval, and has ticks: pairs of a place and a label.
function optionScale(options) {
  const places = new Map(options.map((option, i) => [option, (i + 0.5) / options.length]));
  return {options, unit: cell => places.get(cell), ticks: () => options.map(option => [places.get(option), show(option)])};
}

function extent(cells) {
  let low = Infinity, high = -Infinity;
  for (const cell of cells) {
    if (cell < low) low = cell;
    if (cell > high) high = cell;
  }
  return low > high ? [1, 1] : [low, high];
}

function numberScale([low, high], {log = false, whole = false, margin = 0.04} = {}) {
  log = log && low > 0;
  const warp = log ? Math.log10 : x => x / 4;  // a range's width can overflow
  const pad = (warp(high) - warp(low)) * margin || (low === high ? Math.abs(warp(low)) * 0.1 || 0.25 : 0);
  const from = warp(low) - pad, to = warp(high) + pad;
  const unit = cell => (warp(+cell) - from) / (to - from);

  const evenly = (first, last, count, integers) => {
    const rough = (last / count - first / count), power = 10 ** Math.floor(Math.log10(rough));
    const step = Math.max([1, 2, 5, 10].find(m => m * power >= rough) * power, integers ? 1 : 0);
    return Array.from({length: count + 2}, (_, i) => Number(((Math.ceil(first / step) + i) * step).toPrecision(14)));
  };
  const ticks = count => {
    let values;
    if (log && to - from >= 1) {
      const multiples = (to - from) * 3 <= count + 2 ? [1, 2, 5] : [1];
      values = evenly(Math.floor(from), to, count + 3, true).flatMap(e => multiples.map(m => Number(`${m}e${e}`)));
    } else {
      values = log ? evenly(10 ** from, 10 ** to, count, whole) : evenly(Math.max(from * 4, -1e308), Math.min(to * 4, 1e308), count, whole);
    }
    return values.filter(value => unit(value) >= 0 && unit(value) <= 1).map(value => [unit(value), show(value, 12)]);
  };
  return {unit, ticks};
}

// A parameter's axis is its range in the space, wherever the trials lie.
const scaleOf = (parameter, margin) =>
    parameter.options ? optionScale(parameter.options) : numberScale(parameter.bounds, {...parameter, margin});

// The scale of `cells`, in which null is no score. A few scores far from the `typical` ones, which come best first,
// would flatten the others. They go in shaded bands past the ends of the axis, and so do trials without a score.
function scoreScale(cells, typical, {sign, kept = [], blank = 'no score', band = 0.1}) {
  const gap = typical.length < 10 ? 0 : Math.abs(typical[Math.floor(0.9 * (typical.length - 1))] - typical[0]);
  const scores = cells.filter(cell => cell !== null), [least, most] = extent(scores);
  const [low, high] = extent(kept.concat(gap > 0 ? scores.filter(score => Math.abs(score - typical[0]) <= 20 * gap) : scores));
  const bunchedLow = !(typical[typical.length >> 1] > high / 4);
  const inner = numberScale([low, high], {log: bunchedLow && high > 30 * low});

  let from = 0, to = 1;
  const bands = [], reserve = (wanted, atTop, label) => {
    if (!wanted) return undefined;
    bands.push({middle: atTop ? (to -= band) + band / 2 : (from += band) - band / 2, width: band, label});
    return bands.at(-1).middle;
  };
  const none = reserve(scores.length < cells.length, sign > 0, blank);
  const above = reserve(most > high, true, 'higher'), below = reserve(least < low, false, 'lower');
  const squeezed = unit => from + unit * (to - from);
  return {
    bands,
    unit: cell => cell === null ? none : cell > high ? above ?? to : cell < low ? below ?? from : squeezed(inner.unit(cell)),
    ticks: count => scores.length ? inner.ticks(count).map(([unit, label]) => [squeezed(unit), label]) : [],
  };
}
)js";

}  // namespace hone::detail
