import { onTestFinished } from 'vitest';
import type { Rig } from '../harness/rig';
import { chooseModel, newChat } from './chat';
import { type Scripted, startStandIn, type VendorName } from './stand-in';

export { call, vendorNames } from './stand-in';

/**
 * For one test: a scripted model, chosen in the settings, and a new conversation.
 *
 *     const { chat, model } = await scriptModel(rig, [call('click', { ref }), 'Done.']);
 *     const { answer, calls, notices } = await chat.send('Click it', tab);
 *     model.requests[1].results;
 */
export async function scriptModel(rig: Rig, script: Scripted[], provider: VendorName = 'ollama') {
  const model = await startStandIn(provider);
  onTestFinished(model.close);
  model.script(...script);
  await chooseModel(rig, model);
  return { model, chat: await newChat(rig) };
}
