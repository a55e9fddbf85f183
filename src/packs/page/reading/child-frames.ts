import type { Frame, FrameSlot, Tabs } from '../../../action/background-context';
import type { FrameKey, FramePlace, framePlace } from './frame-key';

type Placed = FrameSlot & { place: FramePlace | undefined };

export type Child = {
  /** Absent where the frame's site is off, or it has no document yet. */
  frame: Frame | undefined;
  origin: string;
  /** The match cannot be a frame that is off taken for one that is on. */
  isCertain: boolean;
};

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function originOf(url: string): string {
  return /^https?:/.test(url) ? new URL(url).origin : '';
}

async function placed(slot: FrameSlot): Promise<Placed> {
  const asking = slot.frame?.run<typeof framePlace>('page', 'frame_place', {});
  // A frame that is navigating has no answer, and the rest of the page is still worth reading.
  return { ...slot, place: await asking?.catch(() => undefined) };
}

/** A frame that cannot say where it is goes by its address, or by being the only one left. */
function likeliest(key: FrameKey, slots: Placed[]): Placed | undefined {
  const open = slots.filter(({ place }) => !place || (key.index < 0 && place.index < 0));
  const atUrl = open.filter(({ url }) => url === (key.url || url.match(/^about:.*/)?.[0]));
  const sized = (atUrl.length > 0 ? atUrl : open).filter(
    ({ place }) => !place || (place.width === key.width && place.height === key.height),
  );
  const off = sized.filter(({ place }) => !place);
  return only(atUrl) ?? only(sized) ?? off.find(({ origin }) => origin === originOf(key.url));
}

/** Leads from frames' elements to their documents, asking the browser once for a whole call. */
export class ChildFrames {
  private slots: Promise<FrameSlot[]> | undefined;
  private readonly byParent = new Map<number, Promise<Placed[]>>();

  constructor(private readonly tabs: Tabs) {}

  private all(): Promise<FrameSlot[]> {
    this.slots ??= this.tabs.frames();
    return this.slots;
  }

  async byId(frameId: number): Promise<Frame | undefined> {
    return (await this.all()).find((slot) => slot.frameId === frameId)?.frame;
  }

  async of({ frameId }: Frame, key: FrameKey): Promise<Child> {
    const asking =
      this.byParent.get(frameId) ??
      this.all().then((all) =>
        Promise.all(all.filter((slot) => slot.parentFrameId === frameId).map(placed)),
      );
    this.byParent.set(frameId, asking);
    const slots = await asking;
    const exact = key.index < 0 ? undefined : slots.find(({ place }) => place?.index === key.index);
    const slot = exact ?? likeliest(key, slots);
    return {
      frame: slot?.place && slot.frame,
      origin: slot?.origin ?? originOf(key.url),
      isCertain: exact !== undefined || slots.every(({ place }) => place),
    };
  }

  /** Says why a frame's document is missing from a result. */
  absence({ origin }: Child, ref: string): string {
    return origin.startsWith('http') && !this.tabs.isOn(origin)
      ? `(Frame ${ref} is from ${origin}, which is off. read_page with its ref asks the person.)`
      : `(Frame ${ref} cannot be read: it is sandboxed, still loading, or not allowed.)`;
  }
}
