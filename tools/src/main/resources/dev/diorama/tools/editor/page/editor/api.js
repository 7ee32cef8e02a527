// Requests to the editor on the dev server.

/** What the server refused, with the finding's code if it has one. */
export class Refusal extends Error {
  constructor({ error, code }) {
    super(error);
    this.code = code;
  }
}

async function request(route, options) {
  const response = await fetch(`api/editor/${route}`, { cache: 'no-store', ...options });
  if (!response.ok) {
    throw new Refusal(await response.json());
  }
  return response;
}

export async function get(route) {
  return (await request(route)).json();
}

/** As get, but a number that JavaScript would change, such as a long, stays the text that the file has. */
export async function getExact(route) {
  return JSON.parse(await (await request(route)).text(), (key, value, { source } = {}) =>
    typeof value === 'number' && source && source !== String(value) ? JSON.rawJSON(source) : value);
}

export async function getBytes(route) {
  return (await request(route)).arrayBuffer();
}

export async function post(route, body) {
  const headers = { 'Content-Type': 'application/json' };
  return (await request(route, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

/** Wraps work so that one run is under way at a time, and calls made meanwhile become one more run after it. */
export function coalesced(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) {
      return;
    }
    running = true;
    while (again) {
      again = false;
      // A lost connection has its banner, and everything is fetched anew when it is back.
      await work().catch(console.warn);
    }
    running = false;
  };
}
