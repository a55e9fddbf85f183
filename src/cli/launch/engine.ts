import type { ChildProcess } from 'node:child_process';

/** What differs between browsers when one is launched. */
export type Engine = {
  /** Readies an empty profile folder and gives the browser's arguments. */
  prepare(profile: string, headless: boolean, extension: string): string[];
  /** Loads an unpacked extension, and leaves nothing attached to any page or to the background. */
  install(extension: string, browser: ChildProcess, profile: string): Promise<void>;
};
