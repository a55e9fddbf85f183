import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));
const playground = join(root, 'src/playground');
const pages = readdirSync(playground).filter((name) => name.endsWith('.html'));

export default defineConfig({
  root: playground,
  base: './',
  logLevel: 'error',
  build: {
    outDir: join(root, '.output/playground'),
    emptyOutDir: true,
    rolldownOptions: { input: pages.map((page) => join(playground, page)) },
  },
});
