import browser from 'webextension-polyfill';
import { contentScriptFor, patternFor } from '../platform/site-patterns';
import { allSites } from '../store/sites';

export type Target = { tabId: number; frameId: number };

type World = 'MAIN' | 'ISOLATED';

const CONTENT_SCRIPT = '/content-script.js';
const EARLY_HOOKS = '/page-world.js';

async function inject({ tabId, frameId }: Target, file: string, world: World): Promise<void> {
  const [outcome] = await browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    files: [file],
    world,
    injectImmediately: true,
  });
  // Firefox reports a script's error here, where Chrome reports nothing.
  if (outcome?.error) throw outcome.error;
}

/** For a document that loaded before its site was on, or that lost its connection. */
export async function injectRegistry(target: Target): Promise<void> {
  await Promise.all([
    inject(target, EARLY_HOOKS, 'MAIN'),
    inject(target, CONTENT_SCRIPT, 'ISOLATED'),
  ]);
}

export async function injectOnDemand(
  target: Target,
  kind: 'page-world' | 'library',
  name: string,
): Promise<void> {
  // The name comes from a content script, which must not reach the extension's other files.
  if (!/^[\w-]+$/.test(name)) throw new Error(`There is no script called ${name}.`);
  return kind === 'library'
    ? inject(target, `/library/${name}.js`, 'ISOLATED')
    : inject(target, `/page-world/${name}.js`, 'MAIN');
}

async function register(): Promise<void> {
  const origins = allSites().flatMap(({ origin, on }) => (on ? origin : []));
  if (origins.length === 0) return browser.scripting.unregisterContentScripts();
  const common = {
    matches: [...new Set(origins.map(patternFor))],
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: 'document_start' as const,
  };
  const scripts = [
    { ...common, id: 'content-script', js: [contentScriptFor(CONTENT_SCRIPT, origins)] },
    { ...common, id: 'early-hooks', js: [EARLY_HOOKS], world: 'MAIN' as const },
  ];
  const registered = await browser.scripting.getRegisteredContentScripts();
  if (registered.length > 0) await browser.scripting.updateContentScripts(scripts);
  else await browser.scripting.registerContentScripts(scripts);
}

let registering: Promise<void> = Promise.resolve();

/** Has the browser inject our scripts at the start of every page of the sites that are on. */
export function registerScripts(): Promise<void> {
  // If it fails, pages still get the scripts on demand, only later.
  registering = registering.then(register).catch(console.error);
  return registering;
}

/** Resolves once a page that loads from now on gets the scripts of the latest sites. */
export function scriptsRegistered(): Promise<void> {
  return registering;
}

/** An update or a reload of the extension drops its registered scripts. */
export async function restoreScripts(): Promise<void> {
  const registered = await browser.scripting.getRegisteredContentScripts();
  if (registered.length === 0) await registerScripts();
}
