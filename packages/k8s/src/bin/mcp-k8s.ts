#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { k8s } from "../index.js";

void runCli({ name: "mcp-k8s", version, plugins: [k8s] });
