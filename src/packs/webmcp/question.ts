/** The registry asks with this event whether the page may have tools. Cancelling it says yes. */
export const MAY_HAVE_TOOLS = 'siterig-may-have-tools';
