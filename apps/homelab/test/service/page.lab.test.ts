import { join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect, createContainer, PASSWORD, run, startService } from "./service.js";

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1100, height: 800 };
const PLACES = ["Overview", "Map", "Approvals", "Audit"];
const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script>${"W".repeat(80)}`;

let browser: Browser;

beforeAll(async () => {
  const executablePath = await run("which", ["chromium"]);
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
afterAll(() => browser.close());

async function open(url: string, viewport = PHONE) {
  const page = await browser.newPage({ viewport });
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

async function logIn(page: Page, password = PASSWORD) {
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Log in" }).click();
}

const textOf = (page: Page) => page.locator("main").innerText();
const overflowOf = (page: Page) => page.evaluate("document.documentElement.scrollWidth - innerWidth");

async function visit(page: Page, place: string): Promise<string> {
  await page.getByRole("navigation").getByRole("link", { name: place }).click();
  await page.locator("[aria-current=page]", { hasText: place }).waitFor();
  return textOf(page);
}

async function demoWithPlans() {
  const { url } = await startService({ HOMELAB_WRITES: "all" }, ["--demo"]);
  const { call } = await connect("current", url, { canAsk: false });
  const stop = planIn(await call("proxmox_stop", { name: "dockerbox" }));
  const remove = planIn(await call("proxmox_destroy", { name: "debian-13" }));
  await call("argocd_sync", { name: "nextcloud" });
  await call("k8s_scale", { name: "home/nextcloud", replicas: 2 });
  for (const plan of [stop, remove]) await call("lab_confirm", plan);
  return { url, call, stop, remove };
}

test("a person logs in, reads the lab, approves, declines, and finds it all in the audit trail", async () => {
  const { url, call, stop, remove } = await demoWithPlans();
  const page = await open(`${url}/approvals`);
  await logIn(page, "a wrong one");
  expect(await page.getByRole("alert").innerText()).toBe("That is not the password.");
  await logIn(page);
  await page.getByRole("heading", { name: "Approvals" }).waitFor();

  expect(await visit(page, "Overview")).toMatch(/^\d+ problems[^]*pve2\/scratch[^]*k3s-3/);
  await visit(page, "Map");
  const machine = (name: string) => page.locator(".machine", { has: page.locator(`> h2:has-text("${name}")`) });
  expect(await machine("pve2").innerText()).toMatch(/k3s-3\s+paused/);
  expect(await machine("dockerbox").innerText()).toContain("vaultwarden");

  await visit(page, "Approvals");
  const card = ({ summary }) => page.locator("form.card", { hasText: summary });
  await card(stop).getByRole("button", { name: "Decline" }).click();
  await page.getByRole("status").getByText("Declined").waitFor();
  expect(await call("lab_confirm", stop)).toContain("was declined (page)");

  await card(remove)
    .getByRole("textbox")
    .fill(await card(remove).locator("label code").innerText());
  await card(remove).getByRole("button", { name: "Approve" }).click();
  await page.getByRole("status").getByText("Approved").waitFor();
  expect(await call("lab_confirm", remove)).not.toContain("Nothing has changed");
  expect(await visit(page, "Audit")).toMatch(/applied[^]*approved[^]*declined/);

  await page.getByRole("button", { name: "Log out" }).click();
  await page.getByLabel("Password").waitFor();
  expect((await page.goto(`${url}/audit`))!.status()).toBe(401);
});

// Set SCREENSHOTS to a folder to keep a picture of each.
test.each([
  ["phone", PHONE],
  ["desktop", DESKTOP],
] as const)("on a %s nothing scrolls sideways, in light or dark, and no secret shows", async (device, viewport) => {
  const page = await open((await demoWithPlans()).url, viewport);
  await logIn(page);
  const backgrounds = new Set();
  for (const place of PLACES) {
    expect(await visit(page, place)).not.toContain("canary-");
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect([place, await overflowOf(page)]).toEqual([place, 0]);
      backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${device}-${place}-${colorScheme}.png`) });
    }
  }
  expect(backgrounds.size).toBe(2);
});

test("hostile names and log text stay text", async () => {
  const { start } = await createContainer(
    ["--restart=always", `--label=com.docker.compose.project=${HOSTILE}`, "--label=com.docker.compose.service=web"],
    ["sh", "-c", `echo "error: ${HOSTILE}"; exit 1`],
  );
  await start();
  const { url } = await startService({ HOMELAB_WRITES: "docker", HOMELAB_OFF: "k8s" });
  const { call } = await connect("1.x", url);
  await call("docker_restart", { name: HOSTILE });
  const page = await open(url);
  await logIn(page);
  const staysText = async () => {
    expect(await textOf(page)).toContain("<img src=x onerror=alert(1)>");
    expect(await page.locator("img, script").count()).toBe(0);
    expect(await overflowOf(page)).toBe(0);
  };
  await expect.poll(() => visit(page, "Overview"), { timeout: 30_000, interval: 1000 }).toContain("<img src");
  await staysText();
  await page.goto(`${url}/audit?show=all`);
  await staysText();
});
