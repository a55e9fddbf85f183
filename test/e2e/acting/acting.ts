/** Adds shorthands to a tab of the rig: targets by words, and the page's own state. */
export function acting(tab) {
  const ref = async (query) => {
    const found = await tab.run('find', { query });
    const match = /^\[(e\d+)\]/.exec(found);
    if (!match) throw new Error(`Nothing found for "${query}": ${found}`);
    return match[1];
  };
  return {
    ...tab,
    ref,
    /** Runs an action on what the words find, and gives its value. */
    on: async (name, query, args = {}) => tab.run(name, { ref: await ref(query), ...args }),
    /** The same, but gives the message of the refusal that it expects. */
    async refused(name, query, args = {}) {
      const { status, text } = await tab.call(name, { ref: await ref(query), ...args });
      if (!status) throw new Error(`${name} was not refused: ${text}`);
      return status.message;
    },
    state: (expression) => tab.page.evaluate(expression),
  };
}

export function opener(rig) {
  return async (page, options?) => acting(await rig.open(page, options));
}
