// How the result was reached: the steps, the settings, and the first paper's figures 2 to 4.

const COMMON_SETTINGS = {
  method: "Method",
  block: "Block",
  time_zone: "Blocks follow the clock of",
  languages: "Stop words of",
  stop_words: "Other words ignored",
  unigrams: "Single words as keywords",
  gamma: "Frequent above this share of a block (γ)",
  min_frequency: "Fewest uses in a block",
  min_rise: "Least rise",
};
const METHOD_SETTINGS = {
  default: { detail: "Detail" },
  paper: {
    co_occurring: "Co-occurring bigrams",
    alpha: "Weight of content (α)",
    beta: "Weight of appearance (β)",
    threshold: "Clusters merge above",
  },
};

function drawMethod({ blocks, keywords, settings, totals }) {
  const span = [blocks[0].start, blocks.at(-1).end];
  const byBlock = (title, y, noun) =>
    figure(title, `per ${blockLength}`, countChart({ rows: blocks, y, noun, height: 150, span, label: `${title} in each block` }));
  const patterns = (title, note, trivial, fill) => {
    const chosen = keywords.filter(({ is_trivial }) => is_trivial === trivial);
    return figure(title, note, chosen.length ? patternCharts(chosen, [0, blocks.length - 1], fill) : el("p.quiet", trivial ? "No keyword was frequent all through these posts without bursting." : "There are none."));
  };
  byId("method").append(
    el("div.pair", el("div", el("h3.minor", "Steps"), steps(totals, settings)), settingsTable(settings)),
    el("div.pair", byBlock("Posts", "posts", "post"), byBlock("Frequent keywords", "keywords", "frequent keyword")),
    el(
      "div.pair",
      patterns("Trivial keywords", "are frequent but never burst", true, "var(--quiet)"),
      patterns("Event keywords", "burst", false, "var(--accent)"),
    ),
    el("p.caption", "A keyword has a bar in each block where it is frequent. The number is its highest count."),
  );
}

function steps({ posts, rejects, keywords, trivial_keywords, events, stories, event_posts }, { unigrams }) {
  const step = (figure, ...words) => el("li", el("b", figure), " ", words);
  return el(
    "ol.steps",
    step(count(posts, "post"), `were cut into blocks of ${blockLength in UNITS ? "one " : ""}${blockLength}.`, rejects > 0 && ` Records that could not be read: ${number(rejects)}.`),
    step(count(keywords, "keyword"), `(${unigrams ? "single words" : "pairs of words"}) were frequent in at least one block.`),
    step(number(trivial_keywords), "of them never rose far above their usual rate, and were set aside as trivial."),
    step(count(events, "event"), `came from grouping the rest by their words and their timing. They hold ${count(event_posts, "post")}. An event’s expected posts are what its keywords would have had at their usual rate.`),
    step(count(stories, "story", "stories"), "came from grouping related events."),
    report.corrections.length > 0 && step(count(report.corrections.length, "correction"), `by the report’s maker: ${corrections()}.`),
    report.sampled && step("Moods and names", "of the larger events were read from a random sample of their posts. Each event’s panel gives its size."),
  );
}

function corrections() {
  const done = { title: "renamed", hide: "hidden", merge: "merged" };
  return d3.groups(report.corrections, ({ action }) => action).map(([action, made]) => `${made.length} ${done[action]}`).join(", ");
}

function settingsTable(settings) {
  const shown = (value) => {
    if (Array.isArray(value)) return value.join(", ") || "none";
    if (typeof value === "boolean") return value ? "yes" : "no";
    return typeof value === "number" ? d3.format(".3~r")(value) : value;
  };
  const rows = Object.entries({ ...COMMON_SETTINGS, ...METHOD_SETTINGS[settings.method] }).map(([name, label]) => {
    const chosen = name in COMMON_SETTINGS && settings.chosen.includes(name);
    return el("tr", el("th", { scope: "row" }, label), el("td", el("bdi", shown(settings[name])), chosen && el("small", " chosen from the posts")));
  });
  return el("table.settings", el("caption", "Settings"), el("tbody", rows));
}
