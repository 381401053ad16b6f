import { age, count } from "@homelab/mcp-core";
import { troublesIn } from "../devices.js";
import { readTool, withGap } from "./define.js";

export const problems = readTool({
  name: "home_assistant_problems",
  description: "Devices that are unavailable, and flat batteries.",
  keywords: "smart home offline dead sensor zigbee low battery replace not responding",
  input: {},
  async run(_, { client }) {
    const home = await client.home();
    const { unavailable, flat } = troublesIn(home, client.rules);
    const batteries = `${count(flat.length, "battery", "batteries")} at or below ${client.rules.lowBattery}%`;
    const sections = [
      {
        title: "Unavailable",
        rows: unavailable.map(({ name, area, entities, since }) => ({
          device: name,
          area,
          integration: entities[0]?.platform,
          for: age(since),
        })),
      },
      { title: "Flat", rows: flat.map(({ name, area, level }) => ({ device: name, area, battery: level })) },
    ];
    return withGap({ summary: `${count(unavailable.length, "device")} unavailable, ${batteries}.`, sections }, home);
  },
});
