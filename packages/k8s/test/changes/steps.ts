import { planIn, type TestServer } from "@homelab/mcp-core/testing";

export function textOf(result: any): string {
  return result.content.map(({ text }: any) => text).join("\n");
}

/** The preview and the result of a change, whether its effect comes about or not. */
export async function attempt(server: TestServer, tool: string, args: Record<string, unknown>): Promise<string> {
  const preview = await server.ask(tool, args);
  let result: string;
  do result = textOf(await server.client.callTool({ name: "k8s_confirm", arguments: planIn(preview) }));
  while (result.startsWith("Still running"));
  return `${preview.replace(/^To apply.*\nplan: \w+\n/m, "")}\n\n${result}`;
}

/** Without times and generated names. */
export function steady(text: string): string {
  return text.replace(/ after \d+s|: \d{4}-\S+Z/g, "").replace(/-(?:[b-z2-9]{9}|manual)(?:-[b-z2-9]{5})+\b/g, "-…");
}
