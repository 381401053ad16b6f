export const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

/** Times that tick while a test runs. */
export const withoutTimes = (text: string) => text.replace(/\b(?:\d+[dhms]){1,2}(?= ago| old)|just now/g, "T");

export const namespace = (name: string) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

export const running = (name: string, rest = {}) => ({
  name,
  ready: true,
  restartCount: 0,
  state: { running: { startedAt: minutesAgo(600) } },
  ...rest,
});

/** A ready pod with one container, `app`, unless `spec` and `status` say otherwise. */
export function pod(path: string, { metadata = {}, spec = {}, status = {} }: any = {}): any {
  const [namespace, name] = path.split("/");
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { namespace, name, creationTimestamp: minutesAgo(7200), ...metadata },
    spec: { containers: [{ name: "app", image: "app:1" }], ...spec },
    status: {
      phase: "Running",
      conditions: [{ type: "Ready", status: "True" }],
      containerStatuses: [running("app")],
      ...status,
    },
  };
}
