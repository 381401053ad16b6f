import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { pod } from "../../test/objects.js";

const pods = (page: number) => Array.from({ length: 400 }, (_, index) => pod(`a/pod-${page}-${index * 7919}`));
const packed = (body: Buffer | ReadableStream) =>
  new Response(body, { headers: { "content-encoding": "gzip", "content-type": "application/json" } });
const pageOf = (page: number, token?: string) =>
  gzipSync(JSON.stringify({ metadata: { resourceVersion: "1", continue: token }, items: pods(page) }));

test("compressed pages are read, and the next is asked for while one is still arriving", async () => {
  const first = pageOf(1, "second");
  let finishFirst = () => {};
  const { server } = await startCluster([], {
    intercept(request, { searchParams }) {
      if (request.headers.get("accept-encoding") !== "gzip") return undefined;
      if (searchParams.get("continue") === "second") {
        finishFirst();
        return packed(pageOf(2));
      }
      const start = (controller: ReadableStreamDefaultController) => {
        controller.enqueue(first.subarray(0, -100));
        finishFirst = () => {
          controller.enqueue(first.subarray(-100));
          controller.close();
        };
      };
      return packed(new ReadableStream({ start }));
    },
  });
  expect(await server.ask("k8s_list_pods")).toContain("Pods: 800.");
});

test.each([
  ["is cut short", () => pageOf(1).subarray(0, -100), "broken JSON"],
  ["is not gzip", () => Buffer.from("{}"), "cannot be unpacked"],
  ["unpacks to too much", () => gzipSync(Buffer.alloc(65 * 1024 * 1024), { level: 1 }), "cannot be unpacked"],
])("a compressed page that %s is an error", async (_, body, words) => {
  const { server } = await startCluster([], { intercept: () => packed(body()) });
  expect(await server.fail("k8s_list_pods")).toContain(words);
});

test("a page whose connection breaks is asked for again", async () => {
  let asked = 0;
  const pull = (controller: ReadableStreamDefaultController) =>
    sleep(50).then(() => controller.error(new Error("The connection broke")));
  const broken = () =>
    new ReadableStream({ start: (controller) => controller.enqueue(pageOf(1).subarray(0, -100)), pull });
  const { server } = await startCluster([], {
    intercept: (request) =>
      request.headers.get("accept-encoding") === "gzip" ? packed(asked++ === 0 ? broken() : pageOf(1)) : undefined,
  });
  expect(await server.ask("k8s_list_pods")).toContain("Pods: 400.");
});
