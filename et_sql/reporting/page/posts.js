// Posts as the page quotes them, each with its credit and its source, and as a file to take away.

const LONG_POST = 420; // characters that show before "Show all"

/** Who wrote a post. A repost's time and address are the repost's own. */
function creditOf({ author, is_repost, original_author }) {
  const [writer, poster] = [original_author, author].map((handle) => handle && `@${handle}`);
  if (!is_repost) return poster ? [poster] : [];
  return [writer || "Writer unknown", poster ? `reposted by ${poster}` : "reposted"];
}

const textOf = (post) => (post.original_author ? post.text?.replace(REPOST_PREFIX, "") : post.text) ?? "";

function citation(post) {
  const source = [...creditOf(post), post.created_at !== null && citedTime(post), post.url ?? `post ${post.id}`];
  return `“${textOf(post)}” — ${source.filter(Boolean).join(", ")}`;
}

/** A sentence's last mark is no part of a link, and a link that was cut short leads nowhere. */
function linkInText(link, next) {
  const end = link.includes("(") ? /[.,;:!?'"]+$/ : /[.,;:!?'")\]]+$/;
  const address = link.replace(end, "");
  const isCut = next === "…" || link.endsWith("...");
  const shown = el("bdi.address", address);
  return [isCut ? shown : outLink(address, shown), link.slice(address.length)];
}

function quotation(text) {
  const handles = (piece) => pieces(piece, MENTION, (handle) => el("bdi", marked(handle)), marked);
  const quote = written("blockquote", text, pieces(text, LINK, linkInText, handles));
  if (text.length <= LONG_POST) return quote;
  const unfold = () => {
    quote.classList.remove("folded");
    button.remove();
  };
  const button = el("button.link.unfold", { onclick: unfold }, "Show all");
  quote.classList.add("folded");
  quote.addEventListener("focusin", unfold);
  return [quote, button];
}

function postCard(post, ...footer) {
  const [writer, reposter] = creditOf(post);
  return el(
    `li.post.${moodOf(post)}`,
    quotation(textOf(post)),
    el(
      "p.byline",
      writer && el("b.writer", el("bdi", writer)),
      reposter && el("span", reposter),
      post.created_at !== null && el("time", citedTime(post)),
      post.repeats > (post.reposts ?? 0) && el("b", `+ ${count(post.repeats, "repeat")}`),
      post.reposts > 0 && el("b", count(post.reposts, "repost")),
    ),
    el(
      "p.byline",
      post.label && moodTag(moodOf(post)),
      el("span", "id ", el("bdi.copyable", post.id)),
      post.url && el("span", outLink(post.url, /^https?:/i.test(post.url) ? "Open the post" : post.url)),
      copyButton("Copy", () => citation(post)),
      footer,
    ),
  );
}

/** Some posts, and a button for more. */
function postList(posts, { first = 5, footer = () => null } = {}) {
  const list = el("ul.posts");
  const more = el("button.button.more", { onclick: () => add(20).querySelector("a, button").focus() });
  function add(length) {
    const cards = posts.slice(list.children.length, list.children.length + length).map((post) => postCard(post, footer(post)));
    list.append(...cards);
    fill(more, `Show more (${number(posts.length - list.children.length)} left)`).hidden = list.children.length === posts.length;
    return cards[0];
  }
  add(first);
  return [list, more];
}

const FORMULA = new RegExp(report.rules.formula);
const UNSAFE = new RegExp(report.rules.unsafe, "g");

/** Saves posts as CSV that a spreadsheet opens as text, and that et-sql loads. */
function download(posts, name) {
  const cell = (value) => (typeof value === "string" ? value.replaceAll("\r\n", "\n").replace(UNSAFE, "\ufffd").replace(FORMULA, "'$&") : value);
  const rows = posts.map((post) => {
    const { id, author, is_repost, original_author, text, url, label, event_id } = post;
    const created_at = post.created_at === null ? null : clock("%Y-%m-%dT%H:%M:%S")(post.created_at) + offsetOf(post);
    const row = { id, created_at, author, is_repost, original_author, text, url, mood: label, event_id, event: eventById.get(event_id)?.title };
    return Object.fromEntries(Object.entries(row).map(([column, value]) => [column, cell(value)]));
  });
  const href = URL.createObjectURL(new Blob(["\ufeff", d3.csvFormat(rows), "\n"], { type: "text/csv" }));
  el("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
