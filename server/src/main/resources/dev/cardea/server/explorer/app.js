// Runs queries, and shows each answer as a picture, a table and a plan.
import * as editor from './editor.js';
import { ask, byId, counted, make, showError } from './page.js';
import { draw, fit } from './picture.js';
import { showSchema } from './schema.js';

const FIRST_QUERY = 'g.V().limit(50)';
const tabs = document.querySelectorAll('[role=tab]');

let inProgress = null;

function select(view) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.dataset.view === view);
    byId(tab.dataset.view).hidden = tab.dataset.view !== view;
  }
  if (view === 'graph') {
    fit();
  }
}

/** Sends the editor's text. Dropping the request closes its connection, which ends the query on the server. */
async function submit(action, show) {
  if (inProgress) {
    return;
  }
  setInProgress(new AbortController());
  showError('');
  byId('status').textContent = 'Running…';
  try {
    show(await ask(action, { gremlin: editor.text() }, inProgress.signal));
  } catch (failure) {
    const cancelled = failure.name === 'AbortError';
    byId('status').textContent = cancelled ? 'Cancelled' : 'Failed';
    showError(cancelled ? '' : failure.message);
  } finally {
    setInProgress(null);
  }
}

function setInProgress(controller) {
  inProgress = controller;
  byId('run').disabled = byId('explain').disabled = controller !== null;
  byId('cancel').hidden = controller === null;
  byId('show-history').hidden = controller !== null;
}

function showResults({ table, picture, plans, more, millis, wrote }) {
  select(picture.vertices.length ? 'graph' : 'table');
  draw(picture);
  showTable(table);
  showPlans(plans);
  const count = counted(table.rows.length, 'result', 'results');
  byId('status').textContent = `${more ? `The first ${count}` : count} in ${millis.toFixed(millis < 10 ? 1 : 0)} ms${wrote ? ', committed' : ''}`;
}

function showTable({ columns, rows }) {
  byId('table').replaceChildren(rows.length === 0 ? make('p', { className: 'empty' }, 'No results.') : make('table', {},
    make('thead', {}, make('tr', {}, ...columns.map((column) => make('th', {}, column)))),
    make('tbody', {}, ...rows.map((row) => make('tr', {}, ...columns.map((_, index) => make('td', {}, row[index] ?? '')))))));
}

function showPlans(plans) {
  byId('has-advice').hidden = !plans.some((plan) => plan.advice.length);
  byId('plan').replaceChildren(...(plans.length === 0 ? [make('p', { className: 'empty' }, 'There is no traversal to plan.')] : plans.flatMap((plan) => [
    make('ol', {}, ...plan.steps.map((step) => make('li', {}, step))),
    ...plan.advice.map((advice) => make('p', { className: 'advice' }, advice)),
  ])));
}

const refreshSchema = () => showSchema(runText).catch((failure) => showError(failure.message));

async function run() {
  editor.remember(editor.text());
  await submit('run', showResults);
  await refreshSchema();
}

function runText(gremlin) {
  editor.setText(gremlin);
  run();
}

function explain() {
  submit('explain', ({ plans }) => {
    showPlans(plans);
    select('plan');
    byId('status').textContent = 'Planned, not run';
  });
}

tabs.forEach((tab) => tab.addEventListener('click', () => select(tab.dataset.view)));
editor.onSubmit(run);
byId('run').onclick = run;
byId('explain').onclick = explain;
byId('cancel').onclick = () => inProgress?.abort();

editor.setText(FIRST_QUERY);
// The schema comes first, so that labels get their colours in its order.
await refreshSchema();
await submit('run', showResults);
