import type { TestServer } from "@homelab/mcp-core/testing";

type Examples = Record<string, Record<string, unknown>[]>;

/**
 * Calls every listed tool but confirm with every name, each switch and each choice, and reads every page and
 * resource. A tool that needs more than a name takes it from `examples`.
 */
export async function sweep({ client, homelab }: TestServer, names: string[], examples: Examples) {
  const answers: { call: string; text: string }[] = [];
  const neverAnswered: string[] = [];
  for (const { name: tool, inputSchema } of (await client.listTools()).tools) {
    if (/_(?:more|call|confirm)$/.test(tool)) continue;
    const fields = Object.entries(inputSchema.properties ?? {}) as [string, { type: string; enum?: string[] }][];
    const choices = fields.flatMap(([key, field]) =>
      (field.enum ?? (field.type === "boolean" && key !== "chart" ? [true] : [])).map((value) => ({ [key]: value })),
    );
    const named = fields.some(([key]) => key === "name") ? names.map((name) => ({ name })) : [];
    let hasAnswered = false;
    for (const base of [{}, ...named]) {
      for (const example of examples[tool] ?? [{}]) {
        for (const choice of [{}, ...choices]) {
          const args = { ...example, ...base, ...choice };
          let reply = await homelab.call(tool, args);
          const { isError } = reply;
          hasAnswered ||= !isError;
          answers.push({ call: `${tool} ${JSON.stringify(args)}`, text: reply.text });
          while (reply.nextPage) {
            reply = await homelab.call("lab_more", { page: reply.nextPage });
            answers.push({ call: `more of ${tool} ${JSON.stringify(args)}`, text: reply.text });
          }
          if (isError && /named|matches/.test(reply.text)) break;
        }
      }
    }
    if (!hasAnswered) neverAnswered.push(tool);
  }
  for (const { uri } of (await client.listResources()).resources) {
    answers.push({ call: uri, text: JSON.stringify(await client.readResource({ uri })) });
  }
  return { answers, neverAnswered };
}

/** The answers that hold one of the secrets, plainly or in base64. */
export function leaksIn(answers: { call: string; text: string }[], secrets: string[]) {
  const spellings = secrets.flatMap((secret) => [
    secret,
    ...[0, 1, 2]
      .map((skip) => btoa(secret.slice(skip, skip + 3 * Math.floor((secret.length - skip) / 3))))
      .filter((core) => core.length >= 8),
  ]);
  return answers.flatMap(({ call, text }) =>
    text
      .split("\n")
      .filter((line) => spellings.some((secret) => line.includes(secret)))
      .map((line) => `${call}: ${line}`),
  );
}

/** Answers that show a fault of ours rather than of the lab. */
export function crashesIn(answers: { call: string; text: string }[]) {
  return answers.filter(
    ({ text }) =>
      /^(?:\(demo data\) )?\w+ failed: |\[object Object\]|\bNaN\b|\bundefined\b(?! receiver)|Invalid Date/.test(text) ||
      text.length > 8000,
  );
}
