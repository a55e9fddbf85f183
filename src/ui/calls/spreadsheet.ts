import Papa from 'papaparse';

/** Starts as a formula does, even after white space, and is not just a signed number. */
const FORMULA =
  /^(?![+-]?\d[\d,]*(?:\.\d+)?(?:e[+-]?\d+)?%?$|[+-]\.\d+$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/i;

export function toCsv(rows: string[][]): string {
  // Where the list separator is a semicolon, one inside an unquoted cell would start a new cell.
  return Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: (cell) => /[;\t]/.test(cell) });
}

/** What a spreadsheet splits into cells when it is pasted. */
export function toTabSeparated(rows: string[][]): string {
  // Not every spreadsheet honours quotes in a paste, so no cell may hold a separator.
  const flat = rows.map((row) => row.map((cell) => cell.replace(/[\t\r\n]+/g, ' ')));
  return Papa.unparse(flat, { delimiter: '\t', escapeFormulae: FORMULA });
}
