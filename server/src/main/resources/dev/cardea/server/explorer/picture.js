// Results as a graph, and the panel for the element that was clicked.
import cytoscape from './cytoscape.js';
import { ask, byId, colourOf, counted, dot, make, showError } from './page.js';

const CAPTION_KEYS = ['name', 'title', 'code'];
const MAX_CAPTION_CHARS = 28;
const MAX_FITTED_ZOOM = 1.25;
const MAX_LABELLED_EDGES = 120;
const SPIRAL_STEP = 63;
const FONT = getComputedStyle(document.documentElement).fontFamily;

const cy = cytoscape({
  container: byId('picture'),
  minZoom: 0.1,
  maxZoom: 3,
  boxSelectionEnabled: false,
  style: [
    { selector: 'node', style: {
      width: 38, height: 38, 'background-color': 'data(colour)', 'border-width': 3, 'border-color': '#fff',
      label: 'data(caption)', 'font-family': FONT, 'font-size': 13, 'font-weight': 600, color: '#1d2233', 'min-zoomed-font-size': 6,
      'text-valign': 'bottom', 'text-margin-y': 4, 'text-outline-color': '#fcfcfe', 'text-outline-width': 3,
    } },
    { selector: 'edge', style: {
      width: 1.5, 'curve-style': 'bezier', 'control-point-step-size': 32, 'line-color': '#b4bacd', 'target-arrow-color': '#b4bacd', 'target-arrow-shape': 'triangle',
      label: 'data(caption)', 'font-family': FONT, 'font-size': 10.5, color: '#667089', 'text-rotation': 'autorotate', 'min-zoomed-font-size': 6,
      'text-background-color': '#fcfcfe', 'text-background-opacity': 1, 'text-background-padding': 2,
    } },
    { selector: 'edge.crowded', style: { width: 1, label: '', 'line-opacity': 0.35, 'arrow-scale': 0.6, 'control-point-step-size': 8 } },
    { selector: 'node:selected', style: { 'underlay-color': 'data(colour)', 'underlay-opacity': 0.28, 'underlay-padding': 7, 'underlay-shape': 'ellipse' } },
    { selector: 'edge:selected, edge.near', style: { width: 2, 'line-opacity': 1, 'line-color': '#6d66ee', 'target-arrow-color': '#6d66ee', color: '#4f46e5' } },
  ],
});

let clicked = null;

cy.on('tap', ({ target }) => inspect(clicked = target === cy ? null : target));
// The browser's double click follows the user's settings; Cytoscape's own allows a fixed quarter of a second.
byId('picture').ondblclick = () => clicked?.isNode() && expand(clicked);
byId('fit').onclick = fit;

export function draw(picture) {
  cy.elements().remove();
  inspect(null);
  add(picture, (index) => spiral({ x: 0, y: 0 }, index));
  arrange();
  byId('hint').textContent = picture.vertices.length === 0 ? 'The results hold no vertices or edges.'
    : picture.partial ? `Only ${counted(picture.vertices.length, 'vertex', 'vertices')} and ${counted(picture.edges.length, 'edge', 'edges')} are drawn.`
    : 'Click for properties. Double-click a vertex for its neighbours.';
}

/** Call it when the picture's box has changed or come into view. */
export function fit() {
  cy.resize().fit(undefined, 44);
  if (cy.zoom() > MAX_FITTED_ZOOM) {
    cy.zoom(MAX_FITTED_ZOOM);
    cy.center();
  }
}

/** Start positions without chance, so that the same results give the same picture. */
function spiral(centre, index) {
  const radius = SPIRAL_STEP * Math.sqrt(index + 1);
  return { x: centre.x + radius * Math.cos(index * 2.4), y: centre.y + radius * Math.sin(index * 2.4) };
}

function add({ vertices, edges }, place) {
  const isNew = ({ key }) => cy.getElementById(key).empty();
  cy.add(vertices.filter(isNew).map((vertex, index) => ({
    group: 'nodes',
    data: { id: vertex.key, element: vertex, caption: shortened(nameOf(vertex)), colour: colourOf(vertex.label), edgesSeen: 0 },
    position: place(index),
  })));
  cy.add(edges.filter(isNew).map((edge) => ({
    group: 'edges',
    data: { id: edge.key, element: edge, caption: shortened(edge.label), source: edge.from, target: edge.to },
  })));
  cy.edges().toggleClass('crowded', cy.edges().length > MAX_LABELLED_EDGES);
}

function arrange() {
  // Each edge is a spring, so several between the same two vertices would pull them into a lump.
  const springs = new Map(cy.edges().map((edge) => [JSON.stringify([edge.source().id(), edge.target().id()].sort()), edge]));
  // So would many edges for each vertex, unless they are slacker.
  const slack = Math.max(1, springs.size / (2 * cy.nodes().length || 1)) ** 2;
  cy.nodes().union(cy.collection([...springs.values()])).layout({
    name: 'cose', animate: false, fit: false, idealEdgeLength: 55, edgeElasticity: 100 * slack, nodeRepulsion: 60_000, gravity: 0.4,
    componentSpacing: 90, numIter: cy.nodes().length > 100 ? 250 : 1000,
  }).run();
  fit();
}

function nameOf({ id, properties }) {
  return CAPTION_KEYS.map((key) => properties.find(([name]) => name === key)).find(Boolean)?.[1] ?? id;
}

function shortened(text) {
  return text.length > MAX_CAPTION_CHARS ? `${text.slice(0, MAX_CAPTION_CHARS - 1)}…` : text;
}

function inspect(target) {
  const panel = byId('inspector');
  cy.edges().removeClass('near');
  const wasHidden = panel.hidden;
  panel.hidden = !target;
  cy.resize();
  if (!target) {
    return;
  }
  const { element, edgesSeen, complete } = target.data();
  const isVertex = target.isNode();
  target.connectedEdges().addClass('near');
  panel.replaceChildren(
    make('div', { className: 'kind' }, ...(isVertex ? [dot(element.label), element.label] : ['edge'])),
    make('h2', {}, shortened(isVertex ? nameOf(element) : element.label)),
    make('dl', {}, ...[['id', element.id], ...element.properties].flatMap(([key, value]) => [make('dt', {}, key), make('dd', {}, value)])),
    isVertex ? make('button', { id: 'expand', disabled: complete, onclick: () => expand(target) },
      complete ? 'All neighbours shown' : edgesSeen ? 'Show more neighbours' : 'Show neighbours') : '');
  // The panel may have opened over what was clicked. Nothing else moves, or a double click would miss.
  if (wasHidden && target.renderedBoundingBox().x1 > cy.width()) {
    fit();
  }
}

async function expand(node) {
  try {
    const { picture, count, more } = await ask('neighbours', { vertex: node.id(), skip: node.data('edgesSeen') });
    if (node.inside()) {
      node.data({ edgesSeen: node.data('edgesSeen') + count, complete: !more });
      const before = cy.nodes().length;
      add(picture, (index) => spiral(node.position(), index));
      inspect(node);
      if (cy.nodes().length > before) {
        arrange();
      }
    }
  } catch (failure) {
    showError(failure.message);
  }
}
