import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { startArgo } from "../test/argo.js";
import { DEMO_LOGIN } from "./demo/server.js";
import { argocd } from "./index.js";

const login = { ARGOCD_TOKEN: undefined, ARGOCD_USERNAME: DEMO_LOGIN.username, ARGOCD_PASSWORD: DEMO_LOGIN.password };

test("a password is traded for one session, and for another when that expires", async () => {
  const argo = await startArgo({ env: login });
  await argo.ask("argocd_overview");
  await argo.ask("argocd_list_projects");
  expect(argo.writes()).toHaveLength(1);
  argo.state.sessions.clear();
  expect(await argo.ask("argocd_list_projects")).toContain("Projects: 2");
  expect(argo.writes()).toHaveLength(2);
});

test("a wrong password is tried once a call", async () => {
  const argo = await startArgo({ env: { ...login, ARGOCD_PASSWORD: "canary-wrong" } });
  expect(await argo.fail("argocd_list_projects")).toMatchInlineSnapshot(
    `"Argo CD refused the login: Invalid username or password. Check the user name and password, and that the account has the login capability."`,
  );
  expect(argo.requests).toHaveLength(1);
});

test("an expired token is explained", async () => {
  const argo = await startArgo({ env: { ARGOCD_TOKEN: "canary-expired" } });
  expect(await argo.fail("argocd_list_apps")).toMatchInlineSnapshot(
    `"Argo CD at URL answered 401: invalid session: token has expired. Check the credentials in the settings."`,
  );
});

test("a token without a URL is a mistake, not a reason to read the cluster", async () => {
  const argo = await startArgo({ env: { ARGOCD_URL: undefined } });
  expect(await argo.fail("argocd_list_apps")).toMatchInlineSnapshot(
    `"argocd is misconfigured: ARGOCD_URL: is needed with a token or password"`,
  );
});

test("a kubeconfig turns on the standalone server only", () => {
  const env = { KUBECONFIG: "/some/config" };
  expect(argocd.detect!(env, { isStandalone: true })).toEqual({});
  expect(argocd.detect!(env, { isStandalone: false })).toBeUndefined();
});

test("the demo shows no secret through any tool", async () => {
  const server = await startTestServer({ plugins: [argocd], demo: true, env: { HOMELAB_WRITES: "all" } });
  onTestFinished(() => server.close());
  const answers = [];
  for (const tool of ["overview", "list_apps", "list_projects", "list_clusters", "list_appsets"])
    answers.push(await server.ask(`argocd_${tool}`));
  for (const name of ["zigbee2mqtt", "nextcloud", "grafana", "gitea"])
    for (const tool of ["describe", "diff", "history", "logs", "diagnose", "sync"])
      answers.push(await server.ask(`argocd_${tool}`, { name }));
  expect(answers.join("\n")).not.toContain("canary-");
});
