// Uses the explorer in Chromium. Arguments: the browser, the page's address, and a file for a screenshot.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [executablePath, url, screenshot] = process.argv.slice(2);
const HTML = '<img src=x onerror="document.title=1"><b>bold</b></td><script>document.title=2</script>';
const BIG_ID = '9007199254740993';

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage({ viewport: { width: 1280, height: 780 }, deviceScaleFactor: 1.5 });
page.setDefaultTimeout(60_000);
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
page.on('request', (request) => request.url().startsWith(url) || faults.push(`Loaded ${request.url()}`));

const text = (selector) => page.locator(selector).innerText();
const tab = (name) => page.getByRole('tab', { name }).click();
const captions = () => page.evaluate(() => document.getElementById('picture')._cyreg.cy.nodes().map((node) => node.data('caption')).sort());
const finished = () => page.waitForFunction(() => /result|Failed|Planned|Cancelled/.test(document.getElementById('status').textContent));

const realSchema = () => page.evaluate(async () => (await fetch('/explorer/schema', { method: 'POST' })).json());

async function run(gremlin, button = '#run') {
  await page.fill('#gremlin', gremlin);
  await page.click(button);
  await finished();
}

/** Where the vertex with this caption is on the page. */
async function spot(caption) {
  const box = await page.locator('#picture').boundingBox();
  const { x, y } = await page.evaluate((wanted) =>
    document.getElementById('picture')._cyreg.cy.nodes().filter((node) => node.data('caption') === wanted).renderedPosition(), caption);
  return [box.x + x, box.y + y];
}

async function expand() {
  await page.click('#expand');
  await page.getByRole('button', { name: 'All neighbours shown' }).waitFor();
}

const steps = {
  async 'opens on the graph and its schema'() {
    await page.goto(url);
    await finished();
    assert.equal((await captions()).length, 12);
    assert.match(await text('#schema'), /god\s+3[^]*battled\s+3[^]*place\s+Geoshape[^]*name\s+ready\s+unique: name[^]*on battled: time/);
  },

  async 'shows what a click picks'() {
    await run("g.V().has('name', 'hercules').\n  repeat(outE().inV().simplePath()).emit().times(3).path()");
    await page.click('#run');
    await finished();
    await page.mouse.click(...await spot('hercules'));
    await page.click('#fit');
    assert.match(await text('#inspector'), /demigod\s+hercules[^]*age\s+30/);
    await page.mouse.move(0, 0);
    await page.screenshot({ path: screenshot });
  },

  async 'expands on a double click'() {
    await run("g.V().has('name','saturn')");
    await page.mouse.dblclick(...await spot('saturn'));
    await page.getByRole('button', { name: 'All neighbours shown' }).waitFor();
    assert.deepEqual(await captions(), ['jupiter', 'saturn']);
  },

  async 'makes a table of maps'() {
    await run("g.V().hasLabel('god').order().by('age').project('name','age').by('name').by('age')");
    assert.deepEqual(await page.locator('th, td').allInnerTexts(), ['name', 'age', 'pluto', '4000', 'neptune', '4500', 'jupiter', '5000']);
  },

  async 'explains without running, and advises'() {
    await run("g.V().has('name','saturn').drop().iterate()", '#explain');
    assert.match(await text('#plan'), /index name/);
    await run("g.V().has('colour','red')", '#explain');
    assert.match(await text('#plan .advice'), /buildIndex\("vertex_by_colour"/);
    await run("g.V().has('name','saturn').count()");
    assert.equal(await text('td'), '1');
  },

  async 'keeps markup as text'() {
    await run(`g.addV('${HTML}').property('name', '${HTML}').property('${HTML}', '${HTML}')`);
    await page.mouse.click(...await spot((await captions())[0]));
    assert.equal(await page.locator('#inspector dd').last().innerText(), HTML);
    await tab('Table');
    assert.equal(await page.locator('td').last().innerText(), HTML);
    await page.locator('nav button', { hasText: HTML }).click();
    await finished();
    assert.match(await text('#status'), /^1 result in/);
    await run(`g.V().fail('${HTML}')`);
    assert.equal(await text('#error'), HTML);
    assert.equal(await page.locator('body b, body script, img[onerror]').count(), 0);
    assert.equal(await page.title(), 'Cardea explorer');
  },

  async 'shows an id past 2^53 exactly, and expands that vertex'() {
    const twin = (id, friend) => `g.addV('twin').property(T.id, ${id}L).as('v').addV('friend').property('name','${friend}').addE('knows').from('v')`;
    await run(`${twin('9007199254740992', 'wrong')}; ${twin(BIG_ID, 'right')}; g.V(${BIG_ID}L)`);
    await page.mouse.click(...await spot(BIG_ID));
    assert.equal(await text('#inspector dd'), BIG_ID);
    await expand();
    assert.deepEqual(await captions(), [BIG_ID, 'right']);
  },

  async 'shows the first results of a long write, and commits all of it'() {
    await run("g.inject(0).repeat(addV('many')).times(1200).emit().id()");
    assert.match(await text('#status'), /^The first 1,000 results .* committed$/);
    await page.getByRole('button', { name: 'many 1,200' }).waitFor();
  },

  async 'keeps a dense picture readable, and says what it left out'() {
    await run("g.inject(0).repeat(addV('dense')).times(40).iterate(); g.V().hasLabel('dense').as('a').V().hasLabel('dense').where(neq('a')).addE('to').from('a'); g.V().hasLabel('dense')");
    assert.equal(await text('#hint'), 'Only 40 vertices and 1,000 edges are drawn.');
    assert.equal(await page.evaluate(() => document.getElementById('picture')._cyreg.cy.edges().style('label')), '');
  },

  async 'ignores a schema that a newer one has overtaken'() {
    await page.evaluate(async (stale) => {
      const { showSchema } = await import('/explorer/schema.js');
      const realFetch = window.fetch;
      let arrive;
      window.fetch = () => new Promise((resolve) => { arrive = resolve; });
      const overtaken = showSchema(() => {});
      window.fetch = realFetch;
      await showSchema(() => {});
      arrive(Response.json(stale));
      await overtaken;
    }, { ...await realSchema(), vertexLabels: [] });
    assert.match(await text('#schema'), /many\s+1,200/);
  },

  async 'cancels a query'() {
    await page.fill('#gremlin', `g${'.V()'.repeat(12)}.path().count(local).sum()`);
    await page.press('#gremlin', 'Control+Enter');
    await page.click('#cancel');
    await finished();
    assert.equal(await text('#status'), 'Cancelled');
  },

  async 'remembers queries, and follows the build of an index'() {
    // The real answer, held in the middle of a build, which on so small a graph is over at once.
    const json = await realSchema();
    const built = { ...json.indexes[0] };
    Object.assign(json.indexes[0], { status: 'INSTALLED', progress: 0.42 });
    await page.route('**/explorer/schema', (route) => route.fulfill({ json }));
    await page.reload();
    await page.getByText('building, 42%').waitFor();
    json.indexes[0] = built;
    await page.locator('progress').waitFor({ state: 'detached' });
    await finished();
    await page.click('#show-history');
    await page.locator('#history button', { hasText: "'saturn').count()" }).click();
    assert.equal(await page.inputValue('#gremlin'), "g.V().has('name','saturn').count()");
  },
};

try {
  for (const [name, step] of Object.entries(steps)) {
    console.log(name);
    await step();
    assert.deepEqual(faults, []);
  }
} finally {
  await browser.close();
}
