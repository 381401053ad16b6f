import { expect, test } from "vitest";
import { startStack } from "../../test/stack.js";

test("streams, without idle clients", async () => {
  expect(await (await startStack()).ask("media_playing")).toMatchInlineSnapshot(`
    "Streams playing on jellyfin: 2.
    user | title | at | device | from | how
    family | Metropolis (1927) | 41m of 2h28m | Living room TV, Android TV | - | direct
    guest | Harbour Lights S03E04 | 12m of 52m, paused | Firefox, Jellyfin Web | 198.51.100.24 | transcoding to h264 720p on the CPU (VideoCodecNotSupported)"
  `);
});

test("a remux is not called a transcode", async () => {
  const stack = await startStack();
  Object.assign(stack.state.jellyfin.sessions[1]!, { TranscodingInfo: { IsVideoDirect: true, IsAudioDirect: true } });
  expect(await stack.ask("media_playing")).toMatch(/\| remuxing$/);
});

test("without Jellyfin it says what is missing", async () => {
  expect(await (await startStack({ only: ["sonarr"] })).fail("media_playing")).toContain("needs Jellyfin");
});
