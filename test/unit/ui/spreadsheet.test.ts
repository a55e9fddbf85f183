import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toCsv, toTabSeparated } from '../../../src/ui/calls/spreadsheet';

const read = (text, delimiter) => Papa.parse<string[]>(text, { delimiter, newline: '\r\n' }).data;

test.each(['-5', '+5', '-1,200.50', '-.5', '-2e-3', '-12%'])('%s stays a number', (cell) => {
  expect(read(toCsv([[cell]]), ',')).toEqual([[cell]]);
  expect(toTabSeparated([[cell]])).toBe(cell);
});

test.each(['=1+1', '+A1', '-5+A1', '@SUM(A1)', ' =A1', '-5\n=A1', '\t=A1', '＝A1'])(
  '%j cannot start a formula',
  (cell) => {
    expect(read(toCsv([[cell]]), ',')).toEqual([[`'${cell}`]]);
    expect(read(toTabSeparated([[cell]]), '\t')[0][0]).toMatch(/^'/);
  },
);

test('a cell with a semicolon is quoted, for spreadsheets that split there', () => {
  expect(toCsv([['a;=A1']])).toBe('"a;=A1"');
});

test('any table keeps its shape and its text, and holds no formula', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@ \t\n\r",;5A') });
  const table = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  const property = fc.property(table, (rows) => {
    const saved = read(toCsv(rows), ',');
    const pasted = toTabSeparated(rows).split('\r\n');
    expect(saved.map((row) => row.map((text) => text.replace(/^'/, '')))).toEqual(rows);
    expect(pasted.map((line) => line.split('\t').length)).toEqual(rows.map(() => 2));
    for (const text of saved.flat()) expect(text).not.toMatch(/^\s*(?:[=@]|[+-].*A)/s);
  });
  fc.assert(property, { seed: 1 });
});
