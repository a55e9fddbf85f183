import browser, { type Runtime, type WebNavigation } from 'webextension-polyfill';
import { z } from 'zod';
import { injectOnDemand } from '../broker/injection';
import { NO_SITE, originOf } from '../broker/origin';
import { NOT_A_SITE, tabById } from '../broker/reach';
import { RECORDER_PORT, type RecorderToBackground } from '../packs/recorder/protocol';
import { stayAwake } from '../platform/stay-awake';
import { defineSetting } from '../store/setting';
import { pathOn } from './doings-of-calls';
import type { Doings } from './draft';
import { withGesture } from './with-gesture';

const MOST_ACTS = 200;

export type Recording = Doings & { state: 'recording' | 'stopped' | 'interrupted' };

const stored = defineSetting('recording', z.custom<Recording>().nullable().default(null));

/** Present while a recording is under way. */
let stop: (() => Promise<void>) | undefined;

export async function currentRecording(): Promise<Recording | null> {
  const recording = await stored.get();
  return recording?.state === 'recording' && !stop
    ? { ...recording, state: 'interrupted' }
    : recording;
}

export async function stopRecording(): Promise<void> {
  await stop?.();
}

export async function discardRecording(): Promise<void> {
  await stopRecording();
  await stored.set(null);
}

/** Records one tab, on the site that it shows now, until it is stopped or closed. */
export async function startRecording(tabId: number): Promise<void> {
  const { origin, url } = await tabById(tabId);
  if (origin === NO_SITE) throw new Error(NOT_A_SITE);
  if ((await stored.get()) || stop) throw new Error('Save or discard the last recording first.');
  const start = pathOn(origin, url);
  let recording: Recording = { state: 'recording', origin, start, acts: [], omissions: [] };
  const ports = new Set<Runtime.Port>();

  function change(part: Partial<Recording>): Promise<void> {
    recording = { ...recording, ...part };
    return stored.set(recording);
  }

  function omit(what: string, why: string): void {
    if (recording.omissions.at(-1)?.what !== what)
      void change({ omissions: [...recording.omissions, { what, why }] });
  }

  function hear(message: RecorderToBackground): void {
    if (message.kind === 'stop') void stopRecording();
    else if (message.kind === 'unrecorded') omit(message.what, 'It cannot be recorded.');
    else if (recording.acts.length < MOST_ACTS)
      void change({ acts: withGesture(recording.acts, message) });
    else omit('The rest', `A recording holds ${MOST_ACTS} steps.`);
  }

  function onConnect(port: Runtime.Port): void {
    if (port.name !== RECORDER_PORT) return;
    const { tab, url } = port.sender ?? {};
    if (tab?.id === tabId && originOf(url) === origin) {
      ports.add(port);
      port.onMessage.addListener((message) => hear(message as RecorderToBackground));
      port.onDisconnect.addListener(() => ports.delete(port));
    } else port.disconnect();
  }

  async function enter(frame: { frameId: number; url: string }): Promise<void> {
    const site = originOf(frame.url);
    if (site === origin)
      return injectOnDemand({ tabId, frameId: frame.frameId }, 'library', 'recorder');
    if (site && frame.frameId === 0) omit(`What you did on ${site}`, 'It was on another site.');
  }

  function onCommitted(details: WebNavigation.OnCommittedDetailsType): void {
    if (details.tabId !== tabId) return;
    const path = details.frameId === 0 ? pathOn(origin, details.url) : undefined;
    const isBackOrForward = details.transitionQualifiers.includes('forward_back');
    if (path && (isBackOrForward || /^(typed|auto_bookmark)$/.test(details.transitionType)))
      void change({ acts: [...recording.acts, { action: 'navigate', args: { url: path } }] });
    // A page that has left again needs no recorder.
    enter(details).catch(() => {});
  }

  const onRemoved = (closed: number): void => void (closed === tabId && stopRecording());
  const letSleep = stayAwake();
  // Only for now: a standing listener would wake the background at every page load.
  browser.runtime.onConnect.addListener(onConnect);
  browser.webNavigation.onCommitted.addListener(onCommitted);
  browser.tabs.onRemoved.addListener(onRemoved);
  stop = async () => {
    browser.runtime.onConnect.removeListener(onConnect);
    browser.webNavigation.onCommitted.removeListener(onCommitted);
    browser.tabs.onRemoved.removeListener(onRemoved);
    for (const port of ports) port.disconnect();
    await change({ state: 'stopped' }).finally(letSleep);
    stop = undefined;
  };

  try {
    await change({});
    await enter({ frameId: 0, url });
    const frames = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];
    await Promise.allSettled(frames.filter(({ frameId }) => frameId !== 0).map(enter));
  } catch (error) {
    await discardRecording();
    throw error;
  }
}
