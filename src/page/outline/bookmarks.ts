import { Refusal } from '../../action/status';

/** Each holds on to nodes or text, so only the latest are kept. */
const kept = 16;

/** Where cut results go on, by token. A token of another document is never mistaken for one here. */
export class Bookmarks<Place> {
  private readonly places = new Map<string, Place>();

  add(place: Place): string {
    const token = String(100_000 + Math.floor(Math.random() * 900_000));
    this.places.set(token, place);
    const [oldest] = this.places.keys();
    if (oldest && this.places.size > kept) this.places.delete(oldest);
    return token;
  }

  get(token: string): Place {
    const place = this.places.get(token);
    if (place === undefined) throw unknownCursor();
    return place;
  }
}

export function unknownCursor(): Refusal {
  return new Refusal(
    'INVALID_ARGUMENT',
    'This cursor is unknown, too old, or from before the page changed. Call again without it.',
  );
}

/** The part that fits and the rest, parted at the end of a line, or failing that of a word. */
export function cutText(text: string, characters: number): [fits: string, rest: string] {
  if (text.length <= characters) return [text, ''];
  for (const separator of ['\n', ' ']) {
    const at = text.lastIndexOf(separator, characters);
    if (at > characters / 2) return [text.slice(0, at), text.slice(at + 1)];
  }
  const at = text.slice(0, characters).isWellFormed() ? characters : characters - 1;
  return [text.slice(0, at), text.slice(at)];
}
