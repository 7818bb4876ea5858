// How the result was reached: the methods paragraph, and the first paper's figures 2 to 4.

function drawMethod({ blocks, keywords, totals }) {
  const span = [blocks[0].start, blocks.at(-1).end];
  const byBlock = (title, y, noun) =>
    figure(title, `per ${blockLength}`, countChart({ rows: blocks, y, noun, height: 150, span, label: `${title} in each block` }));
  const patterns = (title, note, trivial, fill) => {
    const chosen = keywords.filter(({ is_trivial }) => is_trivial === trivial);
    const none = trivial ? "No keyword was frequent all through these posts without bursting." : "There are none.";
    return figure(title, note, chosen.length ? patternCharts(chosen, [0, blocks.length - 1], fill) : el("p.quiet", none));
  };
  byId("methods").after(el("p.caption", copyButton("Copy this paragraph", () => byId("methods").textContent)));
  byId("method").append(
    el("h3.minor", "Keywords over time"),
    el(
      "p.prose",
      `The posts were cut into blocks of ${blockLength in UNITS ? "one " : ""}${blockLength}. `,
      `Keywords that were frequent in at least one block: ${number(totals.keywords)}. `,
      totals.trivial_keywords > 0 && `Of those, ${number(totals.trivial_keywords)} never rose far enough above their usual rate, and were set aside as trivial.`,
    ),
    el("div.pair", byBlock("Posts", "posts", "post"), byBlock("Frequent keywords", "keywords", "frequent keyword")),
    el(
      "div.pair",
      patterns("Trivial keywords", "are frequent but never burst", true, "var(--quiet)"),
      patterns("Event keywords", "burst", false, "var(--accent)"),
    ),
    el("p.caption", "A keyword has a bar in each block where it is frequent. The number is its highest count."),
  );
}
