import { relative } from 'node:path';
import { built, outputNames, root } from './outputs';

// On stderr, since `npm pack` runs this and scripts read its stdout.
for (const name of outputNames) console.error(`Built ${relative(root, built(name))}`);
