/** A page's text must not move the cursor or retitle the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => {
    return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** The result, on stdout. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** One line of the log, on stderr. */
export function log(text: string): void {
  process.stderr.write(`${printable(text.trim().replaceAll('\n', ' '))}\n`);
}
