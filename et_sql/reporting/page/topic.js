// The answer to a search, grouped by the names in it.

function drawTopic({ matches, posts_read, mood, posts, most_reposted, groups }) {
  if (!matches) return byId("topic").append(el("p", "No post matches."));
  const cards = (posts) => el("ul.posts.columns", posts.map(quoted).map((post) => postCard(post)));
  const group = ({ kind, name, mood, posts }, place) =>
    el(
      "details.group",
      { open: place === 0 ? "" : null },
      el("summary", el("b", el("bdi", kind === "date" ? dateInWords(name) : name)), el("span.quiet", count(mood.posts, "post")), moodBar(mood)),
      cards(posts),
    );
  const byKind = d3.group(groups, ({ kind }) => kind);
  const views = [
    ...Object.entries(KINDS).filter(([kind]) => byKind.has(kind)).map(([kind, name]) => [name, () => byKind.get(kind).map(group)]),
    ["Most popular", () => cards(posts)],
    ...(most_reposted.length ? [["Most reposted", () => cards(most_reposted)]] : []),
  ];

  const shown = el("div");
  const buttons = views.map(([name], place) => el("button.button", { onclick: () => choose(place) }, name));
  function choose(chosen) {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === chosen));
    fill(shown, views[chosen][1]());
  }
  const largest = d3.greatest(groups, (group) => group.mood.posts);
  choose(views.findIndex(([name]) => name === (largest?.mood.posts > 2 ? KINDS[largest.kind] : "Most popular")));

  const read = posts_read < matches ? `The ${number(posts_read)} that were read come` : "They come";
  byId("topic").append(
    el("p", `Matches: ${count(matches, "post")}. ${read} to ${number(mood.posts)} with repeats folded. The filters above do not apply here.`),
    moodBar(mood),
    el("div.tabs", { role: "group", "aria-label": "Group the posts by" }, buttons),
    shown,
  );
}
