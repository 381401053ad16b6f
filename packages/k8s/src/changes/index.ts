import type { Tool } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { apply } from "./apply.js";
import { cordon, uncordon } from "./cordon.js";
import { remove } from "./delete.js";
import { drain } from "./drain.js";
import { exec } from "./exec.js";
import { patch } from "./patch.js";
import { restart } from "./restart.js";
import { rollback } from "./rollback.js";
import { runCronJob } from "./run-cronjob.js";
import { scale } from "./scale.js";
import { setImage } from "./set-image.js";

export const changeTools: Tool<Cluster>[] = [
  scale,
  restart,
  rollback,
  setImage,
  apply,
  patch,
  remove,
  runCronJob,
  cordon,
  uncordon,
  drain,
  exec,
];
