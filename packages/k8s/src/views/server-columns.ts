import { clip, isSecretName, type Row } from "@homelab/mcp-core";
import { apiPathOf, type Kind } from "../api/kinds.js";
import type { Cluster } from "../client.js";
import { pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";

interface Table {
  columnDefinitions?: { name: string; priority?: number }[];
  rows?: { cells: unknown[]; object: KubeObject }[];
}

const AS_TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json";
const MOST_ROWS = 2000;

/** The columns that kubectl would print, by object path. They are how a custom resource says what matters. */
export async function serverColumns(client: Cluster, kind: Kind, namespace?: string): Promise<Map<string, Row>> {
  const { columnDefinitions = [], rows } = await client.http.json<Table>(apiPathOf(kind, namespace), {
    headers: { accept: AS_TABLE },
    query: { limit: MOST_ROWS },
  });
  const columns = columnDefinitions
    .map(({ name, priority }, index) => ({ name: name.toLowerCase(), priority, index }))
    .filter(({ name, priority }) => !priority && !/^(?:name|age|created at)$/.test(name))
    // A column called "secret" names a Secret; one called "password" or "token" may hold one.
    .filter(({ name }) => name === "secret" || !isSecretName(name));
  const rowOf = (cells: unknown[]): Row =>
    Object.fromEntries(columns.map(({ name, index }) => [name, showCell(cells[index])]));
  return new Map((rows ?? []).map(({ cells, object }) => [pathOf(object), rowOf(cells)]));
}

function showCell(cell: unknown): string | undefined {
  if (cell == null || cell === "<none>") return undefined;
  return clip(typeof cell === "object" ? JSON.stringify(cell) : String(cell), 120);
}
