// Opens the reports in the folder $REPORTS with the browser $CHROMIUM, and looks at them as a person would.
const assert = require('node:assert/strict');
const {readFileSync} = require('node:fs');
const {pathToFileURL} = require('node:url');
const {chromium} = require('playwright-core');

const file = name => `${process.env.REPORTS}/${name}`;
const phone = {viewport: {width: 360, height: 740}, hasTouch: true, isMobile: true, deviceScaleFactor: 2};
let browser;

// Runs `use` on a fresh page. An error in the page's script fails the test.
async function withReport(name, settings, use) {
  browser ??= await chromium.launch({executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic']});
  const context = await browser.newContext({viewport: {width: 1280, height: 900}, permissions: ['clipboard-read', 'clipboard-write'], ...settings});
  try {
    const page = await context.newPage(), errors = [];
    page.on('pageerror', error => errors.push(error.stack));
    await page.goto(pathToFileURL(file(name + '.html')).href);
    assert.deepEqual(errors, []);
    await use(page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

// The same trials as write_csv gives them, each an object of its cells' text.
function trialsOf(name) {
  const rows = [[]];
  for (const [, quoted, plain, end] of readFileSync(file(name + '.csv'), 'utf8').matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))([,\n])/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === '\n') rows.push([]);
  }
  return rows.slice(1, -1).map(row => Object.fromEntries(rows[0].map((heading, c) => [heading, row[c]])));
}

const winnersOf = name => readFileSync(file(name + '.winners'), 'utf8').split('\n').filter(Boolean).map(Number);
const card = (page, title) => page.locator('section', {has: page.getByRole('heading', {name: title, exact: true})});
const chart = (page, label) => page.getByRole('img', {name: label, exact: true});

// The trial numbers on every page of a table.
async function listedIn(section) {
  const next = section.getByRole('button', {name: 'Next'}), numbers = [];
  for (;; await next.click()) {
    numbers.push(...(await section.locator('tbody td:first-child').allTextContents()).map(Number));
    if (!await next.isVisible() || await next.getAttribute('aria-disabled') === 'true') return numbers;
  }
}

// Where a chart has a state's colour, in CSS pixels from its corner.
function pixelsOf(canvas, state) {
  return canvas.evaluate((node, state) => {
    const wanted = colour(looks[state].hue).match(/\w\w/g).map(hex => parseInt(hex, 16)), found = [];
    const {data} = node.getContext('2d').getImageData(0, 0, node.width, node.height);
    for (let i = 0; i < data.length / 4; ++i) {
      if (data[4 * i + 3] > 120 && wanted.every((level, c) => Math.abs(data[4 * i + c] - level) < 25))
        found.push([(i % node.width + 0.5) / devicePixelRatio, (Math.floor(i / node.width) + 0.5) / devicePixelRatio]);
    }
    return found;
  }, state);
}

// Scrolls to a trial's mark in a chart, and gives its place in the window and in the chart.
async function markOf(page, label, trial) {
  await chart(page, label).evaluate(node => node.scrollIntoView({block: 'center'}));
  const [x, y] = await page.evaluate(
      ([label, trial]) => plots.get(label).layers.flatMap(({marks}) => marks).findLast(mark => mark.trial === trial).points.at(-1), [label, trial]);
  const box = await chart(page, label).boundingBox();
  return {window: [box.x + x, box.y + y], chart: [x, y]};
}

// WCAG's ratio between a node's text and the nearest background behind it.
function contrastOf(locator) {
  return locator.evaluate(node => {
    const luminance = css => css.match(/[\d.]+/g).slice(0, 3).map(level => level / 255)
                                 .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
                                 .reduce((sum, v, c) => sum + v * [0.2126, 0.7152, 0.0722][c], 0.05);
    let ground = node;
    while (getComputedStyle(ground).backgroundColor === 'rgba(0, 0, 0, 0)') ground = ground.parentElement;
    const ratio = luminance(getComputedStyle(node).color) / luminance(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
  });
}

module.exports = {card, chart, close: () => browser?.close(), contrastOf, listedIn, markOf, phone, pixelsOf, trialsOf, winnersOf, withReport};
