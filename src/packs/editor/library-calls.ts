import type { output } from 'zod';
import type { FrameContext } from '../../action/context';
import type { readParts, writeParts } from './adapters/parts';

type Reads = typeof readParts;
type Writes = typeof writeParts;

type Values<Part extends Reads[keyof Reads] | Writes[keyof Writes]> = Omit<
  output<Part['input']>,
  'ref'
>;

/**
 * The way to an editor's adapter in the page's world. The page sees all that is sent there, so a
 * call's own text goes only to `write`, once the person has approved it.
 */
export class LibraryCalls {
  constructor(
    private readonly host: HTMLElement,
    private readonly context: FrameContext,
  ) {}

  read<Name extends keyof Reads>(
    name: Name,
    values: Values<Reads[Name]>,
  ): Promise<Awaited<ReturnType<Reads[Name]['run']>>> {
    return this.context.pageWorld.run('editor', name, this.aimed(values)) as Promise<never>;
  }

  async write<Name extends keyof Writes>(name: Name, values: Values<Writes[Name]>): Promise<void> {
    const plan = await this.context.pageWorld.prepare('editor', name, this.aimed(values));
    await plan.commit(this.context);
  }

  private aimed(values: object): object {
    return { ...values, ref: this.context.refOf(this.host) };
  }
}
