import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const browsers = ['chromium', 'firefox'] as const;

function inBrowser(name: string, browser: string, folder: string, minutes: number) {
  return {
    test: {
      name,
      include: [`test/${folder}/**/*.test.ts`],
      provide: { browser },
      globalSetup: [
        'test/harness/build-first.ts',
        ...(folder === 'e2e' ? ['test/harness/build-apps.ts'] : []),
      ],
      testTimeout: minutes * 60_000,
      hookTimeout: 20 * 60_000,
      expect: { poll: { timeout: 20_000, interval: 25 } },
    },
  };
}

export default defineConfig({
  test: {
    // A browser can keep a core busy, but much of a test is waiting.
    maxWorkers: Math.max(2, availableParallelism() >> 1),
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000 } },
      ...browsers.map((browser) => inBrowser(browser, browser, 'e2e', 1.5)),
      ...browsers.map((browser) => inBrowser(`live-${browser}`, browser, 'live', 10)),
    ],
  },
});
