// Scales, axes and hovering on a canvas. Users' text is only ever drawn, or set as a node's text.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_plot_script = R"js(
const data = JSON.parse(document.getElementById('data').textContent);
const font = '11.5px system-ui, sans-serif';

function add(parent, tag, text, className) {
  const node = parent.appendChild(document.createElement(tag));
  if (text !== undefined) node.textContent = text;
  if (className) node.className = className;
  return node;
}

const palette = new Map();
function colour(name) {
  if (!palette.has(name)) palette.set(name, getComputedStyle(document.body).getPropertyValue('--' + name).trim());
  return palette.get(name);
}

// From 0, the best, to 1.
function ramp(share) {
  const stops = [[253, 200, 60], [96, 190, 110], [38, 140, 150], [58, 86, 150], [72, 44, 112]];
  const at = Math.min(Math.max(share, 0), 0.9999) * (stops.length - 1), i = Math.floor(at);
  return stops[i].map((from, c) => Math.round(from + (stops[i + 1][c] - from) * (at - i)));
}

function show(cell, digits = 6) {
  if (typeof cell !== 'number') return cell === null ? '' : String(cell);
  const size = Math.abs(cell), rounded = Number(cell.toPrecision(digits));
  if (Number.isSafeInteger(cell) && (size < 1e6 || digits === 6)) return String(cell);
  return size < 1e-3 || size >= 1e6 ? rounded.toExponential().replace('e+', 'e') : String(rounded);
}

// A scale maps a cell to the unit interval, and has ticks: pairs of a place and a label.
function optionScale(options) {
  const places = new Map(options.map((option, i) => [option, (i + 0.5) / options.length]));
  return {options, unit: cell => places.get(cell), ticks: () => options.map(option => [places.get(option), show(option)])};
}

function numberScale(cells, {log = false, whole = false, margin = 0.04} = {}) {
  let low = Infinity, high = -Infinity;
  for (const cell of cells) {
    if (cell === null) continue;
    low = Math.min(low, +cell);
    high = Math.max(high, +cell);
  }
  if (low > high) [low, high] = [1, 1];
  if (log === 'if wide') log = high > 30 * low;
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
      const multiples = (to - from) * 3 <= count + 1 ? [1, 2, 5] : [1];
      values = evenly(Math.floor(from), to, count + 3, true).flatMap(e => multiples.map(m => Number(`${m}e${e}`)));
    } else {
      values = log ? evenly(10 ** from, 10 ** to, count, whole) : evenly(Math.max(from * 4, -1e308), Math.min(to * 4, 1e308), count, whole);
    }
    return values.filter(value => unit(value) >= 0 && unit(value) <= 1).map(value => [unit(value), show(value, 12)]);
  };
  return {unit, ticks, log};
}

function fitted(context, text, room) {
  if (context.measureText(text).width <= room) return text;
  let letters = [...text].slice(0, room / 3);
  while (letters.length > 1 && context.measureText(letters.join('') + '\u2026').width > room) letters.pop();
  return letters.join('') + '\u2026';
}

const tip = add(document.body, 'div');
tip.id = 'tip';
tip.hidden = true;

class Plot {
  // `describe` gives the text for a trial under the pointer.
  constructor(parent, height, label, describe) {
    const canvas = this.canvas = add(parent, 'canvas'), ratio = window.devicePixelRatio || 1;
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', label);
    canvas.style.height = height + 'px';
    this.width = canvas.clientWidth;
    this.height = height;
    canvas.width = this.width * ratio;
    canvas.height = height * ratio;
    this.context = canvas.getContext('2d');
    this.context.scale(ratio, ratio);
    this.context.font = font;
    this.box = {left: 10, right: this.width - 12, top: 8, bottom: height - 36};
    this.marks = [];  // x, y and a trial's number, over and over
    canvas.onpointermove = canvas.onpointerdown = event => this.hover(event, describe);
    canvas.onpointerleave = () => tip.hidden = true;
  }

  x(unit) { return this.box.left + unit * (this.box.right - this.box.left); }
  y(unit) { return this.box.bottom - unit * (this.box.bottom - this.box.top); }

  text(text, x, y, align, room = 200, shade = 'muted') {
    Object.assign(this.context, {fillStyle: colour(shade), textAlign: align, textBaseline: 'middle'});
    this.context.fillText(fitted(this.context, text, room), x, y);
  }

  line(points, style, width = 1) {
    Object.assign(this.context, {strokeStyle: style, lineWidth: width, lineJoin: 'round'});
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.context.stroke();
  }

  axes(xScale, xLabel, yScale, yLabel) {
    const {box, context} = this, thinned = (ticks, most) => ticks.filter((_, i) => i % Math.ceil(ticks.length / most) === 0);
    const yTicks = thinned(yScale.ticks(Math.round(this.height / 55)), this.height / 18);
    const room = Math.min(90, Math.max(10, ...yTicks.map(([, label]) => context.measureText(label).width)));
    box.left = room + (yLabel ? 28 : 10);
    for (const [unit, label] of yTicks) {
      this.line([[box.left, this.y(unit)], [box.right, this.y(unit)]], colour('grid'));
      this.text(label, box.left - 6, this.y(unit), 'right', room + 1);
    }
    const span = box.right - box.left, xTicks = thinned(xScale.ticks(Math.max(3, Math.round(span / 70))), span / 32);
    for (const [unit, label] of xTicks) {
      if (!xScale.options) this.line([[this.x(unit), box.top], [this.x(unit), box.bottom]], colour('grid'));
      const half = context.measureText(label).width / 2;
      this.text(label, xScale.options ? this.x(unit) : Math.min(this.x(unit), this.width - half), box.bottom + 11, 'center', xScale.options ? span / xTicks.length - 4 : 200);
    }
    this.text(xLabel, this.x(0.5), this.height - 8, 'center', span, 'text');
    context.save();
    context.rotate(-Math.PI / 2);
    this.text(yLabel || '', -this.y(0.5), 7, 'center', box.bottom - box.top, 'text');
    context.restore();
    return this;
  }

  // `place` gives a trial's position in the unit square. Of dots that would cover each other, only one is drawn.
  dots(trials, place, style, radius = trials.length > 3000 ? 1.5 : 2.8) {
    const {context} = this, taken = new Set();
    Object.assign(context, {fillStyle: style, globalAlpha: trials.length > 20 ? 0.65 : 1});
    for (const trial of trials) {
      const [across, up] = place(trial), x = this.x(across), y = this.y(Math.min(Math.max(up, 0), 1));
      const cell = Math.round(x / 2) * 4096 + Math.round(y / 2);
      if (Number.isNaN(cell) || (radius < 2 && taken.has(cell))) continue;
      taken.add(cell);
      this.marks.push(x, y, trial);
      if (radius < 2) {
        context.fillRect(x - 1, y - 1, 2, 2);
      } else {
        context.beginPath();
        context.arc(x, y, radius, 0, 7);
        context.fill();
      }
    }
    context.globalAlpha = 1;
  }

  // Later marks lie on top, so they win a tie.
  trialAt(x, y) {
    let nearest = 14 ** 2, found;
    for (let i = 0; i < this.marks.length; i += 3) {
      const distance = (this.marks[i] - x) ** 2 + (this.marks[i + 1] - y) ** 2;
      if (distance <= nearest) [nearest, found] = [distance, this.marks[i + 2]];
    }
    return found;
  }

  hover(event, describe) {
    const frame = this.canvas.getBoundingClientRect(), trial = this.trialAt(event.clientX - frame.left, event.clientY - frame.top);
    tip.hidden = trial === undefined;
    if (tip.hidden) return;
    tip.textContent = describe(trial);
    tip.style.left = '0';
    tip.style.top = Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)) + 'px';
    tip.style.left = Math.max(0, event.clientX + (event.clientX + tip.offsetWidth + 30 > innerWidth ? -tip.offsetWidth - 14 : 14)) + 'px';
  }
}
)js";

}  // namespace hone::detail
