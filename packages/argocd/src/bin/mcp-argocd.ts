#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { argocd } from "../index.js";

void runCli({ name: "mcp-argocd", version, plugins: [argocd] });
