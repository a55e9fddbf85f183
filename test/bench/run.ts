import { readdirSync } from 'node:fs';

/**
 * `npm run bench` runs every suite; `npm run bench -- NAME [ARGUMENTS]` runs one. A suite is a file
 * in suites/ whose default export takes the arguments, measures, and prints its tables.
 */
const suites = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -3));
const [chosen, ...args] = process.argv.slice(2);
if (chosen && !suites.includes(chosen)) {
  console.error(`There is no suite called ${chosen}. Suites: ${suites.join(', ')}.`);
  process.exit(2);
}

for (const name of chosen ? [chosen] : suites) {
  await (await import(`./suites/${name}.ts`)).default(args);
}
