import { z } from 'zod';
import type { BackgroundContext } from '../../../action/background-context';
import { defineAction } from '../../../action/define';
import type { articlePart } from './article-part';

export const readArticle = defineAction({
  name: 'read_article',
  description: "The page's main text as Markdown, or a PDF's text.",
  effect: 'read',
  input: z.object({}),
  async run(_, { tabs }: BackgroundContext): Promise<string> {
    return (await tabs.frame()).run<typeof articlePart>('page', 'article', {});
  },
});
