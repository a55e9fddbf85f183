/** What a server said of itself in a connection test. */
export type ServerReport = {
  milliseconds: number;
  /** The backend's own tools, which the person can allow by name. */
  tools: { name: string; description: string }[];
};

/** What the extension's own pages can ask of the A11 backend. */
export type A11Commands = {
  /** Connects afresh and lists the server's actions. Rejects with the cause if that fails. */
  testA11(url: string): Promise<ServerReport>;
};
