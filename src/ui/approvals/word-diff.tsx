import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';

const CONTEXT_CHARACTERS = 80;
const DIFF_MILLISECONDS = 40;

type Part = { value: string; added?: boolean; removed?: boolean };

/** Joins changes that only a space divides, so that a rewritten phrase reads as one. */
function joinPhrases(parts: Part[]): Part[] {
  const joined: Part[] = [];
  let removed = '';
  let added = '';
  function endPhrase(): void {
    if (removed) joined.push({ value: removed, removed: true });
    if (added) joined.push({ value: added, added: true });
    removed = added = '';
  }
  for (const [index, part] of parts.entries()) {
    const bridges = part.value === ' ' && index > 0 && index < parts.length - 1;
    if (part.added || part.removed || bridges) {
      if (!part.added) removed += part.value;
      if (!part.removed) added += part.value;
    } else {
      endPhrase();
      joined.push(part);
    }
  }
  endPhrase();
  return joined;
}

function shorten(unchanged: string): string {
  if (unchanged.length <= 3 * CONTEXT_CHARACTERS) return unchanged;
  return `${unchanged.slice(0, CONTEXT_CHARACTERS)} […] ${unchanged.slice(-CONTEXT_CHARACTERS)}`;
}

export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(
    () =>
      joinPhrases(
        // Texts with little in common take long to compare, and read better whole.
        diffWordsWithSpace(before, after, { timeout: DIFF_MILLISECONDS }) ?? [
          { value: before, removed: true },
          { value: after, added: true },
        ],
      ),
    [before, after],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <p className="code diff" dir="auto" tabIndex={0}>
      {parts.map(({ value, added, removed }, index) => {
        if (!added && !removed) return shorten(value);
        const Mark = added ? 'ins' : 'del';
        return <Mark key={index}>{value}</Mark>;
      })}
    </p>
  );
}
