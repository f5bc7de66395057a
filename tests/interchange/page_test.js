// Drives the reports of files.cpp and of examples/html_report.cpp in Chromium. .ci/interchange runs it.
const assert = require('node:assert/strict');
const {after, describe, it} = require('node:test');
const {card, chart, close, contrastOf, listedIn, markOf, phone, pixelsOf, trialsOf, winnersOf, withReport} = require('./browser.js');

const headings = page => page.locator('h2').allTextContents();
const tipText = async page => await page.locator('#tip').isVisible() ? page.locator('#tip').innerText() : '';
const ascending = numbers => [...numbers].sort((a, b) => a - b);
const focused = locator => locator.evaluate(node => node === document.activeElement);
const clipboard = page => page.evaluate(() => navigator.clipboard.readText());

async function filter(page, query) {
  await page.getByRole('searchbox').click();
  await page.keyboard.press('Control+A');
  await page.keyboard.type(query);
}

describe('the report', () => {
  after(close);

  it('draws every chart within the window, runs no markup, and sorts', async () => {
    for (const settings of [{}, phone]) {
      for (const name of ['rich', 'pair', 'sometimes', 'repeated', 'extreme', 'failed', 'empty']) {
        await withReport(name, settings, async page => {
          assert.deepEqual(await page.evaluate(() => ({
            title: document.title,
            images: document.images.length,
            width: document.documentElement.scrollWidth,
            blank: [...document.querySelectorAll('canvas')].filter(
                canvas => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)).length,
          })), {title: name, images: 0, width: page.viewportSize().width, blank: 0});
          if (name === 'empty') return assert.deepEqual(await headings(page), ['Trials']);
          if (name === 'rich')
            assert.equal((await headings(page)).join(), 'History,Importance,Contour,Learning curves,Slices,Parallel coordinates,Timeline,Trials');
          // The first click sorts upwards, but a table without scores starts out so.
          await card(page, 'Trials').getByRole('button', {name: 'number'}).click({clickCount: name === 'failed' ? 1 : 2});
          assert.equal(await card(page, 'Trials').locator('td').first().textContent(), String(trialsOf(name).length - 1));
          if (name !== 'rich' && name !== 'pair') return;
          await filter(page, 'failed number < 4');
          assert.deepEqual(await listedIn(card(page, 'Trials')), [3]);
        });
      }
    }
  });

  it('has a contour that is best where the best trial is, and says what it holds', async () => {
    for (const name of ['demonstration', 'statuses', 'rich', 'front']) {
      await withReport(name, {}, async page => {
        const {best, atBest, others, trial} = await page.evaluate(() => {
          const {contour: {x, y, scores, trial}, sign} = objectives[0];
          const place = axis => axis.at.indexOf(parameters[axis.parameter].cells[trial]);
          return {trial, best: sign * valueColumns[0].cells[trial], atBest: sign * scores[place(y)][place(x)],
                  others: Math.min(...scores.flat().filter(score => score !== null).map(score => sign * score))};
        });
        assert.equal(trial, +await card(page, 'Trials').locator('tr.best td').first().textContent());
        assert.ok(Math.abs(atBest - best) < 1e-9 && others >= best, `${name}: ${atBest} and ${others} against ${best}`);
        if (name !== 'demonstration') return;
        assert.match(await card(page, 'Contour').innerText(), new RegExp(`held at their best, as in trial ${trial}`));
        // The options are rows. All of the best colour must lie in the row of the best trial's optimizer.
        const rows = await chart(page, 'Contour').evaluate(node => {
          const {box} = plots.get('Contour'), width = Math.floor(box.right - box.left), height = box.bottom - box.top;
          const {data} = node.getContext('2d').getImageData(box.left, box.top, width, height), yellow = ramp(0), found = new Set();
          const {options} = parameters[objectives[0].contour.y.parameter];
          for (let i = 0; i < width * height; ++i) {
            if (yellow.every((level, c) => data[4 * i + c] === level)) found.add(options[Math.floor(i / width) <= height / 2 ? 1 : 0]);
          }
          return [...found];
        });
        assert.deepEqual(rows, [JSON.parse(await page.locator('code').innerText()).optimizer]);
      });
    }
  });

  it('names the best trial anywhere on its dot, whatever lies under it', () => withReport('demonstration', {}, async page => {
    const [, best] = (await page.locator('dd').first().innerText()).match(/in trial (\d+)/);
    for (const label of ['History', 'Contour', 'Slice of rate', 'Slice of optimizer']) {
      const {window: [x, y]} = await markOf(page, label, +best);
      for (const [dx, dy] of [[0, 0], [4, 0], [-4, 0], [0, 4], [-3, -3]]) {
        await page.mouse.move(x + dx, y + dy);
        assert.match(await tipText(page), new RegExp(`^Trial ${best}, best`), label);
      }
    }
    await page.mouse.move(2, 2);
    assert.equal(await tipText(page), '');
  }));

  it('names a trial on the front on every orange pixel', () => withReport('front', {}, async page => {
    await markOf(page, 'Pareto front', 0);
    const box = await chart(page, 'Pareto front').boundingBox(), orange = await pixelsOf(chart(page, 'Pareto front'), 'best');
    assert.ok(orange.length > 200);
    for (const [x, y] of orange.filter((_, i) => i % Math.ceil(orange.length / 40) === 0)) {
      await page.mouse.move(box.x + x, box.y + y);
      const [, trial] = (await tipText(page)).match(/^Trial (\d+), on the front/);
      assert.ok(winnersOf('front').includes(+trial));
    }
  }));

  for (const [input, settings] of [['click', {}], ['tap', phone]]) {
    it(`keeps a trial on a ${input}, and finds its row behind a filter and on a later page`, () => withReport('statuses', settings, async page => {
      const trial = +trialsOf('statuses').findLast(({state}) => state === 'failed').number;
      await filter(page, 'pruned');
      const {window: at} = await markOf(page, 'Slice of width', trial);
      await (input === 'tap' ? page.touchscreen.tap(...at) : page.mouse.click(...at));
      await page.mouse.move(2, 2);
      assert.match(await tipText(page), new RegExp(`^Trial ${trial}, failed[^]*out of memory`));
      const box = await page.locator('#tip').boundingBox(), row = page.locator('tr[aria-current]');
      assert.ok(box.x >= 0 && box.x + box.width <= page.viewportSize().width);
      assert.equal(await row.locator('td').first().textContent(), String(trial));
      assert.ok(await card(page, 'History').locator('.ring').isVisible());
      await page.getByRole('button', {name: 'Go to its row'})[input]();
      const {y} = await row.boundingBox();
      assert.ok(y > 0 && y < page.viewportSize().height && await focused(row.getByRole('button')));
      await page.keyboard.press('Escape');
      assert.deepEqual([await tipText(page), await row.count()], ['', 0]);
    }));
  }

  it('filters by names and values with spaces, in any case, and by every sign', () => withReport('statuses', {}, async page => {
    const rate = trial => +trial['learning rate'];
    const queries = {
      'learning rate < 1e-7': trial => rate(trial) < 1e-7,
      '"LEARNING RATE">=0.1': trial => rate(trial) >= 0.1,
      'model == Random Forest': trial => trial.Model === 'random forest',
      'Model = random and width <= 30': trial => trial.Model === 'random' && trial.width <= 30,
      "model='rock and roll' AND state!=pruned": trial => trial.Model === 'rock and roll' && trial.state !== 'pruned',
      'Model = rock and roll && width > 70': trial => trial.Model === 'rock and roll' && trial.width > 70,
      'state = set aside or forbidden': trial => ['set aside', 'forbidden'].includes(trial.state),
      'not pruned, width≥60': trial => trial.state !== 'pruned' && trial.width >= 60,
      'random forest failed': trial => trial.Model === 'random forest' && trial.state === 'failed',
      'Out of Memory': trial => trial.error !== '',
      'infeasible': trial => trial.broken !== '',
      'best': trial => +trial.number === winnersOf('statuses')[0],
    };
    for (const [query, holds] of Object.entries(queries)) {
      const expected = trialsOf('statuses').filter(holds).map(({number}) => +number);
      await filter(page, query);
      assert.ok(expected.length > 0, query);
      assert.deepEqual(ascending(await listedIn(card(page, 'Trials'))), expected, query);
    }
  }));

  it('says what it did not understand in a filter', () => withReport('statuses', {}, async page => {
    const answers = {
      'widht < 3': /No column is called “widht”\. Did you mean “width”/,
      'lerning rate < 1': /Did you mean “learning rate”/,
      'Model = randon': /No Model is “randon”\. Did you mean “random”/,
      'faild': /“faild”.*Did you mean “failed”/,
      'width < wide': /“wide” is not a number/,
      'Model > 3': /Model has no numbers/,
      'width <': /A value must follow/,
      'width > 3 and': /ends too early/,
      'width > 1000': /No trial matches/,
    };
    for (const [query, answer] of Object.entries(answers)) {
      await filter(page, query);
      assert.match(await card(page, 'Trials').innerText(), answer);
      assert.doesNotMatch(await card(page, 'Trials').innerText(), / of 0/);
    }
  }));

  it('copies the exact parameters, as JSON and as text', () => withReport('rich', {}, async page => {
    const best = trialsOf('rich')[winnersOf('rich')[0]];
    await page.getByRole('button', {name: 'Copy JSON'}).click();
    await page.getByRole('button', {name: 'Copied'}).waitFor();
    const json = await clipboard(page), parsed = JSON.parse(json);
    assert.deepEqual([parsed.rate, parsed.kind, String(parsed['drop.enabled'])], [+best.rate, best.kind, best['drop.enabled']]);
    assert.ok(json.includes(`"big": ${best.big},`), 'all 64 bits');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.waitForFunction(async () => (await navigator.clipboard.readText()).startsWith('rate='));
    assert.ok((await clipboard(page)).startsWith(`rate=${+best.rate}, big=${best.big}, kind=${best.kind}`));
  }));

  it('shows failed, pruned and infeasible trials apart, in every chart', () => withReport('statuses', {}, async page => {
    const cards = {'History': 'History', 'Contour': 'Contour', 'Slices': 'Slice of width', 'Parallel coordinates': 'Parallel coordinates',
                   'Timeline': 'Timeline', 'Learning curves': 'Learning curves'};
    for (const [title, label] of Object.entries(cards)) {
      const shapes = new Set(), wanted = ['complete', 'pruned', 'infeasible', 'forbidden', ...(title === 'Learning curves' ? [] : ['failed', 'set aside'])];
      for (const state of wanted) {
        shapes.add(await card(page, title).locator('.key', {hasText: state}).locator('path').last().getAttribute('d'));
        if (['pruned', 'infeasible', 'failed'].includes(state)) assert.ok((await pixelsOf(chart(page, label), state)).length > 10, `${state} in ${title}`);
      }
      assert.equal(shapes.size, wanted.length, title);
    }
    const trials = trialsOf('statuses'), first = state => trials.find(trial => trial.state === state);
    const lowest = trials.filter(({value}) => value).sort((a, b) => a.value - b.value)[0];
    const [failed, scored] = [await markOf(page, 'History', +first('failed').number), await markOf(page, 'History', +lowest.number)];
    assert.ok(failed.chart[1] > scored.chart[1] + 12, 'failures lie off the axis');
    for (const trial of [first('infeasible'), trials.find(({state, broken}) => state === 'pruned' && broken)]) {
      await page.mouse.move(...(await markOf(page, 'Contour', +trial.number)).window);
      assert.match(await tipText(page), new RegExp(`^Trial ${trial.number}, ${trial.state}\nbreaks the constraint peak megabytes`));
    }
  }));

  it('shows a failed trial in the chart of the Pareto front', () => withReport('pair', {}, async page => {
    await page.mouse.move(...(await markOf(page, 'Pareto front', 3)).window);
    assert.match(await tipText(page), /^Trial 3, failed/);
  }));

  it('has no analysis of three trials, or of noise, and takes its axes from the space', async () => {
    await withReport('three', {}, async page => {
      assert.ok(!(await headings(page)).includes('Contour'));
      assert.match(await card(page, 'Importance').innerText(), /^[^%]*needs 10 finished trials, but has 3[^%]*$/);
      assert.match(await card(page, 'Slices').innerText(), /Never active: unused/);
      assert.doesNotMatch(await card(page, 'Slices').innerText(), /modelled/);
      assert.equal(await chart(page, 'Slice of unused').count(), 0);
      const [at40, at42] = [await markOf(page, 'Slice of x', 0), await markOf(page, 'Slice of x', 2)];
      const share = (at42.chart[0] - at40.chart[0]) / await page.evaluate(() => plots.get('Slice of x').x(1) - plots.get('Slice of x').x(0));
      assert.ok(Math.abs(share - 0.02) < 0.003, 'x runs from 0 to 100');
    });
    await withReport('noise', {}, async page => assert.match(await card(page, 'Importance').innerText(), /no better than chance/));
    await withReport('statuses', {}, async page => assert.doesNotMatch(await card(page, 'Importance').innerText(), /\.\d%/));
  });

  it('lists the Pareto front, and filters by it', () => withReport('front', {}, async page => {
    const front = winnersOf('front');
    assert.deepEqual(await listedIn(card(page, 'Trials on the front')), front);
    await page.getByLabel('Only the Pareto front').click();
    assert.deepEqual(await listedIn(card(page, 'Trials')), front);
    await page.getByLabel('Only the Pareto front').click();
    await filter(page, 'front and x < 0.3');
    assert.deepEqual(await listedIn(card(page, 'Trials')), front.filter(trial => trialsOf('front')[trial].x < 0.3));
  }));

  it('ranks repeats by their mean, and not by a lucky run', () => withReport('repeated', {}, async page => {
    const trials = trialsOf('repeated');
    assert.deepEqual((await listedIn(card(page, 'Trials'))).map(trial => +trials[trial].value).slice(0, 6), [1, 1, 1, 1, 1, 1]);
    const {chart: [, y]} = await markOf(page, 'History', winnersOf('repeated')[0]);
    assert.ok((await pixelsOf(chart(page, 'History'), 'best')).every(([, other]) => Math.abs(other - y) < 7), 'the line never goes below the best');
  }));

  it('keeps the focus through every redraw', () => withReport('front', {}, async page => {
    const menu = page.getByRole('combobox'), input = page.getByRole('searchbox'), table = card(page, 'Trials');
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    assert.ok(await focused(menu) && await menu.inputValue() === 'value.1');
    await filter(page, 'number < 4');
    const old = await chart(page, 'History').elementHandle();
    await page.setViewportSize({width: 900, height: 900});
    await page.waitForFunction(node => !node.isConnected, old);
    const resized = await chart(page, 'History').elementHandle();
    await page.emulateMedia({colorScheme: 'dark'});
    await page.waitForFunction(node => !node.isConnected, resized);
    await page.keyboard.type('0');
    assert.equal(await input.inputValue(), 'number < 40');
    for (let press = 0; press < 3; ++press) await page.keyboard.press('Tab');
    for (let press = 0; press < 2; ++press) await page.keyboard.press('Enter');
    assert.ok(await focused(table.getByRole('button', {name: 'Next'})));
    assert.match(await table.innerText(), /26–40 of 40/);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    assert.ok(await focused(table.getByRole('button', {name: 'number'})));
    const first = table.getByRole('button', {name: /^Trial 0/});
    await first.press('Enter');
    assert.match(await tipText(page), /^Trial 0/);
    await page.keyboard.press('Escape');
    assert.ok(await focused(first));
  }));

  it('never shows a part of a number at the edge of the table', async () => {
    const shown = page => card(page, 'Trials').locator('.scroll').evaluate(frame => {
      const {left, right} = frame.getBoundingClientRect(), range = new Range(), counts = {whole: 0, cut: 0};
      for (const cell of frame.querySelectorAll('td')) {
        if (!cell.textContent.includes('e-') || getComputedStyle(cell).color === 'rgba(0, 0, 0, 0)') continue;
        range.selectNodeContents(cell);
        const text = range.getBoundingClientRect();
        if (text.right > left && text.left < right) ++counts[text.left >= left - 1 && text.right <= right + 1 && range.getClientRects().length === 1 ? 'whole' : 'cut'];
      }
      return counts;
    });
    await withReport('noise', phone, async page => {
      const {whole, cut} = await shown(page);
      assert.ok(cut === 0 && whole >= 16 * 25, 'a phone shows them all');
    });
    await withReport('noise', {}, async page => {
      await card(page, 'Trials').locator('td').nth(3).hover();
      for (let turn = 1; turn <= 5; ++turn) {
        await page.mouse.wheel(37, 0);
        await page.waitForFunction(left => trialTable.frame.scrollLeft >= left, 37 * turn);
        await page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
        const {whole, cut} = await shown(page);
        assert.ok(cut === 0 && whole > 100);
      }
    });
  });

  it('has text with a contrast of 4.5, light and dark', async () => {
    for (const colorScheme of ['light', 'dark']) {
      await withReport('statuses', {colorScheme}, async page => {
        const check = async selector => assert.ok(await contrastOf(page.locator(selector).first()) >= 4.5, `${selector}, ${colorScheme}`);
        for (const selector of ['tr.best td', 'dd', 'dt', '.key', '.complaint']) await check(selector);
        await page.locator('tr.best button').click();
        for (const selector of ['tr.best[aria-current] td', '#tip p', '#tip button']) await check(selector);
      });
    }
  });
});
