/** A CSS colour as `#rrggbb`, or `#rrggbbaa` if it is see-through. Undefined for anything else. */
export function hexColor(color: string): string | undefined {
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  // A canvas takes `currentcolor` for black, and keeps its old style when given no colour at all.
  if (!pixel || /currentcolor/i.test(color)) return undefined;
  pixel.fillStyle = pixel.createLinearGradient(0, 0, 0, 0);
  pixel.fillStyle = color;
  if (typeof pixel.fillStyle !== 'string') return undefined;
  pixel.fillRect(0, 0, 1, 1);
  const channels = [...pixel.getImageData(0, 0, 1, 1).data];
  if (channels[3] === 255) channels.pop();
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
