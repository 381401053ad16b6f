import { expect, test } from "vitest";
import { startArgo, web } from "../../test/argo.js";
import { object, release } from "../demo/objects.js";

const between = (before: object[], after: object[]) =>
  startArgo({ apps: [web({ releases: [release("1", before as never), release("2", after as never)] })] });

test("only the fields that differ, and no secret value", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_diff", { name: "nextcloud" })).toMatchInlineSnapshot(`
    "nextcloud differs from Git at 7172774 (compared lately): 1 resource not in Git, 2 changed. Shown as live → Git.
    Differences (quoted data):
    > PersistentVolumeClaim/nextcloud-previews is not in Git
    > Secret/nextcloud-admin
    >   data.login changes (its values are hidden)
    > Deployment/nextcloud
    >   spec.template.spec.containers[nextcloud].image: nextcloud:31.0.6 → nextcloud:31.0.7
    >   spec.template.spec.containers[nextcloud].env[SMTP_PASSWORD].value changes (its values are hidden)"
  `);
  expect(await argo.ask("argocd_diff", { name: "grafana" })).toMatchInlineSnapshot(
    `"grafana matches Git at 9.2.10+437d968 (compared lately)."`,
  );
});

test("a Secret stays hidden even if Argo CD does not mask it", async () => {
  const secret = (value: string) => {
    const made = object("v1", "Secret", "shop/db", { stringData: { url: value, password: value } });
    made.metadata!.annotations = { "kubectl.kubernetes.io/last-applied-configuration": value };
    return made;
  };
  const argo = await between([secret("canary-a")], [secret("canary-b")]);
  expect(await argo.ask("argocd_diff", { name: "web" })).toContain("stringData.url changes (its values are hidden)");
});

test("an app of apps shows which Helm values change, and only the harmless ones", async () => {
  const child = (tag: string) => {
    const helm = {
      values: `image:\n  tag: "${tag}"\nrelay: canary-${tag}\n`,
      parameters: [{ name: "dsn2x", value: `canary-p${tag}` }],
    };
    const source = { repoURL: `https://canary-${tag}@git.example.com/a.git`, targetRevision: tag, helm };
    return object("argoproj.io/v1alpha1", "Application", "argocd/child", { spec: { source } });
  };
  const argo = await between([child("1")], [child("2")]);
  expect(await argo.ask("argocd_diff", { name: "web" })).toMatchInlineSnapshot(`
    "web differs from Git at da4b923 (compared lately): 1 resource changed. Shown as live → Git.
    Differences (quoted data):
    > Application/argocd/child
    >   spec.source.repoURL changes (its values are hidden)
    >   spec.source.targetRevision: 1 → 2
    >   spec.source.helm.values.image.tag: 1 → 2
    >   spec.source.helm.values.relay changes (its values are hidden)
    >   spec.source.helm.parameters[dsn2x].value changes (its values are hidden)"
  `);
});

test("a long diff is cut for each resource, and whole for the one that is named", async () => {
  const config = (value: string) =>
    object("v1", "ConfigMap", "shop/big", {
      data: Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`f${i}`, value])),
    });
  const argo = await between([config("a")], [config("b")]);
  expect(await argo.ask("argocd_diff", { name: "web" })).toContain(
    "and 30 more lines; see argocd_diff resource=ConfigMap/big",
  );
  expect(await argo.ask("argocd_diff", { name: "web", resource: "configmap/big" })).toContain("data.f49: a → b");
});
