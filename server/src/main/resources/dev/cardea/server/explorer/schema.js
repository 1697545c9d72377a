// The side bar. It asks again while an index is being built.
import { ask, byId, dot, make } from './page.js';

const POLL_MILLIS = 1000;
const STATES = { ENABLED: 'ready', INSTALLED: 'building' };

let poll;
let latest;

/** Text as a Gremlin string. */
const quoted = (name) => `'${name.replace(/[\\']/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}'`;

/** Shows the schema. A click on a label calls `run` with a query for it. */
export async function showSchema(run) {
  const asked = latest = ask('schema');
  const schema = await asked;
  if (asked !== latest) {
    return;
  }
  const chips = (labels, start, mark) => make('div', { className: 'chips' }, ...labels.map(({ name, count }) =>
    make('button', { onclick: () => run(`g.${start}().hasLabel(${quoted(name)}).limit(50)`) },
      ...mark(name), make('span', { className: 'name' }, name), note(count.toLocaleString('en')))));
  byId('schema').replaceChildren(
    ...section('Vertex labels', schema.vertexLabels, [chips(schema.vertexLabels, 'V', (name) => [dot(name)])]),
    ...section('Edge labels', schema.edgeLabels, [chips(schema.edgeLabels, 'E', () => [])]),
    ...section('Property keys', schema.keys, schema.keys.map(({ name, type }) => row(name, note(type === 'Object' ? 'any' : type)))),
    ...section('Indexes', schema.indexes, schema.indexes.map(index)));
  clearTimeout(poll);
  if (schema.indexes.some(isBuilding)) {
    poll = setTimeout(showSchema, POLL_MILLIS, run);
  }
}

const isBuilding = ({ status }) => STATES[status] === 'building';
const note = (text) => make('span', { className: 'note' }, text);
const row = (name, detail) => make('div', { className: 'row' }, make('span', { className: 'name', title: name }, name), detail);
const section = (title, members, content) => [make('h2', {}, title), ...(members.length ? content : [row('', note('none'))])];

function index(one) {
  const state = STATES[one.status] ?? one.status.toLowerCase();
  return make('div', { className: 'index' },
    row(one.name, make('span', { className: `state ${state}` }, isBuilding(one) ? `building, ${Math.floor(one.progress * 100)}%` : state)),
    make('div', { className: 'note' }, `${one.kind}: ${one.keys.join(', ')}`),
    isBuilding(one) ? make('progress', { value: one.progress }) : make('div', { className: 'note' }, one.failure));
}
