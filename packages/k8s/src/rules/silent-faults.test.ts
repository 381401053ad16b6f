// Faults that leave no event and no failing pod.
import { describe, expect, test } from "vitest";
import { observedOf } from "../../test/fixtures/captured.js";
import { minutesAgo, pod } from "../../test/objects.js";
import { jobFindings } from "./jobs.js";
import { routeFindings } from "./routes.js";
import { webhookFindings } from "./webhooks.js";

const made = (apiVersion: string, kind: string, metadata: object, rest = {}): any => ({
  apiVersion,
  kind,
  metadata: { uid: kind, creationTimestamp: minutesAgo(60), ...metadata },
  ...rest,
});
const problems = (rule: typeof jobFindings, objects: any[]) =>
  rule(observedOf(objects, Date.now(), [])).map(({ problem }) => problem);

describe("an Ingress's class", () => {
  const API = "networking.k8s.io/v1";
  const ingress = (ingressClassName?: string, rest = {}, annotations = {}) =>
    made(API, "Ingress", { namespace: "a", name: "web", annotations }, { spec: { ingressClassName }, ...rest });
  const annotated = (name: string) => ingress(undefined, {}, { "kubernetes.io/ingress.class": name });
  const served = (name: string) => ingress(name, { status: { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } } });
  const traefik = made(API, "IngressClass", { name: "traefik" });
  const controller = (...args: string[]) => pod("a/controller", { spec: { containers: [{ name: "c", args }] } });

  test.each([
    ["has no object", [ingress("nginx"), traefik], "IngressClass nginx does not exist"],
    ["is a slip in the annotation", [annotated("treafik"), traefik], "Did you mean traefik?"],
    ["is a slip for one that is served without an object", [ingress("ngnix"), served("nginx")], "Did you mean nginx?"],
    ["is a slip for a controller's", [ingress("ngnix"), controller("--ingress-class=nginx")], "Did you mean nginx?"],
  ])("is a fault if it %s", (_, objects, says) => {
    expect(problems(routeFindings, objects)).toEqual([expect.stringContaining(says)]);
  });

  test.each([
    ["no class has an object", [ingress("nginx")]],
    ["another Ingress of it is served", [ingress("nginx"), served("nginx"), traefik]],
    ["a controller is set to it", [ingress("caddy"), controller("-ingress-class", "caddy"), traefik]],
    ["it is only an annotation", [annotated("nginx"), traefik]],
    ["it may be a second controller's", [annotated("traefik-internal"), traefik]],
  ])("is none if %s", (_, objects) => {
    expect(problems(routeFindings, objects)).toEqual([]);
  });
});

describe("a CronJob's schedule", () => {
  const cronJob = (schedule: string, spec = {}, status = {}) =>
    made(
      "batch/v1",
      "CronJob",
      { namespace: "a", name: "c", creationTimestamp: minutesAgo(0) },
      { spec: { schedule, ...spec }, status },
    );

  test.each(["0 0 31 2 *", "5 4 30 FEB ?", "0 0 31 4,6,9,11 *", "0 0 30-31 2 *", "TZ=UTC 0 0 31 2 *"])(
    "%s never fires",
    (schedule) => expect(problems(jobFindings, [cronJob(schedule)])).toEqual([expect.stringContaining("never fires")]),
  );

  test.each(["0 0 29 2 *", "0 0 31 2 1", "0 0 31 2,3 *", "0 0 31 * *", "0 0 30,31 4 *", "0 0 31 2/2 *", "@yearly"])(
    "%s fires",
    (schedule) => expect(problems(jobFindings, [cronJob(schedule)])).toEqual([]),
  );

  test("one that is suspended or run by hand is meant not to", () => {
    expect(problems(jobFindings, [cronJob("0 0 31 2 *", { suspend: true })])).toEqual([]);
    expect(problems(jobFindings, [cronJob("0 0 31 2 *", {}, { lastSuccessfulTime: minutesAgo(9) })])).toEqual([]);
  });
});

describe("an admission webhook", () => {
  const hook = (own = {}, creationTimestamp = minutesAgo(60)) => {
    const clientConfig = { service: { namespace: "a", name: "policy" } };
    const webhooks = [
      { failurePolicy: "Fail", clientConfig, rules: [{ apiGroups: [""], resources: ["pods"] }], ...own },
    ];
    return made(
      "admissionregistration.k8s.io/v1",
      "MutatingWebhookConfiguration",
      { name: "p", creationTimestamp },
      { webhooks },
    );
  };
  const service = (spec: object = { selector: { app: "policy" } }) =>
    made("v1", "Service", { namespace: "a", name: "policy" }, { spec });
  const backend = (status: string, age = 60) =>
    pod("a/policy", {
      metadata: { labels: { app: "policy" }, creationTimestamp: minutesAgo(age) },
      status: { conditions: [{ type: "Ready", status }] },
    });

  test.each([
    [[hook()], "does not exist"],
    [[hook(), service()], "has no endpoints"],
    [[hook(), service(), backend("False")], "has no endpoints"],
  ])("is dead without a Service or a ready pod (%#)", (objects, why) => {
    expect(problems(webhookFindings, objects)).toEqual([
      `refuses the changes to pods that it matches: Service a/policy ${why}`,
    ]);
  });

  test.each([
    ["has a ready pod", [hook(), service(), backend("True")]],
    ["has a pod that is starting", [hook(), service(), backend("False", 1)]],
    ["was just installed", [hook({}, minutesAgo(1))]],
    ["may be passed over", [hook({ failurePolicy: "Ignore" })]],
    ["is at a URL", [hook({ clientConfig: { url: "https://policy.lab.example" } })]],
    ["has a Service without a selector", [hook(), service({})]],
    ["selects no namespace", [hook({ namespaceSelector: { matchLabels: { never: "match" } } })]],
    ["selects no object", [hook({ objectSelector: { matchLabels: { never: "match" } } })]],
  ])("is no fault if it %s", (_, objects) => {
    expect(problems(webhookFindings, objects)).toEqual([]);
  });
});
