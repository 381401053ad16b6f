import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export { countTokens as tokensIn };

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

/** Runs the contestants in turn, round after round, so that a busy moment costs all of them alike. */
export async function inTurns(contestants, rounds, measure) {
  const samples = contestants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contestant] of contestants.entries()) samples[index].push(await measure(contestant));
  }
  return samples.map((own) => ({ ...own.at(-1), ms: median(own.map(({ ms }) => ms)) }));
}

/** The median time of a call that has been made before, and its last answer. */
export async function repeated(work, rounds, pause = 0) {
  const measure = async () => {
    if (pause) await sleep(pause);
    return timed(work);
  };
  await inTurns([work], Math.ceil(rounds / 4), measure);
  return (await inTurns([work], rounds, measure))[0];
}

export function shown(number) {
  return number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 2 : number < 100 ? 1 : 0 });
}

export function printTable(title, rows) {
  const columns = Object.keys(rows[0]);
  const cell = (value = "") => (typeof value === "number" ? shown(value) : value);
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => cell(row[column])))];
  process.stdout.write(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

/** A row of the table of targets: ours must be at least `factor` times smaller than the peer's. */
export function ratioRow(name, unit, ours, peer, factor) {
  const ratio = peer.figure / ours.figure;
  return {
    Case: name,
    Ours: `${shown(ours.figure)} ${unit}`,
    Against: `${shown(peer.figure)} ${unit}, ${peer.name}`,
    Result: `${shown(ratio)}x`,
    Target: `${factor}x`,
    Holds: ratio >= factor ? "yes" : "**no**",
    "Tokens, ours / theirs": tokensOf(ours, peer),
  };
}

export function tokensOf(...sides) {
  return sides.every(({ text }) => text) ? sides.map(({ text }) => shown(countTokens(text))).join(" / ") : "";
}
