import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { BLUE, clickIn, GREEN, openBoards, RED, refsIn } from '../../fixtures/boards';
import { useRig } from '../../harness';

const rig = useRig();

const YELLOW = '#f1ac4b';
const near = (value) => expect.closeTo(value, 1);

const libraries = [
  { library: 'excalidraw', name: 'Excalidraw', history: true, locks: true },
  { library: 'tldraw', name: 'tldraw', history: true, locks: true },
  { library: 'fabric', name: 'Fabric', locks: true },
  { library: 'konva', name: 'Konva' },
  { library: 'svg', name: 'SVG' },
  { library: 'three', name: 'three.js', solid: true },
];

/** How far a point is from a box. */
function distance({ x, y }, box) {
  const outside = (at, from, length) => Math.max(from - at, at - from - length, 0);
  return Math.hypot(outside(x, box.x, box.width), outside(y, box.y, box.height));
}

/** Libraries keep positions as floats, and one that is put back may differ in its last digits. */
function settled(state) {
  const round = (_, value) =>
    typeof value === 'number' ? Math.round(value * 100) / 100 + 0 : value;
  return JSON.parse(JSON.stringify(state, round));
}

describe.each(libraries)('$name', ({ library, name, history, locks, solid }) => {
  const kind = solid ? 'box' : 'rectangle';

  describe('on one board', () => {
    // Loading a library is the slow part, so the tests share a page and each undoes its own edits.
    let tab, board, red, blue, green, original;
    beforeAll(async () => {
      tab = await openBoards(rig, library);
      board = tab.board;
      [red, blue, green] = await tab.idsOf(RED, BLUE, GREEN);
      original = settled(await board.saved());
    });

    async function undo(...results) {
      for (const { callId } of results) await rig.background.undo(callId);
      expect(settled(await board.saved())).toEqual(original);
    }

    test('reading gives the level, and each object in scene units', async () => {
      const text = await tab.run('read_canvas');
      expect(text).toContain(`${name}, level: objects`);
      expect(text).toContain(
        `${red} ${kind} ${solid ? '240,120,0 100x60x10' : '240,120 100x60'} ${RED}`,
      );
      if (!solid) expect(text).toMatch(/ text "Hello" 520,1\d\d/);
    });

    test('one call changes, moves and removes, the app hears of it, and Undo restores all', async () => {
      const changes = await board.changes();
      const result = await tab.apply(
        { op: 'change', ids: [red], color: YELLOW, width: 150, height: 90 },
        { op: 'move', ids: [green], dx: 15, y: 250 },
        { op: 'remove', ids: [blue] },
      );
      expect(await board.shape(YELLOW)).toMatchObject({
        ...{ x: near(240), y: near(120), width: near(150), height: near(90) },
      });
      expect(await board.shape(GREEN)).toMatchObject({ x: near(315), y: near(250) });
      expect(await board.shape(BLUE)).toBeUndefined();
      expect(result.value).toContain(`Removed ${blue}`);
      await expect.poll(board.changes).toBeGreaterThan(changes);
      await undo(result);
    });

    test('objects are placed beside another, aligned and distributed', async () => {
      const added = await tab.apply({
        op: 'add',
        kind,
        color: YELLOW,
        width: 50,
        height: 30,
        beside: red,
        gap: 10,
      });
      expect(await board.shape(YELLOW)).toMatchObject(
        solid ? { x: near(325), y: near(120) } : { x: near(350), y: near(135) },
      );
      const placed = await tab.apply({
        op: 'place',
        ids: [green],
        beside: red,
        side: 'below',
        gap: 20,
      });
      expect((await board.shape(GREEN)).y).toEqual(near(solid ? 30 : 200));
      const arranged = await tab.apply(
        { op: 'align', ids: [red, blue, green], edge: 'top' },
        { op: 'move', ids: [green], x: 350 },
        { op: 'distribute', ids: [red, blue, green] },
      );
      expect((await board.shape(BLUE)).y).toEqual(near(120));
      expect(await board.shape(GREEN)).toMatchObject(
        solid ? { x: near(375), y: near(110) } : { x: near(390), y: near(120) },
      );
      await undo(arranged, placed, added);
    });

    test.skipIf(solid)('labels keep emoji, right-to-left text and markup as text', async () => {
      const text = '👩‍🚀 مرحبا <b>&amp;</b>';
      const added = await tab.apply({ op: 'add', id: 'note', kind: 'ellipse', text });
      expect(await board.shape(text)).toBeDefined();
      const changed = await tab.apply({ op: 'change', ids: ['note'], text: 'שלום 🎉' });
      expect(await board.shape('שלום 🎉')).toBeDefined();
      expect(await tab.run('read_canvas')).toContain('note ellipse "שלום 🎉"');
      await undo(changed, added);
    });

    test.skipIf(solid)('an arrow joins two shapes and follows when one is moved', async () => {
      const joined = await tab.apply({ op: 'connect', ids: [red, blue], text: 'yes' });
      const moved = await tab.apply({ op: 'move', ids: [blue], x: 480, y: 380 });
      const [[start, end]] = await board.arrows();
      expect(distance(start, await board.shape(RED))).toBeLessThan(20);
      expect(distance(end, await board.shape(BLUE))).toBeLessThan(20);
      expect(await tab.run('read_canvas')).toContain(`arrow "yes" ${red}->${blue}`);
      await undo(moved, joined);
    });

    test('a bad edit refuses the whole call and names the cause', async () => {
      const causes = {
        'no object nope': { op: 'remove', ids: ['nope'] },
        'not a CSS colour': { op: 'change', ids: [blue], color: 'blurple' },
        'and not color': { op: 'move', ids: [blue], dx: 1, color: 'red' },
        'kind must be': { op: 'add', kind: 'teapot' },
        'more than 0': { op: 'change', ids: [blue], width: 0 },
        dx: { op: 'move', ids: [blue], dx: 'a bit left' },
      };
      for (const [cause, bad] of Object.entries(causes)) {
        const { status } = await tab.edit({ op: 'remove', ids: [red] }, bad);
        expect(status.message).toContain(cause);
      }
      await undo();
    });

    test('random edits followed by Undo restore the scene', async () => {
      const amount = fc.integer({ min: -80, max: 80 });
      const some = (least) => fc.shuffledSubarray([red, blue, green], { minLength: least });
      const size = fc.integer({ min: 20, max: 200 });
      const text = fc.constantFrom('a', 'two words', 'two\nlines', '🎉 שלום');
      const op = (name, fields) => fc.record({ op: fc.constant(name), ...fields });
      const edits = fc.oneof(
        op('add', {
          kind: fc.constantFrom(kind, solid ? 'sphere' : 'diamond'),
          ...(!solid && { text }),
        }),
        op('change', { ids: some(1), color: fc.constantFrom('teal', 'pink'), width: size }),
        op('move', { ids: some(1), dx: amount, y: amount }),
        op('remove', { ids: some(1).map((ids) => ids.slice(0, 1)) }),
        op('align', { ids: some(2), edge: fc.constantFrom('left', 'middle', 'bottom') }),
        op('distribute', { ids: some(3) }),
        ...(solid
          ? []
          : [op('connect', { ids: some(2), text }), op('change', { ids: some(1), text })]),
      );
      const calls = fc.array(fc.array(edits, { minLength: 1, maxLength: 4 }), {
        minLength: 2,
        maxLength: 3,
      });
      let applied = 0;
      await fc.assert(
        fc.asyncProperty(calls, async (sequence) => {
          const done = [];
          for (const call of sequence) {
            const result = await tab.edit(...call);
            if (result.status) expect(result.status.message).toMatch(/no object|cannot be set/);
            else if (!result.value.startsWith('Nothing changed')) done.unshift(result);
          }
          applied += done.length;
          await undo(...done);
        }),
        { seed: 6, numRuns: Number(process.env.RANDOM_RUNS ?? 8), endOnFailure: true },
      );
      expect(applied).toBeGreaterThan(4);
    });

    test.runIf(history)('one Ctrl+Z takes a whole call back', async () => {
      await tab.page.mouse.click(700, 300);
      await tab.apply(
        { op: 'add', id: 'step', kind, text: 'Step', beside: blue, side: 'above' },
        { op: 'connect', ids: [red, 'step'] },
      );
      await tab.page.keyboard.down('Control');
      await tab.page.keyboard.press('z');
      await tab.page.keyboard.up('Control');
      await expect.poll(async () => (await board.shapes()).length).toBe(4);
      expect(await board.arrows()).toEqual([]);
    });

    test('Undo leaves what the person has done, and refuses if they changed the same thing', async () => {
      const added = await tab.apply({ op: 'add', kind, color: YELLOW });
      const painted = await tab.apply({ op: 'change', ids: [green], color: '#ae3ec9' });
      const moved = await tab.apply({ op: 'move', ids: [red], dx: 10 });
      for (const color of [BLUE, '#ae3ec9', RED]) await board.move(color, 25);

      await rig.background.undo(added.callId);
      await rig.background.undo(painted.callId);
      await expect(rig.background.undo(moved.callId)).rejects.toThrow('changed since');
      expect(await board.shape(YELLOW)).toBeUndefined();
      expect((await board.shape(BLUE)).x).toEqual(near(545));
      expect((await board.shape(GREEN)).x).toEqual(near(325));
      expect((await board.shape(RED)).x).toEqual(near(275));
    });

    test.skipIf(solid)("the person's selection is read, and survives an edit of it", async () => {
      await board.select(RED, GREEN);
      const selection = `2 selected: ${red} ${green}`;
      await expect.poll(() => tab.run('read_canvas')).toContain(selection);
      const { x } = await board.shape(RED);
      const moved = await tab.apply({ op: 'move', ids: [red], x: 200 });
      expect((await board.shape(RED)).x).toEqual(near(200));
      await rig.background.undo(moved.callId);
      expect((await board.shape(RED)).x).toEqual(near(x));
      expect(await tab.run('read_canvas')).toContain(selection);
    });

    test('a shape is clicked where read_canvas says, however the view is zoomed', async () => {
      if (!solid) await board.zoom();
      await tab.run('click', clickIn(await tab.run('read_canvas', { query: BLUE })));
      if (history) await expect.poll(() => tab.run('read_canvas')).toContain(`1 selected: ${blue}`);
      else await expect.poll(board.selected).toEqual([BLUE]);
    });

    test.runIf(!solid && library !== 'svg')(
      'an arrow follows when the person drags its shape',
      async () => {
        await tab.apply({ op: 'connect', ids: [red, blue] });
        const { x, y } = clickIn(await tab.run('read_canvas', { query: BLUE }));
        const before = await board.shape(BLUE);
        await tab.page.mouse.move(x + 10, y + 5);
        await tab.page.mouse.down();
        // A library may take only one move in each frame, and start the drag from the first it takes.
        let moves = 0;
        const dragOn = () =>
          tab.page.mouse.move(x + 20, y + 15 * ++moves).then(() => board.shape(BLUE));
        await expect.poll(async () => (await dragOn()).y).toBeGreaterThan(before.y + 100);
        await tab.page.mouse.up();
        const gap = async () => distance((await board.arrows())[0][1], await board.shape(BLUE));
        await expect.poll(gap).toBeLessThan(20);
      },
    );

    test.runIf(locks)('a locked object is refused', async () => {
      await board.lock(RED);
      expect((await tab.edit({ op: 'remove', ids: [red] })).status.message).toContain('locked');
    });

    test.runIf(history)('a read-only board is refused', async () => {
      await board.freeze();
      await expect.poll(() => tab.run('read_canvas')).toContain('read-only');
      expect((await tab.edit({ op: 'remove', ids: [green] })).status.message).toContain(
        'read-only',
      );
    });
  });

  test('of two boards in a frame, on a site turned on after load, only the one named changes', async () => {
    const tab = await openBoards(rig, library, { boards: 2, framed: true, on: 'after' });
    await expect.poll(async () => (await tab.call('read_canvas')).text).toMatch(/2 canvases|level/);
    await tab.page
      .frames()
      .at(-1)
      .evaluate(() => document.activeElement.blur());
    const [, ref] = refsIn((await tab.call('read_canvas')).status.message);
    const [, id] = new RegExp(`(\\w+) ${kind} .*${RED}`).exec(
      await tab.run('read_canvas', { ref }),
    );
    const edits = [
      { op: 'move', ids: [id], dx: 30 },
      { op: 'add', kind, color: YELLOW },
    ];
    await tab.run('edit_canvas', { ref, edits });
    expect((await tab.second.shape(RED)).x).toEqual(near(270));
    expect(await tab.second.shape(YELLOW)).toBeDefined();
    expect((await tab.board.shape(RED)).x).toEqual(near(240));
    expect(await tab.board.shape(YELLOW)).toBeUndefined();
  });
});
