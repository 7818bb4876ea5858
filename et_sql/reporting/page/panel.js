// All that the page says about one event.

function eventPanel(event) {
  const story = storyById.get(event.story_id);
  const read = event.mood.posts ?? 0;
  const sample = read < event.posts && `in a sample of ${count(read, "post")}`;
  return el(
    "article",
    { id: "panel", tabindex: -1, "aria-label": `Event ${event.rank}` },
    el("p.quiet.ranked", `Rank ${event.rank} of ${number(report.totals.events)} · id ${event.id}`),
    written("h3", event.title),
    story.events > 1 &&
      el(
        "p.story",
        story.title !== event.title && ["Part of the story “", el("bdi", story.title), "”. "],
        el("button.link", { onclick: () => openStory(story.id) }, `Read this story’s ${story.events} events in order`),
      ),
    evidence(event),
    read > 0 && [
      el("div.pair", curveFigure(event), moodFigure(event, sample)),
      event.names.length > 0 && figure("Who and where", `posts that name each${sample ? `, ${sample}` : ""}`, names(event)),
    ],
    byId("map") && isMapped(event) && el("button.button", { onclick: () => mapEvent(event) }, "Show on the map"),
    event.examples.length > 0 && figure("What people wrote", "typical posts, with repeats folded", el("ul.posts", event.examples.map((post) => postCard(post)))),
    figure(
      "Keywords",
      event.patterns.length > 0 && `uses per ${blockLength} while frequent, and the highest count`,
      event.patterns.length > 0 && patternCharts(event.patterns, event.pattern_blocks),
      otherKeywords(event),
    ),
  );
}

function evidence(event) {
  const { started_at, peak_at, ended_at, posts, expected_posts, authors } = event;
  const fact = (name, value, note) => el("div", el("dt", name), el("dd", el("b", value), el("span", note)));
  const when = (name, time) => (isBrief(event) ? fact(name, hour(time), day(time)) : fact(name, day(time), hour(time)));
  const expected = expected_posts < 1 ? "under 1" : number(Math.round(expected_posts));
  return el(
    "dl.facts",
    when("Started", started_at),
    when("Peak", peak_at),
    when("Ended", ended_at),
    fact("Posts", number(posts), `${expected} expected`),
    authors > 0 && fact("Authors", number(authors), `${d3.format(".1f")(posts / authors)} posts each`),
  );
}

/** The time that both of an event's charts cover. */
function eventSpan({ curve, curve_step, moods, mood_step }) {
  return d3.extent([curve[0][0], curve.at(-1)[0] + curve_step, moods[0][0], moods.at(-1)[0] + mood_step]);
}

function curveFigure(event) {
  const rows = event.curve.map(([start, posts]) => ({ start, end: start + event.curve_step, posts }));
  const label = `${count(event.posts, "post")} from ${moment(event.started_at)}, with a peak at ${moment(event.peak_at)}`;
  const chart = countChart({ rows, y: "posts", noun: "post", height: 176, span: eventSpan(event), label });
  return figure("Posts", `per ${period(event.curve_step)}`, chart);
}

function moodFigure(event, sample) {
  const rows = event.moods.map(([start, positive, negative, posts]) => ({ start, end: start + event.mood_step, positive, negative, posts }));
  const most = d3.max(rows, (row) => Math.max(row.positive, row.negative, 2));
  const tick = d3.ticks(0, most, 3).findLast(Number.isInteger);
  const side = (mood, frameAnchor) =>
    Plot.text([`${MOODS[mood].sign} ${mood}`], { frameAnchor, fill: `var(--${mood})`, stroke: "white", fontWeight: 600 });
  const draw = (width) =>
    timeChart({
      width,
      height: 140,
      span: eventSpan(event),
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
  const chip = ({ name, posts }) =>
    el("button.chip", { title: "List the events that have this name", onclick: () => openFiltered({ search: name }) }, el("bdi", name), el("small", number(posts)));
  return el(
    "dl.names",
    Object.entries(KINDS).map(([kind, heading]) => byKind.has(kind) && [el("dt", heading), el("dd", byKind.get(kind).map(chip))]),
  );
}

function otherKeywords({ keywords, patterns }) {
  const others = d3.difference(keywords, patterns.map(({ keyword }) => keyword));
  return others.size > 0 && el("p.caption", patterns.length > 0 && "Also: ", [...others].map((keyword, place) => [place > 0 && ", ", el("bdi", keyword)]));
}
