// The table's filter: words, and comparisons such as `learning rate < 0.01`, joined by and, or and not.
#pragma once

#include <string_view>

namespace hone::detail {

inline constexpr std::string_view html_filter_script = R"js(
class NotUnderstood extends Error {}

const lower = cell => String(cell).toLowerCase();
const isNumeral = text => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);
const textsOf = column => column.texts ??= [...new Set(column.cells.filter(cell => cell !== null && typeof cell !== 'number'))].map(String);
const hasNumbers = column => column.cells.some(cell => typeof cell === 'number') || textsOf(column).some(isNumeral);

// Levenshtein's distance.
function editDistance(a, b) {
  let row = Array.from({length: b.length + 1}, (_, j) => j);
  for (let i = 0; i < a.length; ++i) {
    const next = [i + 1];
    for (let j = 0; j < b.length; ++j) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

function suggestion(typed, known) {
  const [closest] = known.filter(text => Math.abs(text.length - typed.length) <= 2).map(text => [editDistance(lower(typed), lower(text)), text])
                        .filter(([distance]) => distance <= Math.min(2, typed.length / 2)).sort((a, b) => a[0] - b[0]);
  return closest && ` Did you mean \u201c${closest[1]}\u201d?`;
}

const listed = known => known.slice(0, 12).map(text => text.slice(0, 40)).join(', ') + (known.length > 12 ? ', \u2026' : '.');

// Negative, zero or positive as the cell is below, at or above the numeral. Integers of any size compare exactly.
function compareTo(numeral) {
  const whole = /^-?\d+$/, big = whole.test(numeral) ? BigInt(numeral) : undefined;
  return cell => {
    if (typeof cell === 'number') return cell - numeral;
    return big !== undefined && whole.test(cell) ? Number(BigInt(cell) - big) : isNumeral(cell) ? cell - numeral : NaN;
  };
}

function equalTo(column, wanted) {
  const {cells, name} = column, texts = [...new Set([...textsOf(column), ...(column.known ?? [])])];
  const same = new Set(texts.includes(wanted) ? [wanted] : texts.filter(text => lower(text) === lower(wanted)));
  if (isNumeral(wanted) && hasNumbers(column)) {
    const compare = compareTo(wanted), digits = column.digits;  // a number equals what the table shows for it, too
    return trial => compare(cells[trial]) === 0 || (typeof cells[trial] === 'number' && +show(cells[trial], digits) === +wanted);
  }
  if (same.size) return trial => cells[trial] !== null && same.has(String(cells[trial]));
  if (!texts.length) throw new NotUnderstood(`\u201c${wanted}\u201d is not a number, which ${name} needs.`);
  throw new NotUnderstood(`No ${name} is \u201c${wanted}\u201d.${suggestion(wanted, texts) ?? ' There are: ' + listed(texts)}`);
}

function comparison(column, sign, wanted) {
  if (/^[=!\u2260]|<>/.test(sign)) {
    const equal = equalTo(column, wanted);
    return sign[0] === '=' ? equal : trial => !equal(trial);
  }
  if (!isNumeral(wanted)) throw new NotUnderstood(`\u201c${wanted}\u201d is not a number, which ${sign} needs.`);
  if (!hasNumbers(column)) throw new NotUnderstood(`${column.name} has no numbers to compare with ${sign}.`);
  const compare = compareTo(wanted), side = /[<\u2264]/.test(sign) ? -1 : 1, orEqual = /[=\u2264\u2265]/.test(sign);
  return trial => {
    const order = side * compare(column.cells[trial]);
    return order > 0 || (orEqual && order === 0);
  };
}

// Trials with the word in any cell. `best` and `front` also find the winners, and `infeasible` all that broke a constraint.
function mention(columns, typed) {
  const word = lower(typed), numeric = /^[-\d.e]+$/.test(word), found = new Set(/^(best|front|pareto)$/.test(word) ? winners : []);
  for (const column of columns) {
    const texts = new Set(textsOf(column).filter(text => lower(text).includes(word) || (word === 'infeasible' && column.cells === brokenConstraints)));
    if (!numeric && !texts.size) continue;
    column.cells.forEach((cell, trial) => {
      if (typeof cell === 'number' ? numeric && show(cell, column.digits).includes(word) : cell !== null && texts.has(String(cell))) found.add(trial);
    });
  }
  if (found.size || word in looks) return trial => found.has(trial);
  if (columns.some(({name}) => lower(name) === word)) throw new NotUnderstood(`Compare ${typed} with something, as in ${typed} = 1.`);
  const known = ['best', 'front', ...columns.flatMap(column => [column.name, ...textsOf(column).slice(0, 1000)])];
  throw new NotUnderstood(`No trial has \u201c${typed}\u201d in it.${suggestion(typed, known) ?? ''}`);
}

// The test of a trial that the query stands for. Throws NotUnderstood.
function parseFilter(query, columns) {
  const signs = /^\s*(===?|!==?|<>|[<>]=?|=(?![<>])|[\u2260\u2264\u2265])/, quoted = /^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|\u201c([^\u201d]*)\u201d)/;
  let rest = query.trim();
  const skip = length => rest = rest.slice(length).trimStart();
  const take = pattern => {
    const match = rest.match(pattern);
    if (match) skip(match[0].length);
    return match?.slice(1).find(group => group !== undefined);
  };
  // The longest of the texts that comes next, before `follower`. This is how names and values can hold spaces without quotes.
  const takeKnown = (texts, follower) => {
    const [text] = texts.filter(each => each && lower(rest.slice(0, each.length)) === lower(each) && follower.test(rest.slice(each.length)))
                       .sort((a, b) => b.length - a.length);
    const typed = text && rest.slice(0, text.length);
    if (text) skip(text.length);
    return typed;
  };
  const names = columns.map(({name}) => name), wordEnd = /^($|[\s,&|])/;
  const unknownColumn = typed => new NotUnderstood(`No column is called \u201c${typed}\u201d.${suggestion(typed, names) ?? ' There are: ' + listed(names)}`);

  const term = () => {
    const known = takeKnown(names, signs);
    if (known === undefined && take(/^(not\s|!(?!=))/i)) {
      const inner = term();
      return trial => !inner(trial);
    }
    // Words before a sign that almost spell a column's name are a typo in it.
    const phrase = rest.match(/^([^<>=!"'`]+?)\s*(?:[<>=]|!=)/)?.[1];
    if (known === undefined && phrase?.includes(' ') && suggestion(phrase, names) && !names.some(name => lower(phrase).endsWith(' ' + lower(name))))
      throw unknownColumn(phrase);
    const word = known ?? take(quoted) ?? takeKnown(parameters.flatMap(textsOf), /^($|\s+(?![\s<>=!]))/) ?? take(/^((?:(?!!=|&&|\|\|)[^\s<>=,\u2260\u2264\u2265])+)/);
    if (word === undefined) throw new NotUnderstood(rest ? `A name or a word must come before \u201c${rest}\u201d.` : 'The filter ends too early.');
    const sign = take(signs);
    if (!sign) return mention(columns, word);
    const column = columns.find(({name}) => name === word) ?? columns.find(({name}) => lower(name) === lower(word));
    if (!column) throw unknownColumn(word);
    const wanted = takeKnown([...textsOf(column), ...(column.known ?? [])], wordEnd) ?? take(quoted) ?? take(/^((?:[^\s,&|]|,\d)+)/);
    if (wanted === undefined) throw new NotUnderstood(`A value must follow \u201c${word} ${sign}\u201d.`);
    return comparison(column, sign, wanted);
  };

  const alternatives = [[]];
  while (rest) {
    if (alternatives[0].length && take(/^(or\b|\|\|?)/i)) alternatives.push([]);
    else if (alternatives[0].length) take(/^(and\b|&&?|,)/i);
    alternatives.at(-1).push(term());
  }
  return trial => alternatives.some(tests => tests.every(test => test(trial)));
}
)js";

}  // namespace hone::detail
