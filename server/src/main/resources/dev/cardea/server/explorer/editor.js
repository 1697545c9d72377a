// The query's text, its colours and its history.
import { byId, make } from './page.js';

const HISTORY = 'cardea.history';
const MAX_HISTORY = 50;
const MAX_REMEMBERED_CHARS = 20_000;
const TOKEN = /(?<text>'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?)|(?<comment>\/\/.*)|(?<number>\b\d[\w.]*)|(?<call>\b\w+(?=\())|\w+|[^]/g;

const area = byId('gremlin');

export const text = () => area.value;

export function setText(gremlin) {
  area.value = gremlin;
  highlight();
}

export function remember(gremlin) {
  if (gremlin.length <= MAX_REMEMBERED_CHARS) {
    const entries = [gremlin, ...history().filter((entry) => entry !== gremlin)];
    localStorage.setItem(HISTORY, JSON.stringify(entries.slice(0, MAX_HISTORY)));
  }
}

export function onSubmit(submit) {
  area.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      submit();
    }
  });
}

function history() {
  return JSON.parse(localStorage.getItem(HISTORY) ?? '[]');
}

function highlight() {
  const pieces = area.value.length > MAX_REMEMBERED_CHARS ? [area.value] : Array.from(area.value.matchAll(TOKEN), (token) => {
    const kind = Object.keys(token.groups).find((group) => token.groups[group]);
    return kind ? make('span', { className: kind }, token[0]) : token[0];
  });
  // The last line keeps its height even when it is empty.
  byId('highlighted').replaceChildren(...pieces, '\n');
}

function recall(gremlin) {
  setText(gremlin);
  byId('history').hidePopover();
  area.focus();
}

area.addEventListener('input', highlight);
byId('history').addEventListener('beforetoggle', ({ newState }) => {
  if (newState === 'open') {
    const entries = history().map((entry) => make('button', { title: entry, onclick: () => recall(entry) }, entry));
    byId('history').replaceChildren(...(entries.length ? entries : [make('p', { className: 'empty' }, 'Nothing has been run yet.')]));
  }
});
