// Requests to the editor on the dev server.

/** What the server refused, with the finding's code if it has one. */
export class Refusal extends Error {
  /** @param {{error: string, code?: string}} body */
  constructor({ error, code }) {
    super(error);
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {object} [body] makes it a POST
 */
async function request(route, body) {
  const options = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`api/editor/${route}`, { cache: 'no-store', ...options });
  if (!response.ok) {
    throw new Refusal(await response.json());
  }
  return response;
}

/** @type {(route: string) => Promise<any>} */
export const get = async route => (await request(route)).json();

/** @type {(route: string) => Promise<ArrayBuffer>} */
export const getBytes = async route => (await request(route)).arrayBuffer();

/** @type {(route: string, body: object) => Promise<any>} */
export const post = async (route, body) => (await request(route, body)).json();

/**
 * As post, but a number that JavaScript would change, such as a long, stays the text that the file has.
 * @type {typeof post}
 */
export const postExact = async (route, body) => parseExact(await (await request(route, body)).text());

/** @type {(json: string) => Json} */
export const parseExact = json =>
  JSON.parse(json, (key, value, { source }) => typeof value === 'number' && source !== String(value) ? JSON.rawJSON(source) : value);

/**
 * Wraps work so that one run is under way at a time, and calls made meanwhile become one more run after it.
 * @param {() => Promise<void>} work
 */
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
