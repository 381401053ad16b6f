import { LabError } from "@homelab/mcp-core";
import { refuseProbes, selectorText } from "@homelab/prometheus-model";
import type { LokiClient } from "../client.js";
import { find, matcherOf, type Node, parseLogql, stagesOf } from "../engine/syntax.js";
import type { Window } from "../window.js";

/** Loki matches a selector against raw labels, which may hold a credential too. */
export async function checkSelectors(client: LokiClient, query: Node, window: Window): Promise<void> {
  const selectors = find(query, "Selector").map((selector) => find(selector, "Matcher").map(matcherOf));
  await refuseProbes(selectors, [], (label, scope) =>
    client.labelValues(label, window, scope.length > 0 ? selectorText(scope) : undefined),
  );
}

export async function checkSelector(client: LokiClient, text: string, window: Window): Promise<void> {
  const query = parseLogql(text);
  if (query.name !== "LogExpr" || stagesOf(query).length > 0)
    throw new LabError("input", 'selector takes only labels, such as {namespace="home"}');
  await checkSelectors(client, query, window);
}
