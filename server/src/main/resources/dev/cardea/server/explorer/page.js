// What every part of the page uses.

export const byId = (id) => document.getElementById(id);

/** Makes an element. Children that are strings become text nodes, which is why no value can become markup. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export async function ask(name, question = {}, signal = undefined) {
  // The origin leaves out a user name and password in the page's address, which fetch() would refuse.
  const response = await fetch(`${location.origin}/explorer/${name}`, { method: 'POST', body: JSON.stringify(question), signal })
    .catch((failure) => { throw signal?.aborted ? failure : new Error('The server does not answer'); });
  const answer = await response.json().catch(() => ({ message: `${response.status} ${response.statusText}` }));
  if (!response.ok) {
    throw new Error(answer.message);
  }
  return answer;
}

export function showError(message) {
  byId('error').textContent = message;
  byId('error').hidden = !message;
}

const PALETTE = ['#8b5cf6', '#f59e0b', '#ec4899', '#10b981', '#ef4444', '#0ea5e9', '#84cc16', '#14b8a6', '#f97316', '#64748b'];
const colours = new Map();

export function colourOf(label) {
  if (!colours.has(label)) {
    colours.set(label, PALETTE[colours.size % PALETTE.length]);
  }
  return colours.get(label);
}

export function dot(label) {
  const element = make('span', { className: 'dot' });
  element.style.background = colourOf(label);
  return element;
}

export const counted = (count, one, many) => `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
