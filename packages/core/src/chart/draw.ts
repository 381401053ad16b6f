import type { AddressBook } from "../answer/addresses.js";
import type { FullAnswer } from "../answer/pages.js";

/** Draws an answer's plots, or has it say why there is no chart. Nothing that draws is loaded until then. */
export async function withChart(
  answer: FullAnswer,
  title: string,
  book: AddressBook,
): Promise<{ answer: FullAnswer; png?: Buffer }> {
  if (!answer.plots) return { answer };
  const [{ chartSvg }, addNames] = await Promise.all([import("./svg.js"), book.namer()]);
  const svg = chartSvg(title, answer.plots, addNames);
  if (svg) return { answer, png: await (await import("./png.js")).toPng(svg) };
  return { answer: { ...answer, closing: [...(answer.closing ?? []), "No chart: there is no series over time."] } };
}
