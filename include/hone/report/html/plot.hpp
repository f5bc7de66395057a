// A canvas with axes, which knows the trial under the pointer.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_plot_script = R"js(
const font = '11.5px system-ui, sans-serif';

function fitted(context, text, room) {
  if (context.measureText(text).width <= room) return text;
  let letters = [...text].slice(0, room / 3);
  while (letters.length > 1 && context.measureText(letters.join('') + '\u2026').width > room) letters.pop();
  return letters.join('') + '\u2026';
}

function distanceToSegment(x, y, [fromX, fromY], [toX, toY]) {
  const dx = toX - fromX, dy = toY - fromY;
  const along = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return Math.hypot(x - fromX - along * dx, y - fromY - along * dy);
}

const plots = new Map();  // by label

class Plot {
  constructor(parent, height, label) {
    const frame = add(parent, 'div', undefined, 'plot'), canvas = this.canvas = add(frame, 'canvas'), ratio = devicePixelRatio;
    this.ring = Object.assign(add(frame, 'div', undefined, 'ring'), {hidden: true});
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
    this.layers = [];  // from the bottom up: a radius, and marks, each a trial with the points of its dot or line
    plots.set(label, this);

    let reach = 14;
    const under = event => {
      const {left, top} = canvas.getBoundingClientRect();
      return this.trialAt(event.clientX - left, event.clientY - top, reach);
    };
    canvas.onpointerdown = event => { reach = event.pointerType === 'touch' ? 24 : 14; };
    canvas.onpointermove = event => {
      if (event.pointerType === 'touch') return;
      const trial = under(event);
      canvas.style.cursor = trial === undefined ? '' : 'pointer';
      preview(trial, event.clientX, event.clientY);
    };
    canvas.onpointerleave = () => preview(undefined);
    canvas.onclick = event => {
      const across = event.offsetX / this.width;
      choose(under(event), () => {
        const {left, top, width} = plots.get(label).canvas.getBoundingClientRect();
        return [left + across * width, top + event.offsetY];
      });
    };
  }

  x(unit) { return this.box.left + unit * (this.box.right - this.box.left); }
  y(unit) { return this.box.bottom - unit * (this.box.bottom - this.box.top); }
  widest(labels) { return Math.max(10, ...labels.map(label => this.context.measureText(label).width)); }

  text(text, x, y, align, room = Infinity, shade = 'muted') {
    Object.assign(this.context, {fillStyle: colour(shade), textAlign: align, textBaseline: 'middle'});
    this.context.fillText(fitted(this.context, text, room), x, y);
  }

  line(points, style, width = 1, dashes = []) {
    Object.assign(this.context, {strokeStyle: style, lineWidth: width, lineJoin: 'round'});
    this.context.setLineDash(dashes);
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.context.stroke();
    this.context.setLineDash([]);
  }

  // Only names are ever shortened: a number without its last digits would be another number.
  axes(xScale, xLabel, yScale, yLabel) {
    const {box, context} = this, xBands = xScale.bands ?? [], yBands = yScale.bands ?? [];
    const yTicks = thinned(yScale.ticks(Math.round(this.height / 42)), this.height / 18);
    const yLabels = [...yTicks, ...yBands.map(({middle, label}) => [middle, label])];
    const room = Math.min(yScale.options ? 90 : Infinity, this.widest(yLabels.map(([, label]) => label)));
    box.left = room + (yLabel ? 28 : 10);
    const span = box.right - box.left, rise = box.bottom - box.top;
    context.fillStyle = colour('band');
    for (const {middle, width} of yBands) context.fillRect(box.left, this.y(middle + width / 2) + 1, span, rise * width - 2);
    for (const {middle, width} of xBands) context.fillRect(this.x(middle - width / 2) + 1, box.top, span * width - 2, rise);
    for (const [unit] of yTicks) this.line([[box.left, this.y(unit)], [box.right, this.y(unit)]], colour('grid'));
    for (const [unit, label] of yLabels) this.text(label, box.left - 6, this.y(unit), 'right', room + 1);

    const xTicks = thinned(xScale.ticks(Math.max(3, Math.round(span / 70))), span / 32), written = [];
    if (!xScale.options) for (const [unit] of xTicks) this.line([[this.x(unit), box.top], [this.x(unit), box.bottom]], colour('grid'));
    for (const [unit, whole] of [...xBands.map(({middle, label}) => [middle, label]), ...xTicks]) {
      const label = xScale.options && typeof xScale.options[0] !== 'number' ? fitted(context, whole, span / xTicks.length - 4) : whole;
      const half = this.widest([label]) / 2, x = Math.min(Math.max(this.x(unit), half), this.width - half);
      if (written.some(other => Math.abs(other.x - x) < other.half + half + 3)) continue;
      written.push({x, half});
      this.text(label, x, box.bottom + 11, 'center');
    }
    this.text(xLabel, this.x(0.5), this.height - 8, 'center', span, 'text');
    context.save();
    context.rotate(-Math.PI / 2);
    this.text(yLabel || '', -this.y(0.5), 7, 'center', rise, 'text');
    context.restore();
    return this;
  }

  // `place` gives a trial's position in the unit square, or NaN. In a crowd, dots that would cover others are left out.
  // `halo` sets them off from a coloured ground.
  dots(trials, place, state, {radius = looks[state].hollow ? 3.2 : 2.8, halo = false} = {}) {
    const {context} = this, {hue, shape, hollow} = looks[state], path = new Path2D(shape), marks = [], taken = new Set();
    const crowded = trials.length > 3000, specks = crowded && state === 'complete', grain = hollow ? 6 : 2;
    context.save();
    Object.assign(context, {fillStyle: colour(hue), lineJoin: 'round', lineCap: 'round'});
    context.globalAlpha = trials.length > 20 && state === 'complete' && !halo ? 0.65 : 1;
    const outline = (style, width) => Object.assign(context, {strokeStyle: style, lineWidth: width / radius}).stroke(path);
    for (const trial of trials) {
      const [across, up] = place(trial), x = this.x(across), y = this.y(up);
      const cell = Math.round(x / grain) * 4096 + Math.round(y / grain);
      if (Number.isNaN(cell) || (crowded && taken.has(cell))) continue;
      taken.add(cell);
      marks.push({trial, points: [[x, y]]});
      if (specks) {
        context.fillRect(x - 1, y - 1, 2, 2);
        continue;
      }
      context.setTransform(radius * devicePixelRatio, 0, 0, radius * devicePixelRatio, x * devicePixelRatio, y * devicePixelRatio);
      if (halo) outline(colour('card'), hollow ? 3.4 : 2);
      hollow ? outline(colour(hue), 1.4) : context.fill(path);
    }
    context.restore();
    this.layers.push({radius: specks ? 1 : radius, marks});
  }

  // Every trial, with the rarer states over the common ones and the winners over all. `most` limits each state.
  sum_of_squares(place, {most = Infinity, halo = false} = {}) {
    for (const [state, trials] of [...byState].sort((a, b) => b[1].length - a[1].length))
      this.dots(trials.length > most ? thinned(trials, most) : trials, place, state, {halo});
    this.dots(winners, place, 'best', {radius: winners.length > 1 ? 3.8 : 5.5, halo: halo || winners.length === 1});
  }

  // One layer of lines, each with a trial, points in pixels, and perhaps a style of its own.
  traces(marks, state) {
    const {hue, dashes, hollow} = looks[state], width = state !== 'best' ? 1 : winners.length > 1 ? 1.5 : 3;
    this.context.globalAlpha = state === 'best' ? 1 : hollow ? 0.7 : 0.5;
    for (const {points, style} of marks) this.line(points, style ?? colour(hue), width, dashes);
    this.context.globalAlpha = 1;
    this.layers.push({radius: width / 2, marks});
  }

  // The nearest mark of the top layer that lies under the point. Failing that, the nearest of all within reach.
  trialAt(x, y, reach) {
    let near = {gap: reach};
    for (const {radius, marks} of [...this.layers].reverse()) {
      let nearest = {gap: Infinity};
      for (const {trial, points} of marks) {
        for (let i = 0; i < points.length; ++i) {
          const gap = distanceToSegment(x, y, points[i], points[i + 1] ?? points[i]) - radius;
          if (gap <= nearest.gap) nearest = {gap, trial};
        }
      }
      if (nearest.gap <= 1.5) return nearest.trial;
      if (nearest.gap < near.gap) near = nearest;
    }
    return near.trial;
  }

  encircle(trial) {
    const end = trial === undefined ? undefined : this.layers.flatMap(({marks}) => marks.find(mark => mark.trial === trial) ?? [])[0]?.points.at(-1);
    this.ring.hidden = !end;
    if (end) Object.assign(this.ring.style, {left: end[0] + 'px', top: end[1] + 'px'});
  }
}
)js";

}  // namespace hone::detail
