import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { startDemo } from "../test/demo.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

it.each([
  ["agrees with ours but it answers slowly", 0],
  ["is ahead", 90_000],
  ["is behind", -90_000],
])("events are asked for up to the engine's present when its clock %s", async (_, offset) => {
  const { server, wire } = await startDemo();
  let until = NaN;
  wire.intercept = (request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname.endsWith("/events")) until = Number(searchParams.get("until")) * 1000;
    if (!pathname.endsWith("/info")) return undefined;
    if (offset >= 0) vi.setSystemTime(Date.now() + 300);
    return Response.json({ Name: "box", SystemTime: new Date(Date.now() + offset).toISOString() });
  };
  await server.ask("docker_events");
  await server.ask("docker_events");
  expect(until).toBeCloseTo(Date.now() + offset, -1);
});
