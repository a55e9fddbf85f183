import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from './engine';
import { runMarionette } from './marionette';

const preferences = {
  'marionette.port': 0,
  // The settings meant for automation would change how pages and hidden tabs behave.
  'remote.prefs.recommended': false,

  // No first-run pages or prompts.
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'termsofuse.bypassNotification': true,

  // No background networking.
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtab.preload': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.provider.google4.updateURL': '',
  'browser.safebrowsing.provider.google5.updateURL': '',
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'browser.search.update': false,
  'browser.topsites.contile.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

export const firefox: Engine = {
  prepare(profile, headless) {
    const lines = Object.entries(preferences).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    const display = headless ? ['--headless'] : [];
    return ['--profile', profile, '--no-remote', '--marionette', ...display, 'about:blank'];
  },

  async install(extension, _, profile) {
    let port = 0;
    while (!port) {
      await sleep(20);
      port = Number(await readFile(join(profile, 'MarionetteActivePort'), 'utf8').catch(() => ''));
    }
    await runMarionette(port, [
      ['WebDriver:NewSession', {}],
      // Closes the port, through which any local program could drive the browser.
      ['Marionette:AcceptConnections', { value: false }],
      ['Addon:Install', { path: extension, temporary: true }],
    ]);
  },
};
