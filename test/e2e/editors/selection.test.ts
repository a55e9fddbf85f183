import { expect, test } from 'vitest';
import { pressUndo } from '../../fixtures/editors';
import { useRig } from '../../harness';
import { call, scriptModel } from '../../stand-ins';

const rig = useRig();

const draft = `<textarea oninput="this.dataset.heard = this.value">Please send teh report today.</textarea>`;

function selectInField(page, from, to, selector = 'textarea') {
  return page.$eval(
    selector,
    (field, from, to) => {
      field.focus();
      field.setSelectionRange(from, to);
    },
    from,
    to,
  );
}

function selectContents(frame, selector) {
  return frame.$eval(selector, (element) => {
    element.closest('[contenteditable]')?.focus();
    getSelection().selectAllChildren(element);
  });
}

const valueIn = (page, selector = 'textarea') => page.$eval(selector, (field) => field.value);

/** The page loses the keyboard to one of the extension's own pages, as it does to the sidebar. */
async function whileAway(tab, work) {
  const other = await rig.openExtensionPage('/manifest.json');
  await other.bringToFront();
  await work();
  await tab.page.bringToFront();
}

test('words selected in a text area are rewritten after the focus has left, and Ctrl+Z restores them', async () => {
  const tab = await rig.open(draft);
  await selectInField(tab.page, 12, 22);
  await whileAway(tab, async () => {
    const script = [
      call('get_selection'),
      call('replace_selection', { text: 'the figures' }),
      'Done.',
    ];
    const { chat, model } = await scriptModel(rig, script);
    await chat.send('Fix this', tab);
    expect(model.requests[1].results[0]).toContain('"text":"teh report","before":"Please send "');
  });
  expect(await tab.page.$eval('textarea', (field) => [field.value, field.dataset.heard])).toEqual(
    Array(2).fill('Please send the figures today.'),
  );
  expect((await tab.run('get_selection')).text).toBe('the figures');
  await pressUndo(tab.page);
  await expect.poll(() => valueIn(tab.page)).toBe('Please send teh report today.');
});

test('in a mail composer in an about:blank frame, the signature and the quote stay untouched', async () => {
  const rest =
    '<div class="signature">--<br><i>Ada</i></div><blockquote>&gt; On Monday, <b>Bob</b> wrote</blockquote>';
  const mail = `<div>Hi Bob, <span id="words">i cant come</span> tomorrow.</div>${rest}`;
  const tab = await rig.open('<h1>Mail</h1><iframe></iframe>');
  await tab.page.$eval(
    'iframe',
    ({ contentDocument }, mail) => {
      contentDocument.open();
      contentDocument.write(`<!doctype html><body contenteditable>${mail}</body>`);
      contentDocument.close();
    },
    mail,
  );
  const frame = await (await tab.page.$('iframe')).contentFrame();
  await selectContents(frame, '#words');
  await whileAway(tab, () =>
    tab.run('replace_selection', { text: 'I am sorry that I cannot come' }),
  );
  const body = () => frame.evaluate(() => document.body.innerHTML);
  expect(await frame.$eval('div', (line) => line.textContent.replaceAll('\u00a0', ' '))).toBe(
    'Hi Bob, I am sorry that I cannot come tomorrow.',
  );
  expect((await body()).endsWith(`</div>${rest}`)).toBe(true);
  await pressUndo(tab.page);
  await expect.poll(body).toBe(mail);
});

test('the approval shows a diff, and is void once the person selects something else', async () => {
  const tab = await rig.open('<textarea>one two one</textarea>');
  await selectInField(tab.page, 0, 3);
  const { chat } = await scriptModel(rig, [call('replace_selection', { text: 'six' }), 'Sorry.']);
  await chat.start('Change it', tab);
  await expect.poll(chat.approvals).toHaveLength(1);
  expect((await chat.approvals())[0].intent).toMatchObject({
    diff: { before: 'one two one', after: 'six two one' },
    undoable: true,
  });
  await selectInField(tab.page, 8, 11);
  const { calls } = await chat.finish();
  expect(calls[0].status.message).toContain('changed');
  expect(await valueIn(tab.page)).toBe('one two one');
});

test('no selection, ordinary text and a read-only field are each refused with the cause', async () => {
  const tab = await rig.open('<p>Plain words</p><textarea readonly>Fixed words</textarea>');
  const refusal = async () => (await tab.call('replace_selection', { text: 'x' })).status.message;
  expect(await refusal()).toContain('Nothing is selected');
  await selectContents(tab.page, 'p');
  expect(await refusal()).toContain('not editable');
  await selectInField(tab.page, 0, 5);
  expect(await refusal()).toContain('read-only');
  expect(await tab.page.$eval('p', (line) => line.textContent)).toBe('Plain words');
  expect(await valueIn(tab.page)).toBe('Fixed words');
});

test('a selection of ordinary text comes with its surroundings, less what a person cannot see', async () => {
  const hidden = [
    'opacity:0',
    'font-size:0',
    'position:absolute;left:-9999px',
    'color:white',
    'display:none',
  ]
    .map((style) => `<span style="${style}">unseen</span>`)
    .join('');
  const tab = await rig.open(
    `<h1>Title${hidden}</h1><div><p>First   <b>part</b>${hidden}</p>\n<p>Second<input type=password value=hunter2></p></div><p>End</p>`,
  );
  await selectContents(tab.page, 'div');
  expect(await tab.run('get_selection')).toEqual({
    text: 'First part\nSecond',
    before: 'Title\n',
    after: '\nEnd',
    editable: false,
  });
  expect((await tab.call('select_text', { text: 'unseen' })).status.code).toBe('NOT_FOUND');
});

test('a secret field is neither read, searched nor rewritten', async () => {
  const tab = await rig.open('<input autocomplete="cc-number" value="4242424242424242">');
  await selectInField(tab.page, 0, 8, 'input');
  const results = [
    await tab.call('get_selection'),
    await tab.call('replace_selection', { text: '1' }),
    await tab.call('select_text', { text: '424' }),
  ];
  expect(results.map(({ status }) => status.code)).toEqual([
    'PERMISSION_DENIED',
    'PERMISSION_DENIED',
    'NOT_FOUND',
  ]);
  expect(JSON.stringify([results, await rig.background.log({ limit: 10 })])).not.toContain('4242');
  expect(await valueIn(tab.page, 'input')).toBe('4242424242424242');
});

test('select_text finds a passage across elements, in inputs and in closed shadow roots', async () => {
  const tab =
    await rig.open(`<p>A red <b>kite</b> and a red hen.</p><input value="blue jay" maxlength="12">
    <div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<p>One green finch</p>'</script>`);
  await tab.run('select_text', { text: 'red kite' });
  expect(await tab.page.evaluate(() => String(getSelection()))).toBe('red kite');
  expect((await tab.call('select_text', { text: 'red' })).text).toContain('occurs 2 times');
  await tab.run('select_text', { text: 'red', nth: 2 });
  expect(await tab.run('get_selection')).toMatchObject({ before: 'A red kite and a ' });

  await tab.run('select_text', { text: 'jay' });
  expect((await tab.call('replace_selection', { text: 'kingfisher' })).text).toContain('holds 12');
  expect((await tab.call('replace_selection', { text: 'a\nb' })).text).toContain('one line');
  const { callId } = await tab.call('replace_selection', { text: 'tit' });
  expect(await valueIn(tab.page, 'input')).toBe('blue tit');
  await rig.background.undo(callId);
  expect(await valueIn(tab.page, 'input')).toBe('blue jay');

  await tab.run('select_text', { text: 'green' });
  expect(await tab.run('get_selection')).toMatchObject({ text: 'green', after: ' finch' });
});

test('select_text finds ordinary text in a frame of another site, once that is on', async () => {
  const inner = await rig.serve({ '/': '<p>A grey heron stands.</p>' });
  const tab = await rig.open(`<p>Outside</p><iframe src="${inner.url()}"></iframe>`);
  expect((await tab.call('select_text', { text: 'heron' })).status.code).toBe('NOT_FOUND');
  await rig.background.switchSite(inner.origin, true);
  await tab.run('select_text', { text: 'heron' });
  expect(await tab.run('get_selection')).toMatchObject({ before: 'A grey ', text: 'heron' });
});

test('an edit that the page takes back is reported as refused', async () => {
  const tab = await rig.open(
    '<textarea oninput="this.value = this.defaultValue">Keep me</textarea>',
  );
  await selectInField(tab.page, 0, 4);
  expect((await tab.call('replace_selection', { text: 'Drop' })).status.message).toContain(
    'rejected',
  );
});
