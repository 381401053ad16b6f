import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { bytes, chartArgument, definePlugin, maskSecrets, number, type Plot, toolsFor } from "../index.js";
import { within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import { startTestServer } from "../testing/server.js";
import { chartSvg } from "./svg.js";

const START = new Date(2026, 0, 5, 9).getTime();
const seriesOf = (label: string, values: number[]) => ({
  label,
  points: values.map((value, index) => [START + index * 600_000, value] as const),
});
const draw = (series: Plot["series"], format = number) => chartSvg("Title", [{ series, format }], (text) => text)!;
const textsIn = (svg: string) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text!);
const lineIn = (svg: string) => /<path d="([^"]*)" stroke="#0072b2"/.exec(svg)![1]!;

test("axes have round values in the unit, and times", () => {
  const texts = textsIn(
    draw(
      [
        seriesOf(
          "memory",
          [0, 1, 2, 3, 3, 3, 3.7].map((size) => size * 2 ** 30),
        ),
      ],
      bytes,
    ),
  );
  expect(texts).toEqual(expect.arrayContaining(["0B", "1Gi", "4Gi", "09:00", "09:30", "10:00", "memory"]));
});

test.each([[[5, 5]], [[0, 0]], [[-3, -1]], [[7]], [[1e9, 1e9 + 0.001]]])(
  "%j has an axis of distinct values",
  (values) => {
    const svg = draw([seriesOf("", values)]);
    const texts = textsIn(svg);
    expect(svg).not.toContain("NaN");
    expect(texts).toContain("0");
    expect(new Set(texts).size).toBe(texts.length);
  },
);

test("the line breaks at unknown and missing samples", () => {
  const { label, points } = seriesOf("up", [1, 1, NaN, 1, 1, 1, 1, 1, 1]);
  expect(lineIn(draw([{ label, points: points.toSpliced(5, 2) }])).replace(/[^ML]/g, "")).toBe("MLMLML");
});

test("only the first series are drawn, and the rest counted", () => {
  const texts = textsIn(draw(Array.from({ length: 30 }, (_, n) => seriesOf(`pod-${n}`, [n, n]))));
  expect(texts.filter((text) => text.startsWith("pod-"))).toHaveLength(8);
  expect(texts).toContain("and 22 more, not drawn");
});

test("labels are redacted, and stay text", () => {
  const svg = within({ redactor: new Redactor() }, () => {
    maskSecrets(["canary-chart-1f3a"]);
    const series = [seriesOf("canary-chart-1f3a", [1, 2]), seriesOf('</text><image href="x"/>', [1, 2])];
    return chartSvg("password=canary-title", [{ title: "canary-chart-1f3a", series, format: number }], (text) => text);
  });
  expect(svg).not.toMatch(/canary|<image/);
  expect(svg).toContain("[redacted]");
});

test("a client gets a PNG beside the text when it asks, or is told why not", async () => {
  const history = toolsFor<object>().readTool({
    name: "meter_history",
    description: "Readings.",
    input: { values: z.array(z.number()), chart: chartArgument },
    run: async ({ values, chart }) => ({
      summary: "Readings.",
      plots: chart ? [{ series: [seriesOf("Küche & \u0000<кухня>", values)], format: number }] : undefined,
    }),
  });
  const plugin = definePlugin({
    id: "meter",
    title: "Meter",
    settings: z.object({}),
    detect: () => ({}),
    connect: () => ({}),
    tools: [history],
  });
  const server = await startTestServer({ plugins: [plugin] });
  onTestFinished(() => server.close());
  const contentOf = async (args) =>
    (await server.client.callTool({ name: "meter_history", arguments: args })).content as any[];

  const [text, image] = await contentOf({ values: [1, 3, 2], chart: true });
  expect([text.text, image.type, image.mimeType]).toEqual(["Readings.", "image", "image/png"]);
  const png = Buffer.from(image.data, "base64");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1000]);
  expect(await contentOf({ values: [1, 3, 2] })).toHaveLength(1);
  expect(await contentOf({ values: [], chart: true })).toEqual([
    { type: "text", text: "Readings.\nNo chart: there is no series over time." },
  ]);
});
