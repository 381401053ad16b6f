import { setTimeout as sleep } from "node:timers/promises";
import { duration, explain, LabError, type Outcome, progress, some, waitUntil, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { onlyOne, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import { plain, reasonOf, sh } from "../shell/script.js";
import {
  describeFailure,
  describeState,
  findUnit,
  hasFailed,
  shortName,
  statusOf,
  unitMatcher,
  type UnitStatus,
} from "../system/units.js";

const { changeTool } = toolsFor<Hosts>();

const START_LIMIT = 120_000;
/** systemd calls a simple service active as soon as it is forked, though it may crash at once. */
const TIME_TO_CRASH = 2000;
const CONNECTING_UNITS = /^(?:sshd?|networking|NetworkManager|systemd-networkd|tailscaled|wg-quick@.*)\.service$/;

export const restart = changeTool({
  name: "host_restart",
  description: "Restart a systemd unit that the operator has allowed.",
  keywords: "service systemctl daemon start bounce",
  input: { host: z.string().optional().describe("Needed if several allow it"), name: z.string().describe("A unit") },
  async plan({ host, name }, { client }) {
    const chosen = client.choose(host);
    const allowing = chosen.filter((machine) => machine.allowed("restartable").length > 0);
    if (allowing.length === 0) throw notAllowed(name, chosen);
    const machine = onlyOne(allowing);
    const found = await findUnit(machine, name);
    if (!(await unitMatcher(machine.allowed("restartable")))(found)) throw notAllowed(found, [machine]);
    const unit = await statusOf(machine, found);
    const { LoadState, RequiredBy, BoundBy, ConsistsOf } = unit.properties;
    if (LoadState !== "loaded")
      throw new LabError("refused", `${found} on ${machine.name} cannot start: it is ${LoadState}`);
    const dependents = [RequiredBy, BoundBy, ConsistsOf].flatMap((names) => names?.split(" ") ?? []);
    return {
      summary: `Restart ${found} on ${machine.name}`,
      risk: "disruptive",
      // Both spellings, so that the protected setting may use either.
      targets: [
        { name: `${machine.name}/${shortName(found)}`, ref: machine.unitRef(found) },
        { name: `${machine.name}/${found}`, isSelf: await machine.isServerIn(found) },
      ],
      preview: [{ facts: { now: describeState(unit), "restarts with it": some([...new Set(dependents)]) } }],
      warnings: CONNECTING_UNITS.test(found) ? [`If it does not come back, ${machine.name} may be out of reach.`] : [],
      // A unit that crashes over and over has a new invocation each time, so its state is left out.
      fingerprint: [machine.name, found],
      subject: { machine, name: found },
      check: client.call("host_services", machine, { name: shortName(found) }),
    };
  },
  async apply({ machine, name }) {
    const where = `${name} on ${machine.name}`;
    const { restart: request } = await machine.ask({
      restart: plain(sh`${machine.asRoot} systemctl --no-ask-password --no-block restart ${name}`),
    });
    if (request.exitCode !== 0)
      throw new LabError("denied", `Cannot restart ${where}: ${reasonOf(machine.asRoot[0] ?? "systemctl", request)}`, {
        fix: "It takes root, a polkit rule, or a sudoers rule and HOST_SUDO=true.",
      });
    progress(`waiting for ${where}`);
    return watch(machine, name, where).catch((error: unknown) => ({
      summary: `The restart of ${where} was accepted, but its outcome is unknown: ${explain(error)}`,
      undo: false as const,
    }));
  },
});

function notAllowed(name: string, machines: Machine[]): LabError {
  const allowed = machines.flatMap((machine) => machine.allowed("restartable"));
  return new LabError(
    "refused",
    `Nothing has changed: ${name} may not be restarted (allowed: ${some(allowed, 12) || "none"})`,
    {
      fix: "Only the operator can allow it, in HOST_RESTARTABLE.",
    },
  );
}

async function watch(machine: Machine, name: string, where: string): Promise<Outcome> {
  const observe = (): Promise<UnitStatus> => statusOf(machine, name);
  const started = await waitUntil(observe, ({ properties }) => properties.Job === undefined, START_LIMIT);
  if (!started.done)
    return {
      summary: `${where} is still ${started.value.properties.ActiveState} after ${duration(START_LIMIT)}.`,
      undo: false,
    };
  await sleep(TIME_TO_CRASH);
  const unit = await observe();
  const { ActiveState, SubState, InvocationID, Type } = unit.properties;
  const failure = (what: string): Outcome => ({ summary: `${where} ${what}.`, failed: true, undo: false });
  if (hasFailed(unit)) return failure(`was restarted and ${describeFailure(unit).replace(/^crash/, "is in a crash")}`);
  if (ActiveState === "active" && InvocationID !== started.value.properties.InvocationID)
    return failure("was restarted, then exited and was started again");
  if (ActiveState === "active") return { summary: `Restarted ${where}; it is ${SubState}.`, undo: false };
  if (Type === "oneshot")
    return { summary: `Started ${where}; it is ${ActiveState} again, and has not failed.`, undo: false };
  return failure(`is ${ActiveState} after the restart`);
}
