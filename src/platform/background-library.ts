import browser from 'webextension-polyfill';

const scope = globalThis as { document?: Document; siterigLibraries?: Record<string, unknown> };

/** Firefox's background is a page, and can load a script late. Chromium's worker cannot. */
export const backgroundLoadsLibraries: boolean = scope.document !== undefined;

/** The exports of a `*.library.ts`, loaded into the background on first use. */
export async function backgroundLibrary<Exports>(name: string): Promise<Exports> {
  if (!scope.siterigLibraries?.[name]) {
    const script = document.createElement('script');
    script.src = browser.runtime.getURL(`/library/${name}.js`);
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error(`The ${name} library did not load.`));
      document.head.append(script);
    });
  }
  return scope.siterigLibraries?.[name] as Exports;
}
