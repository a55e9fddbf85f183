import { execFileSync } from 'node:child_process';
import { build } from 'vite';

/** Builds `siterig/page`, with its types. A site brings its own zod. */
const entry = 'src/page/site-kit.ts';
const outDir = '.output/page';

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'error',
  build: {
    outDir,
    minify: false,
    lib: { entry, formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: ['zod'] },
  },
});
const flags =
  '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --target esnext --module preserve';
execFileSync(process.execPath, [
  'node_modules/typescript/bin/tsc',
  entry,
  '--rootDir',
  'src',
  '--outDir',
  outDir,
  ...flags.split(' '),
]);
