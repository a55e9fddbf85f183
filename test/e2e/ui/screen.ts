// biome-ignore-all lint/performance/useDomNodeTextContent: the tests go by what is rendered.
import { expect } from 'vitest';
import { blobsIn } from '../../fixtures/scene';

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

  async shows(words, selector = 'body') {
    await expect
      .poll(() => this.text(selector))
      .toContain(words)
      .then(undefined, this.#missing(words));
  }

  #missing = (words) => async (cause) => {
    throw new Error(`"${words}" is not where it should be in:\n${await this.text()}`, { cause });
  };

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
      .catch(this.#missing(name));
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

  /** Replaces a field's text in one go. */
  async paste(name, text) {
    const control = await this.control(name);
    await control.evaluate((field, text) => {
      field.focus();
      field.select();
      document.execCommand('insertText', false, text);
    }, text);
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

export const blobOn = async (tab, id) => (await blobsIn(tab.page))[id - 1];

/** A step of a batch, aimed by the words on its target. */
export const step = (action, on, args = {}) => ({ action, on, args });
