import { expect } from "@playwright/test";
import jsQR from "jsqr";

/** Reads the QR code as a camera would, from the pixels. */
export async function scan(page) {
  const qr = page.getByRole("img", { name: "QR code" });
  await expect(qr.locator("path[d]")).toBeVisible();
  const size = 160;
  const pixels = await page.evaluate(
    async ([png, size]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const canvas = new OffscreenCanvas(size, size).getContext("2d");
      canvas.drawImage(image, 0, 0, size, size);
      return btoa(
        Array.from(canvas.getImageData(0, 0, size, size).data, (byte) => String.fromCharCode(byte)).join(""),
      );
    },
    [(await qr.screenshot()).toString("base64"), size],
  );
  return jsQR(Uint8ClampedArray.from(Buffer.from(pixels, "base64")), size, size)?.data;
}
