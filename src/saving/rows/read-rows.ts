import Papa from 'papaparse';
import type { Json, JsonObject } from '../../action/json';
import type { Argument, FileAction } from '../../pack-files/format';
import { schemaOf } from '../../pack-files/input';
import { readCell } from './cells';

const MOST_ROWS = 5000;
const MOST_CHARACTERS = 5_000_000;
const FAULTS_SHOWN = 5;
/** How far down the header may be, below a title or notes. */
const HEADER_WITHIN = 20;
/** A tab comes first: it wins where there is one column, whose commas are then text. */
const DELIMITERS = ['\t', ',', ';', '|'];

type Arguments = FileAction['args'];

export type Table = {
  rows: { number: number; args: JsonObject }[];
  /** The columns that are no argument's. */
  unused: string[];
};

function keyOf(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .replace(/^[ "]+|[ "*:?]+$/g, '');
}

/** A column is headed by an argument's name, or by a description that no other argument shares. */
function columnsOf(header: string[], args: Arguments): (string | undefined)[] {
  const names = Object.keys(args);
  return header.map(keyOf).map((key) => {
    const described = names.filter((name) => keyOf(args[name]?.description ?? '') === key);
    const only = key && described.length === 1 ? described[0] : undefined;
    return names.find((name) => keyOf(name) === key) ?? only;
  });
}

function findHeader(text: string, args: Arguments): { delimiter: string; index: number } {
  const needed = Object.keys(args).filter(
    (name) => !args[name]?.secret && args[name]?.default === undefined,
  );
  const [best] = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: HEADER_WITHIN }).data.map((cells, index) => {
      const names = new Set(columnsOf(cells, args).filter(Boolean));
      return { delimiter, index, names };
    }),
  ).toSorted((one, other) => other.names.size - one.names.size || one.index - other.index);
  const missing = needed.filter((name) => !best?.names.has(name));
  if (best?.names.size && missing.length === 0) return best;
  const wanted = missing.length > 0 ? missing : Object.keys(args);
  throw new Error(`The first row must name the columns, and none is called ${wanted.join(', ')}.`);
}

function valueIn(cell: string, argument: Argument): Json | undefined {
  if (!cell && argument.default !== undefined) return undefined;
  const value = readCell(cell, argument);
  const { error } = schemaOf(argument).safeParse(value);
  if (error) throw new Error(`does not fit: ${error.issues[0]?.message}`);
  return value;
}

/** Reads CSV, or cells pasted from a spreadsheet. Throws unless every row can run. */
export function readRows(source: string, args: Arguments): Table {
  if (source.length > MOST_CHARACTERS) throw new Error('The rows may be 5 MB in all.');
  if (source.includes('\uFFFD') || source.includes('\0'))
    throw new Error('This is not UTF-8 text. Save it as "CSV UTF-8", or paste the cells.');
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { delimiter, index } = findHeader(text, args);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const [broken] = errors;
  if (broken) throw new Error(`Row ${(broken.row ?? 0) + 1} has a quote that is not closed.`);

  const [header = [], ...body] = data.slice(index).map((cells) => cells.map((cell) => cell.trim()));
  const columns = columnsOf(header, args);
  for (const [place, name] of columns.entries()) {
    if (name && columns.indexOf(name) < place) throw new Error(`Two columns are called ${name}.`);
    if (name && args[name]?.secret)
      throw new Error(`${name} is a secret, and rows are stored. Take its column out.`);
  }
  const filled = body
    .map((cells, place) => ({ cells, number: index + place + 2 }))
    .filter(({ cells }) => cells.some(Boolean) && `${cells}` !== `${header}`);
  if (filled.length === 0) throw new Error('There is no row below the header.');
  if (filled.length > MOST_ROWS) throw new Error(`One run may have ${MOST_ROWS} rows.`);

  const faults: string[] = [];
  const last = filled.at(-1);
  if (/^(grand |sub)?(totals?|sum):?$/i.test(last?.cells.find(Boolean) ?? ''))
    faults.push(`Row ${last?.number} looks like a total. Take it out, or move it up if it is not.`);
  const rows = filled.map(({ cells, number }) => {
    const values: Record<string, Json | undefined> = {};
    if (cells.slice(header.length).some(Boolean) || columns.slice(cells.length).some(Boolean)) {
      faults.push(`Row ${number} has ${cells.length} cells, and the header has ${header.length}.`);
      return { number, args: values };
    }
    for (const [place, name] of columns.entries()) {
      const cell = cells[place] ?? '';
      try {
        const value = name && args[name] && valueIn(cell, args[name]);
        if (name && value !== undefined) values[name] = value;
      } catch (error) {
        faults.push(`Row ${number}, ${name}: "${cell.slice(0, 60)}" ${(error as Error).message}.`);
      }
    }
    return { number, args: values };
  });
  if (faults.length === 0)
    return { rows, unused: header.filter((heading, place) => heading && !columns[place]) };
  const more = faults.length > FAULTS_SHOWN ? [`And ${faults.length - FAULTS_SHOWN} more.`] : [];
  throw new Error([...faults.slice(0, FAULTS_SHOWN), ...more].join('\n'));
}
