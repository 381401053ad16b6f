import { age, type ChangeEvent, explain, type Timeline } from "@homelab/mcp-core";
import { gather, type Hosts } from "../client.js";
import { type Probe, tagged } from "../shell/script.js";
import { packageHistory } from "../system/packages.js";

const HOSTS_NAMED = 3;

/** When each boot began. The kernel knows the present one, and a persistent journal those before it. */
const boots: Probe<number[]> = {
  script: `grep '^btime ' /proc/stat
TZ=UTC timeout 2 journalctl --no-pager --list-boots`,
  read({ lines }) {
    const earlier = lines.flatMap((line) => /^ *-\d+ \w{32} \w+ (\S+ \S+) UTC/.exec(line)?.[1] ?? []);
    return [
      ...earlier.map((time) => Date.parse(`${time}Z`)),
      ...tagged(lines, "btime").map((seconds) => Number(seconds) * 1000),
    ];
  },
};

export async function changes(client: Hosts, since: Date): Promise<Timeline> {
  const { results, failures } = await gather(client.machines, (machine) => machine.ask({ boots, packageHistory }));
  const events = results.flatMap(({ machine, value }): ChangeEvent[] =>
    [...value.boots.map((time) => ({ time, what: "booted" })), ...value.packageHistory.runs]
      .filter(({ time }) => time >= since.getTime())
      .map((event) => ({ ...event, subject: machine.name, about: { ref: machine.ref } })),
  );
  const reaches = results.map(({ machine, value }) => {
    const [[firstBoot], { oldest }] = [value.boots, value.packageHistory];
    return `${machine.name} boots ${firstBoot ? age(firstBoot) : "unknown"}, packages ${oldest ? age(oldest) : "unknown"}`;
  });
  const gaps = failures.map(({ error }) => `not checked: ${explain(error)}`);
  // Every system's reach shares one line, so many hosts must not fill it.
  const shown = (parts: string[]): string[] =>
    parts.length > HOSTS_NAMED ? [...parts.slice(0, HOSTS_NAMED), `and ${parts.length - HOSTS_NAMED} more`] : parts;
  return { events, reach: [...shown(reaches), ...shown(gaps)].join("; ") };
}
