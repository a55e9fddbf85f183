// biome-ignore-all lint/performance/useDomNodeTextContent: the tests go by what is rendered.
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { type StandIn, startStandIn, type VendorName } from '../../stand-ins/stand-in';

/** One of the extension's pages, used as a person would: by what it shows, with mouse and keys. */
export class Screen {
  constructor(readonly page) {}

  static async open(rig, name, tab?) {
    const page = await rig.openExtensionPage(`/${name}.html${tab ? `?tab=${tab.id}` : ''}`);
    await page.bringToFront();
    return new Screen(page);
  }

  text = (selector = 'body') =>
    this.page.$$eval(selector, (all) => all.map((one) => one.innerText).join('\n'));

  count = (selector) => this.page.$$eval(selector, (all) => all.length);

  shows(words, selector = 'body') {
    return expect.poll(() => this.text(selector)).toContain(words);
  }

  /** The last control inside `within` whose label or first line is `name`, once it is enabled. */
  async control(name, within = 'body') {
    const found = await this.page
      .waitForFunction(
        (name, within) =>
          [
            ...document.querySelectorAll(`${within} :is(button, summary, input, textarea, select)`),
          ].findLast(
            (control) =>
              control.checkVisibility() &&
              !control.matches(':disabled, [aria-disabled=true]') &&
              [control.ariaLabel, control.labels?.[0]?.innerText, control.innerText].some(
                (words) => words?.trim().split('\n')[0] === name,
              ),
          ),
        { polling: 25 },
        name,
        within,
      )
      .catch(async (cause) => {
        throw new Error(`No control is called "${name}" in:\n${await this.text()}`, { cause });
      });
    return found.asElement();
  }

  async press(name, within?) {
    const control = await this.control(name, within);
    await control.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await control.click();
  }

  async type(name, text, within?) {
    const control = await this.control(name, within);
    await control.evaluate((field) => {
      field.focus();
      field.select();
    });
    await this.page.keyboard.type(text);
  }

  async say(text) {
    await this.type('Message', text);
    await this.control('Send');
    await this.page.keyboard.press('Enter');
  }

  /** Presses again if need be, as a person would: a press counts only once the button holds still. */
  async answer(act, name = 'Allow once') {
    await this.shows(act, '.approval h2');
    const button = await this.control(name, '.approval');
    const isGone = () => button.evaluate((element) => !element.isConnected).catch(() => true);
    await expect.poll(() => button.click().then(isGone, isGone), { interval: 200 }).toBe(true);
  }

  /** Waits for the turn to end with these words. */
  async hears(words) {
    await this.shows(words, '[role=log][aria-busy=false]');
  }
}

export async function chooseModel(rig, { provider, baseUrl, model, key }: StandIn) {
  await rig.background.updateProvider(provider, { baseUrl, model, key });
  await rig.background.chooseProvider(provider);
}

export const windowIdOf = (rig) =>
  rig.control.evaluate(async () => (await chrome.windows.getCurrent()).id);

/** A scripted model, chosen afresh with an empty conversation before each test. */
export function useModel(rig, provider: VendorName = 'ollama') {
  const model = {} as StandIn;
  beforeAll(async () => void Object.assign(model, await startStandIn(provider)));
  beforeEach(async () => {
    await chooseModel(rig, model);
    await rig.background.newChat(await windowIdOf(rig));
  });
  afterAll(() => model.close());
  return model;
}

/** The playground's own table of its scene. */
export const blobOn = (tab, id) =>
  tab.page.$$eval(`#blobs tbody tr:nth-child(${id}) td`, (cells) => {
    const [x, y, , , color] = cells.map((cell) => cell.textContent);
    return { x: Number(x), y: Number(y), color };
  });

/** The ref on the first line of the last result that holds these words. */
export const refOf = (request, words) =>
  request.results
    .at(-1)
    .split('\n')
    .find((line) => line.includes(words) && /\[\w*e\d+\]/.test(line))
    .match(/\[(\w*e\d+)\]/)[1];
