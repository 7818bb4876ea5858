// The parts of an event's panel that trace it: who posted first, who spread it, what it carried, and its groups.

const handle = (author) => el("bdi", `@${author}`);

function firstFigure(event) {
  const first = firstPost(event);
  const next = event.first_posts.map((id) => postById.get(id)).filter((post) => post !== first);
  return (
    first &&
    figure(
      event.is_under_way ? "First post of the collection" : "First post",
      runUpOf(event) > 0 && first.created_at >= event.started_at
        ? `since it broke; earlier posts of it: ${number(runUpOf(event))}`
        : "the earliest among these posts",
      el("ul.posts", postCard(first)),
      next.length > 0 &&
        el(
          "details.arrivals",
          el("summary", "Then ", commas(next.map((post) => [handle(post.author), ` at ${hour(post.created_at)}`, day(post.created_at) !== day(first.created_at) && ` on ${day(post.created_at)}`]))),
          el("ul.posts", next.map((post) => postCard(post))),
        ),
    )
  );
}

function spreadFigure({ spread, reposted, reposting }) {
  const card = (post) => {
    const others = post.reposts_seen - post.reposted_by.length;
    const by = ["Reposted here by ", commas(post.reposted_by.map(handle)), others > 0 && ` and ${number(others)} more`];
    return postCard(post, post.reposted_by.length > 0 && el("span.whole-line", by));
  };
  const chips = (accounts) => accounts.map(([author, posts]) => searchChip(`@${author}`, posts));
  return (
    spread.length + reposted.length + reposting.length > 0 &&
    figure(
      "Who spread it",
      "the most reposted posts, and accounts by their reposts here",
      el("ul.posts", spread.map(quoted).map(card)),
      labelled([["Were reposted", chips(reposted)], ["Reposted others", chips(reposting)]]),
    )
  );
}

function carriedFigure({ carried }) {
  const all = (wanted, show) => carried.filter(({ kind }) => kind === wanted).map(({ name, posts }) => show(name, posts));
  const links = all("link", (link, posts) => el("li", outLink(link, el("bdi", link)), el("small", number(posts))));
  return (
    carried.length > 0 &&
    figure(
      "Hashtags and links",
      "posts that carry each",
      labelled([
        ["Hashtags", all("hashtag", searchChip)],
        ["Sites", all("site", (site, posts) => el("span.chip", el("bdi", site), el("small", number(posts))))],
        ["Links", links.length > 0 ? [el("ul.links", links)] : []],
      ]),
    )
  );
}

function groupsFigure(event) {
  const fine = (share) => (share > 0 && share < 0.01 ? "under 1%" : percent(share));
  const group = ({ value, posts, share, usual_share, times_usual, arrival, first_post_id, positive, neutral, negative, words }) => {
    const first = postById.get(first_post_id);
    const judged = positive + neutral + negative;
    return el(
      "li",
      el(
        "div",
        el("b", el("bdi", value ?? "No value")),
        ` ${count(posts, "post")}`,
        el("div.share", el("i", { style: `width: ${100 * share}%` }), el("i", { style: `left: ${100 * usual_share}%` })),
        el("p.quiet", `${fine(share)} of the event; usually ${fine(usual_share)}`, posts > 0 && ` (× ${times_usual})`),
      ),
      el("div", judged > 0 && [el("span.quiet", `Mood of ${count(judged, "post")}`), moodBar({ posts: judged, positive, neutral, negative })]),
      words && el("p", el("span.quiet", "Own words: "), commas(words.map((word) => el("bdi", word)))),
      first && el("details.arrivals", el("summary", arrival === 1 ? "Came first: " : "First post: ", moment(first.created_at)), el("ul.posts", postCard(first))),
    );
  };
  return figure(["By ", el("bdi", report.by)], "each group’s share of the event, with a mark at its share of all posts", el("ul.groups", event.groups.map(group)));
}
