import { expect, test } from "vitest";
import { track } from "./track.js";

const problem = (key: string, more = {}) => ({
  key,
  subject: key,
  problem: "down",
  severity: "critical",
  sources: ["k8s"],
  explains: [],
  ...more,
});
const seen = (...problems) => ({ problems, gaps: [] });
const silent = (source: string, ...problems) => ({
  problems,
  gaps: [{ source, key: source, why: "no answer", isWhole: true }],
});
const partly = (...problems) => ({ problems, gaps: [{ source: "k8s", key: "k8s pods", why: "403", isWhole: false }] });
const plex = problem("plex");
const vm = problem("vm", { sources: ["proxmox", "k8s"], explains: ["plex"] });

/** What each check would tell. */
function told(...reports): string[] {
  let tracked = [];
  return reports.map((report) => {
    const news = track(tracked, report);
    tracked = news.tracked;
    return [...news.appeared.map(({ key }) => `+${key}`), ...news.cleared.map(({ key }) => `-${key}`)].join();
  });
}

test("a problem is told when two checks see it, and cleared when two miss it", () => {
  expect(told(seen(plex), seen(plex), seen(plex), seen(), seen(), seen())).toEqual(["", "+plex", "", "", "-plex", ""]);
});

test("flapping is no news", () => {
  expect(told(seen(plex), seen(), seen(plex), seen())).toEqual(["", "", "", ""]);
  expect(told(seen(plex), seen(plex), seen(), seen(plex), seen(), seen(plex)).slice(2)).toEqual(["", "", "", ""]);
});

test("a source that does not answer clears nothing, and is news itself", () => {
  const reports = [seen(plex), seen(plex), silent("k8s"), silent("k8s"), silent("k8s"), seen(plex), seen(plex)];
  expect(told(...reports)).toEqual(["", "+plex", "", "+silent k8s", "", "", "-silent k8s"]);
});

test("a new gap in a source clears nothing, and one that it always had does not hold a problem for ever", () => {
  expect(told(seen(plex), seen(plex), partly(), partly(), partly()).slice(2)).toEqual(["", "", ""]);
  expect(told(partly(plex), partly(plex), partly(), partly()).slice(2)).toEqual(["", "-plex"]);
});

test("effects are no news while their cause is out of sight, but are once it has cleared", () => {
  expect(told(seen(vm), seen(vm), silent("proxmox", plex), silent("proxmox", plex)).slice(2)).toEqual([
    "",
    "+silent proxmox",
  ]);
  expect(told(seen(vm), seen(vm), seen(plex), seen(plex)).slice(2)).toEqual(["", "+plex,-vm"]);
});

test("a problem that another comes to explain has not cleared", () => {
  expect(told(seen(plex), seen(plex), seen(vm), seen(vm), seen(vm)).slice(2)).toEqual(["", "+vm", ""]);
});

test("a warning that turns critical is told once more", () => {
  const mild = problem("plex", { severity: "warning" });
  const reports = [mild, mild, plex, plex, mild, plex, plex].map((one) => seen(one));
  expect(told(...reports)).toEqual(["", "+plex", "", "+plex", "", "", ""]);
});
