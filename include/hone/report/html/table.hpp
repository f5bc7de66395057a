// A table of trials that sorts, filters and turns pages.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_table_script = R"js(
// With repeats, a point's mean follows each value. `known` are values that a filter may name though no trial has them.
const tableColumns = columns.flatMap((column, c) => {
  const k = valueColumns.indexOf(column), {means, ranked, sign} = objectives[k] ?? {};
  const known = c === 1 ? Object.keys(looks).slice(1) : parameters[c - 2 - objectives.length]?.options?.filter(option => typeof option !== 'number').map(String);
  const own = {...column, known, digits: column.cells === seconds ? 3 : 6, sign, ranked: means ? undefined : ranked};
  return means ? [own, {name: 'mean ' + column.name, cells: means, sign, ranked}] : [own];
});

class TrialTable {
  constructor(section, trials, {size, filtered}) {
    Object.assign(this, {trials, size});
    this.columns = tableColumns.filter(({cells}) => cells === numbers || trials.some(trial => cells[trial] !== null));
    this.classes = this.columns.map(({cells}) => {
      const first = cells.find(cell => cell !== null);
      return typeof first === 'number' || isNumeral(first) ? 'number' : 'text';
    });
    const controls = add(section, 'div', undefined, 'controls');
    if (filtered) this.addFilter(section, controls);
    [this.back, this.count, this.forward] = [add(controls, 'button', 'Previous'), add(controls, 'span'), add(controls, 'button', 'Next')];
    this.count.ariaLive = 'polite';
    this.back.onclick = () => this.turnTo(this.first - size);
    this.forward.onclick = () => this.turnTo(this.first + size);
    controls.hidden = !filtered && trials.length <= size;

    this.frame = add(section, 'div', undefined, 'scroll');
    this.frame.onscroll = () => this.hideCutNumbers();
    const table = add(this.frame, 'table');
    this.head = add(add(table, 'thead'), 'tr');
    this.body = add(table, 'tbody');
    this.columns.forEach((column, c) => {
      const cell = add(this.head, 'th', undefined, this.classes[c]);
      add(cell, 'button', column.name).onclick = () => this.sortBy(column, cell.ariaSort === 'ascending' ? -1 : 1);
    });
    const score = this.columns.find(column => column.ranked);
    this.sortBy(score ?? this.columns[0], score?.sign ?? 1);
  }

  addFilter(section, controls) {
    this.input = Object.assign(add(controls, 'input'), {type: 'search', ariaLabel: 'Filter', spellcheck: false, autocapitalize: 'none'});
    this.input.placeholder = `Filter: failed, or ${valueColumns[0].name} < 0.5`;
    this.input.oninput = () => {
      this.frame.style.minHeight = Math.min(this.frame.offsetHeight, innerHeight) + 'px';  // or the page would jump
      this.refilter();
    };
    if (objectives.length > 1) {
      const label = add(controls, 'label');
      this.onlyFront = Object.assign(add(label, 'input'), {type: 'checkbox', onchange: this.input.oninput});
      label.append(' Only the Pareto front');
    }
    this.complaint = Object.assign(add(section, 'p', undefined, 'complaint'), {role: 'alert'});
  }

  // Empty cells go last. So do the scores of trials that cannot win.
  sortBy(column, order) {
    const {cells, ranked, sign} = column, collator = new Intl.Collator(undefined, {numeric: true});
    const lateness = trial => cells[trial] === null ? 2 : +(sign !== undefined && states[trial] !== 'complete');
    const compare = (a, b) => typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(a, b);
    const byRank = ranked && order === sign && this.trials === numbers;
    const unsorted = this.trials.filter(trial => !byRank || lateness(trial) > 0);
    this.sorted = (byRank ? ranked : []).concat(unsorted.sort((a, b) => lateness(a) - lateness(b) || order * compare(cells[a], cells[b])));
    this.columns.forEach((each, c) => this.head.children[c].ariaSort = each !== column ? null : order > 0 ? 'ascending' : 'descending');
    this.refilter();
  }

  refilter() {
    let complaint = '';
    try {
      const passes = parseFilter(this.input?.value ?? '', tableColumns);
      this.rows = this.sorted.filter(trial => (!this.onlyFront?.checked || winning.has(trial)) && passes(trial));
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      [this.rows, complaint] = [[], error.message];
    }
    this.turnTo(0);
    if (!this.input) return;
    this.complaint.textContent = complaint;
    this.input.ariaInvalid = complaint !== '';
    if (complaint) this.count.textContent = 'Not understood';
  }

  turnTo(first) {
    const {rows, size} = this;
    if (first !== 0 && (first < 0 || first >= rows.length)) return;
    this.first = first;
    this.body.replaceChildren();
    for (const trial of rows.slice(first, first + size)) this.addRow(trial);
    this.count.textContent = rows.length ? `${first + 1}\u2013${Math.min(first + size, rows.length)} of ${rows.length}` : 'No trial matches';
    // A button that is really disabled would drop the focus.
    this.back.ariaDisabled = first === 0;
    this.forward.ariaDisabled = first + size >= rows.length;
    this.hideCutNumbers();
    markChosen();
  }

  addRow(trial) {
    const row = add(this.body, 'tr', undefined, winning.has(trial) ? 'best' : '');
    row.dataset.trial = trial;
    this.columns.forEach(({name, cells, digits}, c) => {
      const cell = add(row, 'td', c > 0 ? show(cells[trial], digits) : undefined, this.classes[c]);
      cell.title = cells[trial] ?? '';
      cell.dataset.name = name;
    });
    const button = add(row.firstChild, 'button', trial);
    button.ariaLabel = `Trial ${trial}${winning.has(trial) ? ', ' + winnerLabel : ''}`;
    button.onclick = () => choose(trial, () => {
      const {right, top, height} = button.getBoundingClientRect();
      return [right, top + height / 2];
    }, button);
  }

  // What the frame's edge leaves of 1.5e-7 would read as 1.5, so a number shows whole or not at all.
  hideCutNumbers() {
    const frame = this.frame.getBoundingClientRect(), padding = 10;
    const cut = [...this.head.children].map(cell => cell.getBoundingClientRect())
                    .map(({left, right}) => left + padding < frame.left - 0.5 || right - padding > frame.right + 0.5);
    for (const row of this.body.rows) cut.forEach((is, c) => row.cells[c].classList.toggle('cut', is && this.classes[c] === 'number'));
  }

  // A filter that hides the trial is cleared.
  turnToTrial(trial) {
    if (!this.rows.includes(trial)) {
      this.input.value = '';
      if (this.onlyFront) this.onlyFront.checked = false;
      this.refilter();
    }
    this.turnTo(Math.floor(this.rows.indexOf(trial) / this.size) * this.size);
  }

  focusOn(trial) {
    this.turnToTrial(trial);
    const button = this.body.querySelector(`[data-trial="${trial}"] button`);
    button.scrollIntoView({block: 'center'});
    button.focus();
  }
}
)js";

}  // namespace hone::detail
