import { Refusal, toStatus } from '../action/status';
import { exit, exitCodeOf, exitCodes, isExiting } from './exit';
import { Misuse } from './flags';
import { log } from './output';

type Command = { run(args: string[]): Promise<number> | Promise<void> };

/** Each is loaded when it is needed, so that `call` starts about as fast as Node does. */
const commands = new Map<string, () => Promise<Command>>([
  ['open', () => import('./commands/open')],
  ['mcp', () => import('./commands/mcp')],
  ['call', () => import('./commands/call')],
  ['actions', () => import('./commands/actions')],
  ['ask', () => import('./commands/ask')],
  ['pack', () => import('./commands/pack')],
  ['pair', () => import('./commands/pair')],
  ['doctor', () => import('./commands/doctor')],
  ['help', () => import('./commands/help')],
  ['--version', () => import('./commands/version')],
  // The command starts these two itself.
  ['relay', () => import('./commands/relay')],
  ['reap', () => import('./commands/reap')],
]);

async function main(args: string[]): Promise<void> {
  const wantsHelp = args.includes('--help') || args.includes('-h');
  const [name = 'help', ...rest] = wantsHelp ? [] : args;
  const load = commands.get(name);
  if (!load) throw new Misuse(`Unknown command '${name}'. See "siterig --help".`);
  await exit((await (await load()).run(rest)) ?? exitCodes.done);
}

function fail(error: unknown): void {
  // Closing the browser breaks whatever was under way, and that is not the cause.
  if (isExiting()) return;
  const { code, message } = toStatus(error);
  log(`siterig: ${error instanceof Refusal ? `${code}: ` : ''}${message}`);
  void exit(error instanceof Misuse ? exitCodes.misuse : exitCodeOf(code));
}

process.on('uncaughtException', fail);
for (const [signal, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 })) {
  process.on(signal, () => exit(128 + number));
}
main(process.argv.slice(2)).catch(fail);
