/** The providers by A11's names for them. `vllm` is any server with OpenAI's chat API. */
export const a11Providers = ['ollama', 'claude', 'gemini', 'openai', 'vllm'] as const;

export type A11Provider = (typeof a11Providers)[number];

export type A11Choices = {
  /** Turns run on the backend, in place of the extension's own loop. */
  on: boolean;
  /** Empty until the person enters one. */
  url: string;
  provider: A11Provider;
  model: string;
  /** Where the backend finds the provider. Empty for the provider's usual place. */
  baseUrl: string;
  /** The backend's own tools that the model may use. A new `url` empties it. */
  allowedTools: string[];
  /** The person has accepted that `url` is unencrypted. A new `url` takes that back. */
  exposureAccepted: boolean;
};

export type BackendTool = { name: string; description: string };

/** What the extension's own pages can ask about the A11 backend. Changes come under `a11`. */
export type A11Commands = {
  /** No command gives a key back. */
  a11Settings(): Promise<A11Choices & { hasKey: boolean }>;
  /** A key belongs to the URL, provider and base URL that it was entered for. Empty deletes it. */
  updateA11(update: Partial<A11Choices> & { key?: string }): Promise<void>;
  /** Connects afresh and lists the backend's own tools. Rejects with the cause if it cannot. */
  testA11(): Promise<BackendTool[]>;
};
