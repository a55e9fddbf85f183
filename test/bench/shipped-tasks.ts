import assert from 'node:assert/strict';
import { ARTICLE } from '../fixtures/article';
import { seedRepository } from '../fixtures/repository';
import { openSwagger } from '../fixtures/swagger-site';
import { startGitea } from '../live/servers/gitea';
import { startJupyter } from '../live/servers/jupyter';
import { startMediaWiki } from '../live/servers/mediawiki';

// Each route is that of a model that knows the app's addresses, makes no mistake, and batches all
// that it can. It acts only on what an earlier result has shown, which the matches assert.

const step = (action, args, on?) => ({ action, args, on });

/** The ref that comes last before `words` on its line. */
function refOf(text, words) {
  const ref = new RegExp(`\\[(e\\d+)\\][^\\n[]*${words}`).exec(text)?.[1];
  assert(ref, `Nothing is called ${words} in:\n${text}`);
  return ref;
}

const mediawiki = {
  task: 'MediaWiki: correct a figure in a section',
  start: startMediaWiki,
  async open(rig, wiki) {
    await wiki.write('Kiln', ARTICLE);
    return rig.open(wiki.pageUrl('Main Page'));
  },
  async pack(call) {
    const where = { title: 'Kiln', section: 'Firing' };
    assert.match(await call('wiki_read', where), /1100/);
    await call('wiki_edit', { ...where, find: '1100', replace: '1250', summary: 'Fix' });
  },
  async page(call, wiki) {
    const form = await call('navigate', { url: `${wiki.pageUrl('Kiln')}&action=edit` });
    if (!form.includes('1100'))
      assert.match(await call('read_text', { search: 'Stoneware' }), /1100/);
    const steps = [
      step('edit_text', { find: '1100', replace: '1250' }),
      step('fill', { ref: refOf(form, 'Summary'), value: 'Fix', submit: true }),
    ];
    await call('batch', { steps });
  },
  async check(wiki) {
    assert.equal((await wiki.latest('Kiln')).content, ARTICLE.replace('1100', '1250'));
  },
};

const REPLY = 'Try an offset of 14.';

const gitea = {
  task: 'Gitea: find an issue, read it, reply',
  async start() {
    const server = await startGitea();
    await seedRepository(server);
    return server;
  },
  async open(rig, server) {
    const tab = await rig.open(server.url);
    if (!(await tab.page.$('.user-menu'))) await server.signIn(tab.page);
    await tab.page.goto(`${server.url}/tester/kiln`);
    return tab;
  },
  async pack(call) {
    assert.match(await call('gitea_find_issues', { query: 'thermocouple' }), /#3 /);
    assert.match(await call('gitea_read_issue', { number: 3 }), /14 degrees low/);
    await call('gitea_comment', { number: 3, body: REPLY });
  },
  async page(call, { url }) {
    const list = await call('navigate', { url: `${url}/tester/kiln/issues?q=thermocouple` });
    const issue = await call('click', { ref: refOf(list, '(?<=\\])Thermocouple reading') });
    assert.match(issue, /14 degrees low/);
    const ref = refOf(issue, 'Leave a comment');
    const steps = [step('fill', { ref, value: REPLY }), step('press', { key: 'Control+Enter' })];
    await call('batch', { steps });
  },
  async check({ api }) {
    const last = (await api('/repos/tester/kiln/issues/3/comments')).at(-1);
    assert.equal(last.body, REPLY);
    await api(`/repos/tester/kiln/issues/comments/${last.id}`, undefined, 'DELETE');
  },
};

const jupyter = {
  task: 'JupyterLab: fix a cell, run it, read its output',
  start: startJupyter,
  open: (rig, server, route) =>
    server.open(rig, route, [
      { cell_type: 'markdown', source: '# Firing schedule', id: '7c1f09be' },
      { cell_type: 'code', source: 'rate = 60\nhours = 3\nprint(rate * hour)', id: 'e52a8d34' },
      { cell_type: 'markdown', source: 'Then hold for an hour.', id: '09b6f7a1' },
    ]),
  async pack(call) {
    assert.match(await call('notebook_read', {}), /e52a8d34.*rate \* hour/s);
    const steps = [
      step('notebook_edit_cell', { cell: 'e52a8d34', find: 'hour)', replace: 'hours)' }),
      step('notebook_run', { cells: ['e52a8d34'] }),
    ];
    assert.match(await call('batch', { steps }), /180/);
  },
  async page(call) {
    const page = await call('read_page', {});
    const ref = refOf(page, 'code editor[^[]*rate \\* hour');
    const steps = [
      step('edit_text', { ref, find: 'hour)', replace: 'hours)' }),
      step('click', { ref }),
      step('click', { ref: refOf(page, 'button "Run this cell') }),
    ];
    // The output is in the click's own report only if the kernel is quick.
    if (!/^180$/m.test(await call('batch', { steps }))) {
      assert.match(await call('read_page', {}), /^180$/m);
    }
  },
  async check(_, tab) {
    assert.deepEqual((await tab.saved())[1].outputs[0].text, ['180\n']);
  },
};

const POT = { name: 'Jug', glaze: 'ash' };

const swagger = {
  task: 'Swagger UI: find an operation and send it a body',
  open: (rig) => openSwagger(rig),
  async pack(call) {
    assert.match(await call('api_list', { query: 'add pot' }), /POST \/pots.*glaze/s);
    assert.match(await call('api_try', { operation: 'POST /pots', body: POT }), /201/);
  },
  async page(call) {
    const list = await call('read_page', {});
    const opening = [
      step('click', { ref: refOf(list, 'Add a pot') }),
      step('click', {}, 'Try it out'),
    ];
    const form = await call('batch', { steps: opening });
    const steps = [
      step('fill', { ref: refOf(form, 'glaze'), value: JSON.stringify(POT) }),
      step('click', { ref: refOf(form, 'Execute') }),
    ];
    assert.match(await call('batch', { steps }), /201/);
  },
  check: (_, tab) => assert.deepEqual(tab.pots, [POT]),
};

export const tasks = { mediawiki, gitea, jupyter, swagger };
