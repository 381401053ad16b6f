const PORT_OR_TIME = /(?<=\/\/127\.0\.0\.1):\d+|^\d{4}-\d\d-\d\dT[\d:.]+Z$/g;
const YEAR = 365 * 86_400_000;

/** A JSON replacer that leaves out what each demo process has of its own: its ports, and times counted from its start. */
export function alikeInEveryDemo(_key: string, value: unknown): unknown {
  if (typeof value === "string") return value.replace(PORT_OR_TIME, "");
  const isTime = typeof value === "number" && [value, value * 1000].some((time) => Math.abs(time - Date.now()) < YEAR);
  return isTime ? null : value;
}
