/** Past a limit the answer is a refusal that names it. docs/actions.md lists them for users. */
export const limits = {
  /** About 4,000 tokens. A longer result is continued by cursor. */
  resultCharacters: 16_000,
  servedResultBytes: 128 * 1024,
  servedActions: 256,
  argumentBytes: 1_000_000,
  argumentDepth: 32,
  callMilliseconds: 30_000,
  /** Steps that one call of a pack file's action may run, loops included. */
  stepsPerCall: 2000,
  responseBytes: 5_000_000,
  uploadBytes: 50_000_000,
  /** New refs that one call may hand out in one document. */
  refsPerCall: 10_000,
} as const;
