import { built } from '../../scripts/outputs';
import { findBrowser } from '../../src/cli/find-browser';

export default async function setup(project) {
  const { browser } = project.getProvidedContext();
  await findBrowser(browser);
  // Here, so that parallel workers never build at once.
  for (const output of [browser, 'playground', 'page', 'command']) built(output);
}
