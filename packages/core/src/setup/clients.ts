import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Environment } from "../plugin/plugin.js";
import { homeOf } from "../settings/file.js";

export interface McpClient {
  id: string;
  title: string;
  /** Its settings for all projects. */
  files: string[];
  /** The key that holds its servers. */
  key: string;
  /** Its entries say `type: "stdio"`. */
  isTyped?: boolean;
  /** Its file is YAML, with the servers in a list. */
  isYaml?: boolean;
}

export function clientsOf(env: Environment, platform: NodeJS.Platform = process.platform): McpClient[] {
  const home = homeOf(env);
  const apps = appsFolder(home, env, platform);
  const code = join(apps, "Code", "User");
  const client = (id: string, title: string, files: string[], rest?: Partial<McpClient>): McpClient => ({
    id,
    title,
    files,
    key: "mcpServers",
    ...rest,
  });
  return [
    client("claude-desktop", "Claude Desktop", [join(apps, "Claude", "claude_desktop_config.json")]),
    client("claude-code", "Claude Code", [join(env.CLAUDE_CONFIG_DIR || home, ".claude.json")], { isTyped: true }),
    client("cursor", "Cursor", [join(home, ".cursor", "mcp.json")], { isTyped: true }),
    client("vscode", "VS Code", [join(code, "mcp.json")], { key: "servers", isTyped: true }),
    client("continue", "Continue", [join(home, ".continue", "config.yaml")], { isYaml: true }),
    client("cline", "Cline", clineFiles(home, code, env)),
  ];
}

function appsFolder(home: string, env: Environment, platform: NodeJS.Platform): string {
  if (platform === "darwin") return join(home, "Library", "Application Support");
  if (platform === "win32") return env.APPDATA || join(home, "AppData", "Roaming");
  return env.XDG_CONFIG_HOME || join(home, ".config");
}

/** Cline's command line and its VS Code extension each have a file. Those that are installed are meant. */
function clineFiles(home: string, code: string, env: Environment): string[] {
  const fileIn = (folder: string): string => join(folder, "settings", "cline_mcp_settings.json");
  const own = env.CLINE_MCP_SETTINGS_PATH || fileIn(join(home, ".cline", "data"));
  const installed = [own, fileIn(join(code, "globalStorage", "saoudrizwan.claude-dev"))].filter((file) =>
    existsSync(dirname(dirname(file))),
  );
  return installed.length > 0 ? installed : [own];
}
