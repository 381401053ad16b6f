import { type CheckContext, type Checkup, explain } from "@homelab/mcp-core";
import { gather, type Hosts } from "./client.js";
import { isConnectionFailure } from "./shell/ssh.js";
import { vitals } from "./system/vitals.js";

/** To the overview a silent host is a finding. Here it is a failure, since its name or key may be wrong. */
export async function run({ client }: CheckContext<Hosts>): Promise<Checkup> {
  const { results, failures } = await gather(client.machines, (machine) => machine.ask({ vitals }));
  const systems = results.map(({ machine, value }) => `${machine.name}: ${value.vitals.system ?? value.vitals.kernel}`);
  const reasons = failures.map(({ error }) => {
    const needsFix = isConnectionFailure(error) && !error.fix;
    return needsFix ? `${error.message}. Check that ssh logs in there without a prompt.` : explain(error);
  });
  return { version: systems.join(", "), failures: reasons };
}
