type Parts = Record<string, unknown>;

/**
 * Has `value` hold `model`'s copy of each part in which the two are equal, and gives `model` if they are so throughout.
 * Neither may be modified afterwards.
 */
export function shareWith<T>(model: unknown, value: T): T {
  // Two equal texts are still two copies.
  if (!hasParts(value) || !hasParts(model)) return (value === model ? model : value) as T;
  if (Array.isArray(value) !== Array.isArray(model)) return value;
  const parts: Parts = value;
  const keys = Object.keys(parts);
  let isEqual = true;
  for (const key of keys) {
    parts[key] = shareWith(model[key], parts[key]);
    isEqual &&= parts[key] === model[key] && Object.hasOwn(model, key);
  }
  return (isEqual && keys.length === Object.keys(model).length ? model : value) as T;
}

function hasParts(value: unknown): value is Parts {
  return typeof value === "object" && value !== null;
}
