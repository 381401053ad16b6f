import { age } from "@homelab/mcp-core";
import type { Details } from "./api.js";
import type { Container } from "./container.js";

const UNITS: Record<string, string> = {
  second: "s",
  minute: "m",
  hour: "h",
  day: "d",
  week: "w",
  month: "mo",
  year: "y",
};

/** The CLI's status in fewer words: "up 3h, healthy", "exited 0, 2d ago". */
export function shortStatus({ status, state }: Container): string {
  return (status || state)
    .toLowerCase()
    .replace(/about an? /, "1 ")
    .replace("less than a second", "0s")
    .replace(/(\d+) (second|minute|hour|day|week|month|year)s?/, (_, amount, unit) => amount + UNITS[unit])
    .replace(/\((-?\d+)\)/, "$1,")
    .replace(/ \((.+)\)$/, ", $1");
}

/** "running for 3h, healthy", "exited 0". */
export function describeState({ State }: Details): string {
  if (State.Status === "exited") return `exited ${State.ExitCode}, ${age(State.FinishedAt)} ago`;
  if (State.Status !== "running") return State.Status;
  const health = State.Health?.Status === "starting" ? "health check pending" : State.Health?.Status;
  return [`running for ${age(State.StartedAt)}`, health].filter(Boolean).join(", ");
}
