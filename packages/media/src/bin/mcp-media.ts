#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { media } from "../index.js";

void runCli({ name: "mcp-media", version, plugins: [media] });
