import { expect, test } from "vitest";
import { startArgo, web } from "../../test/argo.js";
import { demoApp, deployment, release } from "../demo/objects.js";

function crowd(size: number, more = {}) {
  const values = Array.from({ length: 400 }, (_, line) => `setting${line}: canary-value-${line}`).join("\n");
  expect(values.length).toBeGreaterThan(10_000);
  return Array.from({ length: size }, (_, index) =>
    demoApp(`team-${index % 8}/app-${index}`, {
      project: `team-${index % 4}`,
      source: { repoURL: "https://charts.example.com", chart: "app", targetRevision: "1.0.0", helm: { values } },
      releases: [release("1", [deployment(`team-${index % 8}/app-${index}`, "app:1")], more)],
      deployed: [5000],
    }),
  );
}

test("problems come first, with their cause", async () => {
  expect(await (await startArgo()).ask("argocd_list_apps")).toMatchInlineSnapshot(`
    "Apps: 6, 4 with problems.
    app | sync | health | auto-sync | project | destination | note
    zigbee2mqtt | Synced | Degraded | on+prune+self-heal | home | home | degraded: "Deployment 'zigbee2mqtt' exceeded its progress deadline"
    gitea | Synced | Progressing | on+prune+self-heal | default | dev | progressing for a while: Deployment/gitea
    nextcloud | OutOfSync | Healthy | off | home | home | -
    woodpecker | Synced | Progressing | on+prune+self-heal | default | dev | progressing for a while: Deployment/woodpecker
    grafana | Synced | Healthy | on+prune | default | monitoring | -
    home-assistant | Synced | Healthy | on+prune+self-heal | home | home | -"
  `);
});

test("160 apps with 10 KB of Helm values each take a few lines and two requests", async () => {
  const argo = await startArgo({ apps: [...crowd(159), web()] });
  expect((await argo.ask("argocd_list_apps")).replace(/cursor=\S+/, "cursor=…")).toMatch(
    /^Apps: 160, 1 with problems\.\n.*\nweb \| OutOfSync.*\nThe other 159 by project: team-0 40/,
  );
  expect(argo.requests).toHaveLength(2);
  expect((await argo.ask("argocd_list_apps")).length).toBeLessThan(400);
  expect((await argo.ask("argocd_describe", { name: "app-7" })).length).toBeLessThan(400);
});

test("160 broken apps still fit the budget, in two requests", async () => {
  const fault = { health: "Degraded", message: "exceeded its progress deadline", podMessage: "" };
  const argo = await startArgo({ apps: crowd(160, { fault }) });
  const answer = await argo.ask("argocd_list_apps");
  expect(answer).toContain("160 with problems");
  expect(answer.length).toBeLessThanOrEqual(8000);
  expect(argo.requests).toHaveLength(2);
});

test("the search is ours, and covers every source but no credential", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_list_apps", { search: "HELM-charts" })).toMatchInlineSnapshot(`
    "Apps matching "HELM-charts": 1.
    app | sync | health | auto-sync | project | destination
    grafana | Synced | Healthy | on+prune | default | monitoring"
  `);
  expect(await argo.ask("argocd_list_apps", { search: "git-token" })).toMatchInlineSnapshot(
    `"No apps matching "git-token". Searched the names, destinations and sources of 6."`,
  );
  expect(argo.requests.flatMap(({ url }) => [...url.searchParams.keys()])).not.toContain("search");
});

test("a project narrows the list, and a mistyped one suggests the right one", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_list_apps", { project: "home" })).toMatch(/^Apps in project home: 3,/);
  expect(await argo.fail("argocd_list_apps", { project: "hoem" })).toMatchInlineSnapshot(
    `"No project with apps named "hoem". Did you mean home?"`,
  );
});

test("items: null is an empty list", async () => {
  const argo = await startArgo({ apps: [] });
  Object.assign(argo.state, { projects: [], clusters: [], applicationSets: [] });
  const tools = ["list_apps", "list_projects", "list_clusters", "list_appsets", "overview"];
  expect(await Promise.all(tools.map((tool) => argo.ask(`argocd_${tool}`)))).toMatchInlineSnapshot(`
    [
      "No apps at URL. An account sees only the apps that it may get.",
      "No projects.",
      "No clusters that this account may see.",
      "No ApplicationSets.",
      "No problems in what was checked. argocd: apps 0/0 healthy, 0 synced.
    Not checked: argocd: no app is visible to this account.",
    ]
  `);
});

test("projects, clusters and ApplicationSets show no credential", async () => {
  const argo = await startArgo();
  argo.state.applicationSets.push({
    metadata: { name: "addons", namespace: "argocd" },
    spec: { generators: [{ matrix: { generators: [{ git: {} }, { clusters: {} }] }, selector: {} }] },
    status: { conditions: [{ type: "ErrorOccurred", status: "True", message: "map has no entry for key env" }] },
  });
  expect(await argo.ask("argocd_list_projects")).toMatchInlineSnapshot(`
    "Projects: 2.
    project | apps | repositories | destinations
    default | 3 | * | * on https://kubernetes.default.svc
    home | 3 | https://git.example.com/homelab/apps.git | home on https://kubernetes.default.svc"
  `);
  expect(await argo.ask("argocd_list_clusters")).toMatchInlineSnapshot(`
    "Clusters that this account may see: 1.
    cluster | server | version | apps | connection
    in-cluster | https://kubernetes.default.svc | 1.33 | 6 | Successful"
  `);
  expect(await argo.ask("argocd_list_appsets")).toMatchInlineSnapshot(`
    "ApplicationSets: 2, 1 with problems.
    name | generators | apps | error
    addons | matrix(git, clusters) | - | "map has no entry for key env"
    dev-tools | list | gitea, woodpecker | -"
  `);
});
