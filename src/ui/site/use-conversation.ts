import type { ConversationView } from '../../agent/commands';
import { background } from '../../commands/client';
import { type Query, useQuery } from '../kit/use-query';

export function useConversation(windowId?: number): Query<ConversationView | undefined> {
  return useQuery(
    async () => (windowId === undefined ? undefined : background.conversation(windowId)),
    ['window', 'conversation'],
    windowId,
  );
}
