import { minutesAgo } from "@homelab/mcp-core/demo";
import { demoStreams } from "../src/demo/story.js";
import { freezeTime, startLoki } from "./loki.js";

export function startDemo(env?: Record<string, string>) {
  freezeTime(minutesAgo(0));
  return startLoki({ streams: demoStreams() }, env);
}
