let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** Lets the tasks that are queued now run. Unlike a timer, this is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => waiting.shift()?.();
  }
  channel.port2.postMessage(0);
  return new Promise((resolve) => waiting.push(resolve));
}

/** A frame that is scrolled away or covered is not painted, though it is not hidden either. */
const LONGEST_FRAME_MILLISECONDS = 100;

/** Lets the page paint and hear of scrolling. A hidden tab does not paint, so it gets one task. */
export async function nextFrame(): Promise<void> {
  if (!document.hidden) {
    await new Promise((resolve) => {
      window.requestAnimationFrame(resolve);
      setTimeout(resolve, LONGEST_FRAME_MILLISECONDS);
    });
  }
  await nextTask();
}
