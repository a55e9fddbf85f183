import browser from 'webextension-polyfill';
import { patternFor } from '../platform/site-patterns';
import { allSites } from '../store/sites';

export type Target = { tabId: number; frameId: number };

type World = 'MAIN' | 'ISOLATED';

/** The early hooks come first, so that the registry finds them in place. */
const scripts: { file: string; world: World }[] = [
  { file: '/page-world.js', world: 'MAIN' },
  { file: '/content-script.js', world: 'ISOLATED' },
];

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
  await Promise.all(scripts.map(({ file, world }) => inject(target, file, world)));
}

export function injectOnDemand(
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
  const matches = allSites()
    .filter(({ on }) => on)
    .map(({ origin }) => patternFor(origin));
  const [registered] = await browser.scripting.getRegisteredContentScripts();
  if (String(registered?.matches?.toSorted() ?? '') === String(matches.toSorted())) return;
  if (matches.length === 0) return browser.scripting.unregisterContentScripts();
  const wanted = scripts.map(({ file, world }) => ({
    id: world,
    js: [file],
    world,
    matches,
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: 'document_start' as const,
  }));
  if (registered) await browser.scripting.updateContentScripts(wanted);
  else await browser.scripting.registerContentScripts(wanted);
}

let registering: Promise<void> = Promise.resolve();

/** Has the browser inject our scripts at the start of every page of the sites that are on. */
export function registerScripts(): Promise<void> {
  registering = registering.then(register, register);
  return registering;
}

/** Resolves once a page that loads from now on gets the scripts of the latest sites. */
export function scriptsRegistered(): Promise<void> {
  return registering;
}
