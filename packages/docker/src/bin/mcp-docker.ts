#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { docker } from "../index.js";

void runCli({ name: "mcp-docker", version, plugins: [docker] });
