import browser from 'webextension-polyfill';

const RULE_ID = 1;

let installed: Promise<void> | undefined;

/**
 * Ollama refuses a POST from an origin that `OLLAMA_ORIGINS` does not list. The rule takes the header
 * off this extension's own requests alone, so Ollama stays closed to web pages.
 */
export function hideOwnOrigin(): Promise<void> {
  installed ??= browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [RULE_ID],
    addRules: [
      {
        id: RULE_ID,
        condition: {
          initiatorDomains: [new URL(browser.runtime.getURL('/')).hostname],
          regexFilter: '/(api/(chat|show|tags)|v1/chat/completions)$',
          resourceTypes: ['xmlhttprequest'],
        },
        action: {
          type: 'modifyHeaders',
          requestHeaders: [{ header: 'Origin', operation: 'remove' }],
        },
      },
    ],
  });
  return installed;
}
