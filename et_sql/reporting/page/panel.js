// All that the page says about one event.

function eventPanel(event) {
  const story = storyById.get(event.story_id);
  const siblings = eventsOfStory.get(story.id).length;
  const read = event.mood.posts ?? 0;
  const sample = read < event.posts && `in a sample of ${count(read, "post")}`;
  const matches = hitFor(event)?.posts ?? [];
  return el(
    "article",
    { id: "panel", tabindex: -1, "aria-label": `Event ${event.rank}` },
    el(
      "p.byline",
      event.short_title !== event.title && written("b", event.short_title),
      el("span", `Rank ${event.rank} of ${number(report.totals.events)}`),
      el("span", `id ${event.id}`),
      hasAddress && copyButton("Copy a link to it", () => addressOf({ event: event.id })),
    ),
    written("h3", event.title),
    correctionNote(event),
    siblings > 1 &&
      el(
        "p.part-of",
        ["Part of the story “", el("bdi", story.short_title), "”. "],
        el("button.link", { onclick: () => openStory(story.id) }, `Read its ${siblings} events in order`),
      ),
    facts(event),
    el("div.pair", curveFigure(event), read > event.mood.unjudged && moodFigure(event, sample)),
    matches.length > 0 && figure("Posts that match the search", null, postList(matches, { first: 3 })),
    firstFigure(event),
    event.names.length > 0 && figure("Who and where", `posts that name each${sample ? `, ${sample}` : ""}`, names(event)),
    byId("map") && isMapped(event) && el("button.button", { onclick: () => mapEvent(event) }, "Show on the map"),
    event.examples.length > 0 && figure("What people wrote", "typical posts, with repeats folded", postList(event.examples.map(quoted), { first: 6 })),
    spreadFigure(event),
    carriedFigure(event),
    event.groups && groupsFigure(event),
    figure(
      "Keywords",
      event.patterns.length > 0 && `uses per ${blockLength} while frequent, and the highest count`,
      event.patterns.length > 0 && patternCharts(event.patterns, event.pattern_blocks),
      otherKeywords(event),
    ),
    everyPost(event),
  );
}

function correctionNote(subject) {
  const notes = [isCorrected(subject, "title") && "gave it this title", isCorrected(subject, "merge") && "merged another into it"].filter(Boolean);
  return notes.length > 0 && el("p.part-of", `Corrected: the report’s maker ${notes.join(" and ")}.`);
}

function facts(event) {
  const { started_at, peak_at, ended_at, posts, expected_posts, authors } = event;
  const fact = (name, value, note) => el("div", el("dt", name), el("dd", el("b", value), el("span", note)));
  const when = (name, time) => fact(name, hour(time), fullDay(time));
  const expected = expected_posts < 1 ? "under 1" : number(Math.round(expected_posts));
  return [
    el(
      "dl.facts",
      when(event.is_under_way ? "Under way by" : "Started", started_at),
      when("Peak", peak_at),
      when("Ended", ended_at),
      fact("Posts", number(posts), expected_posts !== null && `${expected} expected`),
      authors > 0 && fact("Authors", number(authors), `${d3.format(".1f")(posts / authors)} posts each`),
    ),
    el("p.caption", event.place && ["Place: ", el("b", placeInWords(event.place)), ". "], `Times are in ${zoneName}.`, event.is_under_way && " It had begun before the first post of the collection."),
  ];
}

function curveFigure(event) {
  const span = eventSpan(event);
  const label = `${count(event.posts, "post")} from ${moment(event.started_at)}, with a peak at ${moment(event.peak_at)}`;
  const runUp = runUpOf(event);
  const marks = runUp > 0 && Plot.ruleX([date(event.started_at)], { stroke: "var(--ink)", strokeDasharray: "3 2" });
  const chart = countChart({ rows: curveOf(event), y: "posts", noun: "post", height: 176, span, label, marks: marks || null });
  return figure("Posts", `per ${period(event.curve_step)}`, chart, runUp > 0 && el("p.quiet", `${count(runUp, "post")} came before the start, the dashed line.`));
}

function moodFigure(event, sample) {
  const span = eventSpan(event);
  const rows = event.moods
    .filter(([start]) => isIn(start, span))
    .map(([start, positive, negative, posts]) => ({ start, end: start + event.mood_step, positive, negative, posts }));
  const most = Math.max(2, ...rows.flatMap((row) => [row.positive, row.negative]));
  const tick = d3.ticks(0, most, 3).findLast(Number.isInteger);
  const side = (mood, frameAnchor) =>
    Plot.text([`${MOODS[mood].sign} ${mood}`], { frameAnchor, fill: `var(--${mood})`, stroke: "white", fontWeight: 600 });
  const draw = (width) =>
    timeChart({
      width,
      height: 140,
      span,
      label: "Positive posts above the line and negative posts below it, over time",
      y: { domain: [-most, most], ticks: [-tick, 0, tick], inset: 14 },
      marks: [
        bars(rows, "positive", "var(--positive)", width),
        bars(rows, (row) => -row.negative, "var(--negative)", width),
        side("positive", "top-right"),
        side("negative", "bottom-right"),
        tips(rows, () => 0, (row) => `${row.positive} positive and ${row.negative} negative, of ${row.posts}`),
      ],
    });
  return figure("Mood", `per ${period(event.mood_step)}${sample ? `, ${sample}` : ""}`, fitted(draw), moodBar(event.mood));
}

function names(event) {
  const byKind = d3.group(event.names, ({ kind }) => kind);
  const chips = (kind) => byKind.get(kind)?.map(({ name, posts }) => searchChip(name, posts));
  return labelled(Object.entries(KINDS).map(([kind, heading]) => [heading, chips(kind)]));
}

function otherKeywords({ keywords, patterns }) {
  const others = d3.difference(keywords, patterns.map(({ keyword }) => keyword));
  return others.size > 0 && el("p.caption", patterns.length > 0 && "Also: ", commas([...others].map((keyword) => el("bdi", keyword))));
}

function everyPost(event) {
  const posts = postsInRange(event);
  const isSample = heldPosts(event).length < event.posts;
  const note = [isSample && `the page holds ${number(heldPosts(event).length)} of the ${number(event.posts)}`, view.hasRange && "only those in the time range", "the earliest first"];
  return figure(
    "More posts",
    note.filter(Boolean).join("; "),
    posts.length > 0 && el("button.button", { onclick: () => download(posts, `event-${event.id}`) }, `Download ${count(posts.length, "post")} (CSV)`),
    postList(posts, { first: 3 }),
    isSample && el("p.caption", "In the database, all of them are in ", el("code.copyable", `et.posts_of(${event.id})`), "."),
  );
}
