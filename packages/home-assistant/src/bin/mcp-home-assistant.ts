#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { homeAssistant } from "../index.js";

void runCli({ name: "mcp-home-assistant", version, plugins: [homeAssistant] });
