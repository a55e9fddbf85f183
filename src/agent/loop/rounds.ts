import { delay } from '@ai-sdk/provider-utils';
import { type Turn, TurnFailure } from '../backend';
import type { History } from './history';
import { type Model, ModelError, type Reply, type Tool } from './model';

const RETRIES = 2;
const LONGEST_WAIT_SECONDS = 60;

/** Asks the model for each reply of one turn, and mends the failures that can be mended. */
export class Rounds {
  private sees: boolean;
  private searches: boolean;

  constructor(
    private readonly model: Model,
    private readonly turn: Turn,
    private readonly history: History,
  ) {
    this.sees = model.sees;
    this.searches = model.search === 'on';
    if (model.search === 'not-with-actions') {
      turn.informOnce('This model cannot search the web and act in one request, so search is off.');
    }
  }

  async next(tools: readonly Tool[]): Promise<Reply> {
    const { instruction, signal } = this.turn;
    for (let retries = 0; ; ) {
      signal.throwIfAborted();
      const messages = this.history.messages(this.sees);
      try {
        const request = { instruction, messages, tools, search: this.searches, signal };
        return await this.model.reply(request, this.turn);
      } catch (error) {
        if (signal.aborted || !(error instanceof ModelError)) throw error;
        this.turn.note(`${this.model.label} failed`, error.message);
        if (error.fault === 'busy') await this.wait(error, ++retries);
        else if (!this.sendLess(error)) throw failureOf(error);
      }
    }
  }

  private async wait(error: ModelError, retry: number): Promise<void> {
    const seconds = error.retryAfterSeconds ?? retry ** 2;
    if (retry > RETRIES) throw failureOf(error);
    if (seconds > LONGEST_WAIT_SECONDS) {
      throw new TurnFailure(`${error.message} Try again in ${seconds} s.`, 'continue');
    }
    this.turn.inform(`${error.message} Trying again in ${seconds} s.`);
    await delay(seconds * 1000, { abortSignal: this.turn.signal });
  }

  /** Returns whether there was anything to leave out. The person is always told. */
  private sendLess({ fault, message }: ModelError): boolean {
    if (fault === 'images' && this.sees && this.history.hasImages()) {
      this.sees = false;
      this.turn.informOnce('This model does not take pictures, so it is sent text only.');
      return true;
    }
    if (fault === 'search' && this.searches) {
      this.searches = false;
      this.turn.informOnce(`Going on without web search. ${message}`);
      return true;
    }
    if (fault !== 'overflow') return false;
    const count = this.history.withholdOldResults(
      '[This result was left out to fit your context. Read it again if you need it.]',
    );
    if (count > 0) {
      this.turn.inform(
        `The conversation outgrew the model's context, so it no longer sees ${count} earlier ${count === 1 ? 'result' : 'results'}. Your messages are all kept.`,
      );
    }
    return count > 0;
  }
}

export function failureOf({ fault, message }: ModelError): TurnFailure {
  return new TurnFailure(
    message,
    fault === 'setup' || fault === 'overflow' ? 'settings' : 'continue',
  );
}
