import { statSync } from 'node:fs';
import { join } from 'node:path';
import { built } from '../../../scripts/outputs';
import { openCounter } from '../../fixtures/counter-site';
import { Rig } from '../../harness/rig';
import { printTable } from '../measure';

const CALLS = 500;

/** From the extension's process to a content script that echoes, and back. */
const barePort = (tabId) => `(async () => {
  await chrome.scripting.executeScript({
    target: { tabId: ${tabId} },
    func: () => chrome.runtime.onConnect.addListener((port) => port.onMessage.addListener((m) => port.postMessage(m))),
  });
  const port = chrome.tabs.connect(${tabId});
  let answered;
  port.onMessage.addListener(() => answered());
  const echo = () => new Promise((resolve) => { answered = resolve; port.postMessage({}); });
  for (let i = 0; i < ${CALLS}; i++) await echo();
  const start = performance.now();
  for (let i = 0; i < ${CALLS}; i++) await echo();
  return (performance.now() - start) / ${CALLS};
})()`;

/** The broker's own timing of its calls. The mean, since one reading is as coarse as the clock. */
async function meanCall(rig, tab, name, args) {
  await rig.control.evaluate(`(async () => {
    const message = ${JSON.stringify({ command: 'runByHand', args: [tab.id, name, args] })};
    for (let i = 0; i < ${2 * CALLS}; i++) await chrome.runtime.sendMessage(message);
  })()`);
  const records = await rig.background.log({ limit: CALLS });
  const refused = records.find(({ status }) => status);
  if (refused) throw new Error(`${name}: ${refused.status.message}`);
  return records.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / CALLS;
}

export default async function run() {
  const rows = [];
  for (const browser of ['chromium', 'firefox']) {
    const rig = await new Rig(browser).start();
    try {
      const tab = await openCounter(rig);
      const bare = await rig.control.evaluate(barePort(tab.id));
      rows.push({ browser, call: 'bare port message', ms: bare });
      for (const [call, name, args] of [
        ['`read_page`, one heading', 'read_page', {}],
        ["a read in the page's world", 'peek', {}],
        ["a write in the page's world", 'add', { by: 1 }],
      ]) {
        const ms = await meanCall(rig, tab, name, args);
        rows.push({ browser, call, ms, 'times bare': ms / bare });
      }
    } finally {
      await rig.close();
    }
  }
  printTable("A call's round trip", rows);
  const size = (file) => statSync(join(built('chromium'), file)).size / 1000;
  printTable('Scripts on a site that is on', [
    { script: 'content script', kB: size('content-script.js'), target: '120 or less' },
    { script: "early hooks in the page's world", kB: size('page-world.js') },
  ]);
}
