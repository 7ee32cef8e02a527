// Each system's time and each trait's count in the running game. The game measures only while this is shown.
import { get } from './api.js';
import { byId, h } from './dom.js';

const POLL_MILLIS = 500;

/** @type {(head: string[], rows: string[][]) => HTMLElement} */
const table = (head, rows) => h('table', {},
  h('tr', {}, head.map(text => h('th', {}, text))),
  rows.map(cells => h('tr', {}, cells.map(text => h('td', {}, text)))));

/** @param {Reading} reading */
function draw({ systems, traits }) {
  const times = systems.map(({ group, name, millis, worstMillis }) => [`${group}: ${name}`, millis.toFixed(3), worstMillis.toFixed(3)]);
  const counts = Object.entries(traits).filter(([, count]) => count).sort((a, b) => b[1] - a[1]);
  byId('profile').replaceChildren(
    times.length ? table(['System', 'ms a frame', 'Worst'], times) : h('p.help', {}, 'No system is running.'),
    table(['Trait', 'Entities'], counts.map(([name, count]) => [name, count.toLocaleString()])));
}

async function poll() {
  if (!byId('profile').hidden && !document.hidden) {
    await get('profile').then(draw, console.warn);
  }
  setTimeout(poll, POLL_MILLIS);
}

export function startProfile() {
  const panes = Object.entries({ 'show-problems': 'problem-list', 'show-profile': 'profile' });
  for (const [pressed] of panes) {
    byId(pressed).onclick = () => panes.forEach(([button, pane]) => {
      byId(button).ariaPressed = String(button === pressed);
      byId(pane).hidden = button !== pressed;
    });
  }
  poll();
}
