import { expect, onTestFinished, test } from 'vitest';
import { printTable } from '../bench/measure';
import { blobsIn } from '../fixtures/scene';
import { useRig } from '../harness';
import { chooseModel, newChat } from '../stand-ins/chat';
import { startOllama } from './servers/ollama';

const RUNS = Number(process.env.SITERIG_RUNS ?? 1);
const MINUTES_PER_TURN = 15;

const channelsOf = (color) => color.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));

function isRed({ color }) {
  const [red, green, blue] = channelsOf(color);
  return red >= 150 && green <= 80 && blue <= 80;
}

/** A hue from pinkish red to yellow, and not a grey. */
function isWarm({ color }) {
  const [red, green, blue] = channelsOf(color);
  return red >= green && red - blue >= 40;
}

const gapsOf = (blobs) =>
  blobs.flatMap((one, index) =>
    blobs.slice(index + 1).map(({ x, y, z }) => Math.hypot(one.x - x, one.y - y, one.z - z)),
  );

const sum = (values) => values.reduce((total, value) => total + value);

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const judges = {
  'make blob 2 red and move it up': (before, after) =>
    isRed(after[1]) &&
    after[1].y > before[1].y &&
    same(before.toSpliced(1, 1), after.toSpliced(1, 1)),
  'spread them out': (before, after) =>
    sum(gapsOf(after)) >= 1.1 * sum(gapsOf(before)) &&
    Math.min(...gapsOf(after)) >= Math.min(...gapsOf(before)),
  'give them a warm palette': (_, after) => after.every(isWarm),
};

const rig = useRig();

test('a real model is given each scene prompt, and is judged by the scene', {
  timeout: RUNS * Object.keys(judges).length * MINUTES_PER_TURN * 60_000,
}, async () => {
  const { url, model, stop } = await startOllama(process.env.SITERIG_MODEL ?? 'capable');
  onTestFinished(stop);
  await chooseModel(rig, { provider: 'ollama', baseUrl: url, model });
  const tab = await rig.openPlayground();
  // With every action offered, a run takes three times as long on a CPU.
  if (!process.env.SITERIG_ALL_ACTIONS) {
    const { packs } = await rig.background.tabView(tab.id);
    for (const { name } of packs.flatMap(({ served, toggles }) => (served ? [] : toggles))) {
      await rig.background.setMode(tab.origin, name, 'off');
    }
  }

  const rows = [];
  for (const [prompt, judge] of Object.entries(judges)) {
    let successes = 0;
    for (let run = 1; run <= RUNS; run++) {
      await tab.page.reload();
      const before = await blobsIn(tab.page);
      const chat = await newChat(rig);
      const { calls, notices, answer } = await chat.send(prompt, tab);
      const passed = judge(before, await blobsIn(tab.page));
      if (passed) successes++;
      const made = calls.map(({ action, args, status }) => [action, args, status?.code ?? 'done']);
      const report = { made, answer, notices: notices.map(({ text }) => text) };
      console.log(`${passed ? 'pass' : 'FAIL'} "${prompt}" ${run}: ${JSON.stringify(report)}`);
      // The rate is the model's and is only reported, but a run that never reached it is no run.
      const rounds = await rig.background.log({ filter: 'Round 1', limit: 1 });
      expect(rounds[0]?.caller.id).toBe(chat.id);
    }
    rows.push({ prompt, successes, runs: RUNS });
  }
  printTable(`${model} (q8_0) on Ollama, in ${rig.kind}`, rows);
});
