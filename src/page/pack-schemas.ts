/**
 * Stands in for zod in every script that is injected into a page. The broker has validated the
 * arguments by then, so a schema need only be declarable, and pages are spared zod's weight.
 */
export const z: unknown = new Proxy(() => {}, {
  apply: () => z,
  get(_, member) {
    if (/^(safeP|p)arse/.test(String(member))) throw new Error('Schemas cannot parse in a page.');
    return z;
  },
});
