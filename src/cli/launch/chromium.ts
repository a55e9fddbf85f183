import type { Readable, Writable } from 'node:stream';
import type { Engine } from './engine';

/** Each of these would contact the browser's maker. */
const disabledFeatures = [
  'AimEnabled',
  'AutofillServerCommunication',
  'CertificateTransparencyComponentUpdater',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'Translate',
];

export const chromium: Engine = {
  prepare: (profile, headless) => [
    `--user-data-dir=${profile}`,
    // Chrome and Edge ignore --load-extension. A pipe is open to no other program.
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-background-networking',
    '--disable-breakpad',
    '--disable-component-extensions-with-background-pages',
    '--disable-component-update',
    '--disable-default-apps',
    '--disable-sync',
    `--disable-features=${disabledFeatures}`,
    '--password-store=basic',
    '--use-mock-keychain',
    '--window-size=1280,900',
    ...(headless ? ['--headless'] : []),
    // Chromium refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    'about:blank',
  ],

  async install(extension, browser) {
    const commands = browser.stdio[3] as Writable;
    const replies = browser.stdio[4] as Readable;
    // A browser that dies breaks the pipes, and its exit says more.
    for (const pipe of [commands, replies]) pipe.on('error', () => {});
    const command = { id: 1, method: 'Extensions.loadUnpacked', params: { path: extension } };
    commands.write(`${JSON.stringify(command)}\0`);
    const reply = await new Promise((resolve) => replies.once('data', resolve));
    const { error } = JSON.parse(String(reply).split('\0')[0] ?? '');
    if (error) throw new Error(`The browser did not load the extension: ${error.message}`);
  },
};
