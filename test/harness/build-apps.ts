import { buildApp, installApp } from './apps';

/** On a new machine this takes minutes, which no test's own time limit allows for. */
export default function setup() {
  for (const app of ['widgets', 'editors', 'canvases']) buildApp(app);
  installApp('peer-pages');
}
