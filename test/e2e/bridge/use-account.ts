import { onTestFinished } from 'vitest';
import { Account } from './account';

/** An account that lasts for the running test. */
export function useAccount() {
  const account = new Account();
  onTestFinished(() => account.close());
  return account;
}
