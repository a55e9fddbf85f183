import { built } from '../../scripts/outputs';
import { findBrowser } from '../../src/cli/find-browser';

export default async function setup(project) {
  const { browser } = project.getProvidedContext();
  await findBrowser(browser);
  built(browser);
}
