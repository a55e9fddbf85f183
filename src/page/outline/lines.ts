/** Gathers the outline's text, collapsing white space as a browser does. */
export class Lines {
  readonly done: string[] = [];
  /** For each line, the element in which it began. */
  readonly owners: Element[] = [];
  /** Counts what has been written, so that a caller can tell whether an element wrote anything. */
  writes = 0;
  /** A line that is written only if something follows it, such as "navigation:". */
  title = '';
  /** The same for the start of a line, such as "- " or "## ". */
  prefix = '';
  private doneSize = 0;
  private line = '';
  private gap = '';

  get size(): number {
    return this.doneSize + this.line.length;
  }

  get isAtLineStart(): boolean {
    return this.line === '';
  }

  write(text: string, owner: Element): void {
    if (this.line === '') {
      if (this.title) {
        this.owners.push(owner);
        this.push(this.title);
      }
      this.owners.push(owner);
      this.line = this.prefix + text;
      this.title = this.prefix = '';
    } else this.line += this.gap + text;
    this.gap = '';
    this.writes++;
  }

  space(): void {
    this.gap ||= ' ';
  }

  /** Parts a row's cells. Empty cells keep their place. */
  nextCell(owner: Element): void {
    this.space();
    this.write('|', owner);
    this.space();
  }

  break(): void {
    if (this.line !== '') this.push(this.line);
    this.line = this.gap = '';
  }

  private push(line: string): void {
    this.done.push(line);
    this.doneSize += line.length + 1;
  }
}
