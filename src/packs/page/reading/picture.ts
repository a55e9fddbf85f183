import type { Box } from '../../../page/visibility-clip';

export type Picture = { mediaType: string; data: string; width: number; height: number };

/** Models scale larger pictures down themselves, and charge for the pixels. */
const longestSide = 1280;
const mediaType = 'image/jpeg';

/** Covers a focus ring and rounding. */
const maskMargin = 2;

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Crops, masks and scales a capture. The boxes are in CSS pixels of a viewport `viewWidth` wide. */
export async function develop(
  capture: string,
  viewWidth: number,
  crop: Box,
  masks: Box[],
): Promise<Picture> {
  const bitmap = await createImageBitmap(await (await fetch(capture)).blob());
  const cropWidth = crop.right - crop.left;
  const cropHeight = crop.bottom - crop.top;
  const scale = Math.min(1, longestSide / Math.max(cropWidth, cropHeight));
  const width = Math.max(1, Math.round(cropWidth * scale));
  const height = Math.max(1, Math.round(cropHeight * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.scale(scale, scale);
  pen.translate(-crop.left, -crop.top);
  pen.drawImage(bitmap, 0, 0, viewWidth, (viewWidth * bitmap.height) / bitmap.width);
  bitmap.close();
  pen.fillStyle = '#555';
  for (const { left, top, right, bottom } of masks) {
    const margins = 2 * maskMargin;
    pen.fillRect(
      left - maskMargin,
      top - maskMargin,
      right - left + margins,
      bottom - top + margins,
    );
  }
  const data = await base64Of(await canvas.convertToBlob({ type: mediaType, quality: 0.85 }));
  return { mediaType, data, width, height };
}
