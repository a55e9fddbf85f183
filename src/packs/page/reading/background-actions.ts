import { find } from './find';
import { readArticle } from './read-article';
import { readPage } from './read-page';
import { screenshot } from './screenshot';

export const readingBackgroundActions = [readPage, find, readArticle, screenshot];
