import { convertBase64ToUint8Array } from '@ai-sdk/provider-utils';
import { Refusal } from '../../action/status';
import type { CallResult } from '../../broker/contract';
import { textChunk } from './wire/chunks';
import type { Chunk } from './wire/messages';

/** A backend refuses a result over 128 KiB, pictures included. The rest is left for its own use. */
const RESULT_BYTES = 126 * 1024;
const SHRINK_FACTOR = 0.8;

async function fitted(picture: Chunk, bytes: number): Promise<Chunk> {
  if (picture.data.length <= bytes) return picture;
  const bitmap = await createImageBitmap(new Blob([picture.data.slice()]));
  for (let scale = 1; ; scale *= SHRINK_FACTOR) {
    const canvas = new OffscreenCanvas(bitmap.width * scale, bitmap.height * scale);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.6 });
    if (blob.size > bytes) continue;
    return { mediaType: blob.type, attributes: {}, data: new Uint8Array(await blob.arrayBuffer()) };
  }
}

/** The values of a call's output port: what the model reads, then any pictures. Throws a refusal. */
export async function resultChunks({ text, status, images }: CallResult): Promise<Chunk[]> {
  // The backend puts the code before the message itself.
  if (status) throw new Refusal(status.code, text.replace(`${status.code}: `, ''));
  const words = textChunk(text);
  const share = (RESULT_BYTES - words.data.length) / images.length;
  const pictures = images.map(({ mediaType, data }) =>
    fitted({ mediaType, attributes: {}, data: convertBase64ToUint8Array(data) }, share),
  );
  return [words, ...(await Promise.all(pictures))];
}
