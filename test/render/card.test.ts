import { createCanvas, loadImage } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { ALT_LIMIT, renderCard } from "../../src/render/card.js";
import { poemText } from "../../src/render/text.js";

const sonnet = (title, line) => ({ title, voice: "keats", lines: Array(14).fill(line), stanzas: [4, 4, 4, 2] });
const usual = sonnet("The Sea", "And kept his chamber window open wide;");
const longest = sonnet(
  "Wide Words ".repeat(9).trim(),
  "Through thoughts whose strengths stretched wheresoe'er they breathed, screamed, thronged,",
);
const unbroken = sonnet("W".repeat(100), "m".repeat(70));

/** The least distance from any ink to an edge of the image. */
async function marginOf(png) {
  const image = await loadImage(png);
  const { width, height } = image;
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  let margin = Infinity;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (data[4 * pixel + 1] < 128) margin = Math.min(margin, x, y, width - x, height - y);
  }
  return { margin, width, height };
}

test.each(Object.entries({ usual, longest, unbroken }))(
  "the %s card keeps its margins and is small enough to post",
  async (_, poem) => {
    const { png, width, height, alt } = await renderCard(poem);
    const { margin, ...size } = await marginOf(png);
    expect(size).toEqual({ width, height });
    expect(margin).toBeGreaterThan(70);
    expect(margin).toBeLessThan(130);
    expect(png.length).toBeLessThan(1_000_000);
    expect(alt.length).toBeLessThanOrEqual(ALT_LIMIT);
  },
);

test("the alt text is the whole poem, or as many whole words as fit", async () => {
  expect((await renderCard(usual)).alt).toBe(poemText(usual));
  const { alt } = await renderCard(longest);
  expect(alt.at(-1)).toBe("…");
  expect(poemText(longest).slice(0, alt.length).trimEnd()).toBe(alt.slice(0, -1));
});
