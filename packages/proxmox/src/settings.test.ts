import { expect, test } from "vitest";
import { startLab } from "../test/lab.js";
import { endpointsOf } from "./settings.js";

const SECRET = "canary-proxmox-token-secret";

test.each([
  `PVEAPIToken=mcp@pve!demo=${SECRET}`,
  `Authorization: PVEAPIToken=mcp@pve!demo=${SECRET}`,
  `'mcp@pve!demo=${SECRET}'`,
  `mcp@pve\\!demo=${SECRET}`,
  `mcp@pve!demo ${SECRET}\n`,
])("accepts the token pasted as %j", async (token) => {
  const lab = await startLab({ PROXMOX_TOKEN: token });
  expect(await lab.ask("proxmox_nodes")).toContain("has quorum");
});

test("the secret alone is a mistake that says what is missing, and is not echoed", async () => {
  const lab = await startLab({ PROXMOX_TOKEN: SECRET });
  const error = await lab.fail("proxmox_nodes");
  expect(error).toContain("user@realm!id=secret");
  expect(error).not.toContain(SECRET);
  expect(lab.sent).toEqual([]);
});

test("the token's secret half is masked wherever it turns up", async () => {
  const lab = await startLab();
  lab.guest("unifi").config.description = `reach the API with ${SECRET} from here`;
  expect(await lab.ask("proxmox_describe", { name: "unifi", notes: true })).toContain("with [redacted] from here");
});

test.each([
  ["pve1", "https://pve1:8006"],
  ["192.0.2.11:8007", "https://192.0.2.11:8007"],
  ["pve.lab.example:443", "https://pve.lab.example"],
  ["[2001:db8::1]", "https://[2001:db8::1]:8006"],
  ["https://pve.lab.example/", "https://pve.lab.example"],
  ["https://pve1:8006/#v1:0:18:4", "https://pve1:8006"],
  ["https://lab.example/pve/api2/json/", "https://lab.example/pve"],
])("reads the URL %s", (given, url) => {
  expect(endpointsOf({ url: [given], token: "" })).toEqual([{ url, fingerprint: undefined }]);
});

test("each URL gets its own fingerprint, or all get the one", () => {
  const pins = (fingerprint: string[]) =>
    endpointsOf({ url: ["a", "b", "c"], token: "", fingerprint }).map((endpoint) => endpoint.fingerprint);
  expect(pins(["1", "2", "3"])).toEqual(["1", "2", "3"]);
  expect(pins(["1"])).toEqual(["1", "1", "1"]);
  expect(() => pins(["1", "2"])).toThrow("3 URLs but 2 fingerprints");
});
