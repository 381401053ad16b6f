#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { grafana } from "../index.js";

void runCli({ name: "mcp-grafana", version, plugins: [grafana] });
