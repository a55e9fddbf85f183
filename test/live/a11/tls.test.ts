import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { blobsIn } from '../../fixtures/scene';
import { useRig } from '../../harness';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';
import { useA11Chat } from './chat';

const home = mkdtempSync(join(tmpdir(), 'siterig-tls-'));
const run = (program, ...args) => execFileSync(program, args, { cwd: home, stdio: 'pipe' });

/** A certificate for a day: an authority of its own, or one for 127.0.0.1 from `issuer`. */
function issue(name, issuer = undefined) {
  const files = { certificate: join(home, `${name}.pem`), key: join(home, `${name}.key`) };
  const signed = issuer && [
    ...['-CA', issuer.certificate, '-CAkey', issuer.key],
    ...['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'],
  ];
  run(
    ...['openssl', 'req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1'],
    ...['-subj', `/CN=${name}`, '-out', files.certificate, '-keyout', files.key],
    ...(signed ?? []),
  );
  return files;
}

const authority = issue('authority');
const model = await startStandIn();
const a11 = await startA11({ tls: issue('backend', authority) });
afterAll(async () => {
  model.close();
  await a11.stop();
  rmSync(home, { recursive: true });
});

// Only this browser trusts the authority: Firefox through its profile, Chromium through its home.
const rig = useRig({ env: { ...process.env, HOME: home } });
const store = rig.kind === 'firefox' ? rig.profile : join(home, '.pki/nssdb');
mkdirSync(store, { recursive: true });
run('certutil', '-d', `sql:${store}`, '-N', '--empty-password');
run('certutil', '-d', `sql:${store}`, '-A', '-n', 'test', '-t', 'C,,', '-i', authority.certificate);
const chat = useA11Chat(rig, a11, model);

it('a turn runs over wss:// with a certificate that the browser trusts', async () => {
  const tab = await rig.openPlayground();
  await chat.allow(tab, 'set_color');
  model.script(call('set_color', { ids: [2], colors: ['red'] }), 'Red now.');
  expect(await chat.say('make blob 2 red', tab)).toBe('Red now.');
  expect((await blobsIn(tab.page))[1].color).toBe('#ff0000');
});

it('a certificate that it does not trust is refused, and the conversation is kept', async () => {
  const stranger = await startA11({ tls: issue('stranger', issue('unknown-authority')) });
  onTestFinished(stranger.stop);
  model.script('Hello.');
  await rig.background.updateA11({ url: stranger.url });
  expect(await chat.say('Good morning.')).toContain('trusts its certificate');
  expect(model.requests).toEqual([]);

  await rig.background.updateA11({ url: a11.url });
  expect((await chat.goOn()).answer).toBe('Hello.');
  expect(model.requests[0].said[0]).toContain('Good morning.');
});
