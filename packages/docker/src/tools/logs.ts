import { logArguments } from "@homelab/mcp-core";
import { readTool } from "../client.js";
import { groupName } from "../find.js";
import { logsOf } from "../logs.js";

export const logs = readTool({
  name: "docker_logs",
  description: "Logs of a container or Compose project: errors first, repeats folded.",
  keywords: "output stdout stderr tail grep",
  input: { name: groupName, ...logArguments },
  run: ({ name, ...query }, { client }) => logsOf(client, name, query),
});
