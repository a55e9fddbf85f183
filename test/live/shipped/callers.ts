import { expect } from 'vitest';
import { useAccount } from '../../e2e/bridge/use-account';
import { call, scriptModel } from '../../stand-ins';

async function waitingApproval(rig) {
  await expect.poll(() => rig.background.approvals(), { timeout: 60_000 }).toHaveLength(1);
  return (await rig.background.approvals())[0];
}

/** A model's write, which the person allows after `meanwhile` has run. */
export async function fromChat(rig, tab, name, args, meanwhile = async () => {}) {
  const { chat } = await scriptModel(rig, [call(name, args), 'Done.']);
  await chat.start('Do it', tab);
  const { intent } = await waitingApproval(rig);
  await meanwhile();
  const { calls } = await chat.finish();
  return { ...calls.find(({ action }) => action === name), intent };
}

/** A paired MCP client's read of the tab. */
export async function overMcp(rig, tab, name, args) {
  const account = useAccount();
  await account.pair((code) => rig.background.pair(code));
  await tab.page.bringToFront();
  const session = await account.mcp();
  return (await session.call('call_action', { name, args })).text;
}
