import { clip, isSecretName, MASK } from "@homelab/mcp-core";

export type Labels = Record<string, string>;

/** A label's value as it may be shown. In a table it stands apart from its name, so the redactor cannot judge it. */
export function shownLabel(name: string, value: string, most = 120): string {
  // kube-state-metrics puts the name of a Secret, not its content, in `secret`.
  return name !== "secret" && isSecretName(name) ? MASK : clip(value, most);
}

/** `job=node mode=idle`. */
export function formatLabels(labels: Labels): string {
  return Object.entries(labels)
    .map(([name, value]) => {
      if (name === "__name__") return clip(value);
      const shown = shownLabel(name, value);
      return `${name}=${shown.includes(" ") ? JSON.stringify(shown) : shown}`;
    })
    .join(" ");
}

/** The labels that all these sets have with one value. */
export function commonLabels(sets: readonly Labels[]): Labels {
  const shared = Object.entries(sets[0] ?? {}).filter(([name, value]) => sets.every((set) => set[name] === value));
  return Object.fromEntries(shared);
}

export function labelsWithout(labels: Labels, names: readonly string[]): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([name]) => !names.includes(name)));
}
