// What the tests of matches and tables share.
import { intercept, SERVER_ERROR_RESPONSE } from '../support.ts';

/** Text as it reads, without the marks that keep a name from reordering a sentence. */
export const plain = (text) =>
  text
    .replace(/[\u2068\u2069]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export const textsOf = async (locator) => (await locator.allInnerTexts()).map(plain);

export const idOf = (page) => new URLSearchParams(page.url().split('?')[1]).get('id');

/** Presses a form's button, by its place, so that it serves both languages. */
export const submit = (page) => page.locator('main form .primary').click();

export const giveName = (page, name) => page.locator('[autocomplete=nickname]').fill(name);

/** Opens a link to join as a new person, and takes the seat. */
export async function joinAs(visit, name, link, options = {}) {
  const page = await visit(link, options);
  await giveName(page, name);
  await submit(page);
  await page.waitForURL(/\?id=/);
  return page;
}

/** The first request for an operation reaches the server, but its answer is lost. */
export async function loseFirstAnswer(page, operation) {
  const sent = [];
  await intercept(page, operation, async (route, count) => {
    sent.push(route.request().postDataJSON().variables);
    if (count > 1) return route.fallback();
    await route.fetch();
    return route.abort();
  });
  return sent;
}

/** Lets `change` alter each answer to an operation, as a dishonest server would. */
export function alterAnswers(page, operation, change) {
  return intercept(page, operation, async (route) => {
    const json = await (await route.fetch()).json();
    change(json.data);
    await route.fulfill({ json });
  });
}

/**
 * The operation takes effect, but each of the page's three automatic attempts gets a server error.
 */
export function failAfterSuccess(page, operation) {
  return intercept(page, operation, async (route, count) => {
    if (count > 3) return route.fallback();
    await route.fetch();
    return route.fulfill(SERVER_ERROR_RESPONSE);
  });
}

const MAX_TABS = 60;

export async function tabTo(page, control) {
  for (let tabs = 0; tabs < MAX_TABS; tabs++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reached ${control}`);
}
