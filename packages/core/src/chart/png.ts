// oxlint-disable-next-line typescript/triple-slash-reference -- packages that compile this source need it too
/// <reference path="./inline.d.ts" />
import cyrillic from "@fontsource/inter/files/inter-cyrillic-400-normal.woff2?inline";
import greek from "@fontsource/inter/files/inter-greek-400-normal.woff2?inline";
import latin from "@fontsource/inter/files/inter-latin-400-normal.woff2?inline";
import latinExtended from "@fontsource/inter/files/inter-latin-ext-400-normal.woff2?inline";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import wasm from "@resvg/resvg-wasm/index_bg.wasm?inline";

// The renderer and its font travel inside the build, so a chart needs no native code and no font on the machine.
const bytesOf = (dataUrl: string): Buffer => Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
const fontBuffers = [latin, latinExtended, cyrillic, greek].map(bytesOf);
const ready = initWasm(bytesOf(wasm));

export async function toPng(svg: string): Promise<Buffer> {
  await ready;
  const renderer = new Resvg(svg, {
    font: { fontBuffers, defaultFontFamily: "Inter" },
    fitTo: { mode: "zoom", value: 1.25 },
  });
  const image = renderer.render();
  const png = Buffer.from(image.asPng());
  image.free();
  renderer.free();
  return png;
}
