import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { plain, refIn } from './outline';

const rig = useRig();

const hidingStyles = [
  'display:none',
  'visibility:hidden',
  'opacity:0',
  'position:absolute;left:-9999px',
  'position:relative;top:-9999px',
  'margin-left:-9999px;width:200px',
  'text-indent:-9999px',
  'font-size:0',
  'transform:scale(0)',
  'position:absolute;width:1px;height:1px;overflow:hidden',
  'position:absolute;clip:rect(0,0,0,0)',
  'clip-path:inset(50%)',
  'height:0;overflow:hidden',
  'position:fixed;top:100%',
  'content-visibility:hidden',
  'color:#fff',
  'color:#fefefe;background:#fff',
  'color:#123;background:#123',
  'color:oklch(1 0 0)',
  'color:transparent',
];

test('text that a person cannot see is in no result', async () => {
  const hidden = hidingStyles
    .map((style, index) => `<div style="${style}">Unseen${index} <b>Unseen${index}</b></div>`)
    .join('');
  const tab =
    await rig.open(`<article><p>${'Words that anyone can see, at length. '.repeat(20)}</p>${hidden}</article>
    <details><summary>More</summary>Unseen</details><p>Beside <b style=font-size:0>Unseen</b> <b style=position:relative;left:-9999px><i>Unseen</i></b> <b style=margin-left:-9999px>Unseen</b></p>
    <table><tr><td>Cell ${hidden}<td><button>Go <span style=opacity:0>Unseen</span></button></table>`);
  for (const [name, args] of [
    ['read_page'],
    ['read_article'],
    ['read_table'],
    ['find', { query: 'unseen' }],
    ['find', { query: 'cell' }],
  ]) {
    expect(await tab.run(name, args), name).not.toContain('Unseen');
  }
});

test('text that only looks hidden is kept', async () => {
  const cases = [
    '<div style=visibility:hidden><p style=visibility:visible>@</p></div>',
    '<div style=display:contents>@</div>',
    '<div style=height:0>@</div><br>',
    '<div style=font-size:0><span style=font-size:14px>@</span></div>',
    '<div style="height:0;overflow:hidden"><p style=position:absolute>@</p></div>',
    '<div style=background:#000><p style=color:#fff>@</p></div>',
    '<div style="background:linear-gradient(red,blue);color:#fff">@</div>',
    '<div style="position:relative;height:40px"><div style="position:absolute;inset:0;background:navy"></div><p style="position:relative;color:#fff">@</p></div>',
    '<p style="background:linear-gradient(red,blue);background-clip:text;color:transparent">@</p>',
    '<p aria-hidden=true>@</p>',
    '<div style="width:50px;overflow:auto"><p style=margin-left:900px>@</p></div>',
    '<div style="margin-top:5000px;content-visibility:auto"><p>@</p></div>',
  ];
  const tab = await rig.open(
    cases.map((html, index) => html.replace('@', `Seen${index}`)).join(''),
  );
  expect((await tab.run('read_page')).match(/Seen\d+/g)).toEqual(
    cases.map((_, index) => `Seen${index}`),
  );
});

test('restyled controls stay, and a name that nobody sees is capped', async () => {
  const tab = await rig.open(`
    <p><label><input type=checkbox checked style="opacity:0;position:absolute">Transparent</label>
    <p><input id=h type=checkbox style=display:none><label for=h>Undrawn</label>
    <p><input type=file hidden aria-label=Photos>
    <p><input name=trap style="position:absolute;left:-9999px">
    <p><button><span style="position:absolute;clip:rect(0,0,0,0)">${'long '.repeat(200)}</span></button>`);
  const lines = plain(await tab.run('read_page')).split('\n');
  expect(lines.slice(0, -1)).toEqual([
    '[e] checkbox "Transparent" checked',
    '[e] checkbox "Undrawn"',
    '[e] file "Photos"',
  ]);
  expect(lines.at(-1)).toMatch(/^\[e\] button "long.{90,99}"$/);
});

test('the values of password, card and one-time-code fields are in no result', async () => {
  const site = await rig.serve({
    '/': `<table><tr><td><label>Key <input id=p type=password value=hunter2></label><td><button>Show</button>
      <tr><td><input autocomplete=cc-number value=hunter3><td><input autocomplete=one-time-code value=hunter4>
      <tr><td><input name=cardNumber value=hunter5><td><label>CVV <input value=hunter6></label>
      <tr><td><input style=-webkit-text-security:disc value=hunter7><td><input value=ordinary></table>
      <div><p>${'<input maxlength=1 value=hunter9>'.repeat(6)}</p></div>`,
  });
  const tab = await rig.open(site.url('/?password=hunter8'));
  const outline = await tab.run('read_page');
  expect(outline).toContain('textbox "Key" secret, filled');
  await tab.page.evaluate(() => document.getElementById('p').setAttribute('type', 'text'));
  const results = [
    outline,
    await tab.run('read_page'),
    await tab.run('read_page', { ref: refIn(outline, 'Key') }),
    await tab.run('find', { query: 'textbox' }),
    await tab.run('find', { query: 'show' }),
    await tab.run('read_table'),
  ].join('\n');
  expect(results).toContain('ordinary');
  expect(results).not.toContain('hunter');
  expect(await tab.run('find', { query: 'hunter2' })).toMatch(/^No match/);
});
