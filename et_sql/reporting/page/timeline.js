// The volume of posts, with the listed events pinned on it and their stories beneath.

const LANES = 8;
const PIN_SIZE = 26;

function drawTimeline() {
  const { first_at, last_at, stray_posts } = report.totals;
  const whole = [report.volume[0].at, report.volume.at(-1).at + report.totals.step];
  const { since, until } = filters();
  const wanted = [Math.max(since ?? -Infinity, whole[0]), Math.min(until ?? Infinity, whole[1])];
  const span = wanted[0] < wanted[1] ? wanted : whole;
  const events = matchingEvents();

  const width = byId("volume").clientWidth;
  const { step, rows } = volumeIn(span, width / 5);
  const chart = timeChart({
    width,
    height: width < 600 ? 190 : 230,
    span,
    label: `Posts per ${period(step)}, from ${moment(first_at)} to ${moment(last_at)}`,
    marginTop: PIN_SIZE + 12,
    marks: [
      bars(rows, "posts", "var(--volume)", width),
      bars(rows, "event_posts", "var(--accent)", width),
      tips(rows, "posts", (row) => `${count(row.posts, "post")}, ${number(row.event_posts)} in events`),
    ],
  });
  const x = d3.scaleLinear(span, chart.scale("x").range).clamp(true);
  const heightAt = (time) => chart.scale("y").apply(rows.findLast((row) => row.start <= time)?.posts ?? 0);
  if (report.events.length) addBrush(chart, x);

  fill(byId("volume"), chart, pins(chart, events, x, heightAt));
  d3.select(chart).select(".tip").raise();
  const stories = d3.sort(d3.group(events, (event) => event.story_id), ([id]) => storyById.get(id).rank);
  const radius = d3.scaleSqrt([0, d3.max(events, (event) => event.posts)], [2.5, 9]);
  const lanes = stories.slice(0, LANES).map(([id, members]) => lane(storyById.get(id), members, x, radius));
  fill(byId("stories"), d3.sort(lanes, ({ start }) => start).map(({ node }) => node));

  byId("whole-span").hidden = since === null && until === null;
  fill(byId("volume-key"), keyItem("volume", `Posts per ${period(step)}`), events.length > 0 && keyItem("accent", "In this page’s events"));
  fill(
    byId("timeline-note"),
    events.length > 0 && "Numbers are the top events’ ranks. Each line is a story, and each dot an event at its peak, sized by its posts. ",
    stories.length > LANES && `These are the top ${LANES} of ${number(stories.length)} stories. `,
    events.length > 0 && el("span.with-mouse", "Drag across the chart to look closer. "),
    stray_posts > 0 && `Not drawn: ${count(stray_posts, "post")} dated far from the rest.`,
  );
}

/** The volume over a span, in the shortest round step that gives `most` bars at most. */
function volumeIn([first, last], most) {
  const finest = report.totals.step;
  const isRound = (step) => Object.values(UNITS).every((unit) => unit === UNITS.week || step % unit === 0 || unit % step === 0);
  let step = finest * Math.ceil((last - first) / most / finest);
  while (!isRound(step)) step += finest;
  const rows = d3
    .groups(report.volume, ({ at }) => step * Math.floor((at + finest / 2) / step))
    .filter(([start]) => start + step > first && start < last)
    .map(([start, parts]) => ({
      start: Math.max(start, first),
      end: Math.min(start + step, last),
      posts: d3.sum(parts, (part) => part.posts),
      event_posts: d3.sum(parts, (part) => part.event_posts),
    }));
  return { step, rows };
}

function addBrush(chart, x) {
  const [left, right] = x.range();
  const brush = d3
    .brushX()
    .touchable(false) // a finger must still scroll the page
    .extent([[left, MARGINS.marginTop], [right, chart.scale("y").range[0]]])
    .on("end", ({ selection }) => {
      if (!selection || selection[1] - selection[0] < 4) return;
      const [since, until] = selection.map(x.invert);
      setFilters({ since: fieldTime(since), until: fieldTime(until + 59) });
    });
  d3.select(chart).append("g").call(brush);
}

const peakingIn = ([first, last], events) => events.filter(({ peak_at }) => peak_at >= first && peak_at <= last);

/** The best-ranked events that have room for a pin. */
function pins(chart, events, x, heightAt) {
  const placed = [];
  for (const event of peakingIn(x.domain(), events).slice(0, 20)) {
    const at = x(event.peak_at);
    const left = [0, 0.5, -0.5, 1, -1].map((shift) => at + shift * PIN_SIZE).find((left) =>
      left < x.range()[1] && placed.every((other) => (left - other.left) * (Math.sign(at - other.at) || 1) >= PIN_SIZE),
    );
    if (left !== undefined && placed.length < 12) placed.push({ event, at, left });
  }
  const stem = ({ event, at, left }) => `M${left},${PIN_SIZE / 2}L${at},${PIN_SIZE + 10}V${heightAt(event.peak_at)}`;
  d3.select(chart).append("path").attr("class", "stems").attr("d", placed.map(stem).join(""));
  return d3.sort(placed, ({ at }) => at).map(({ event, left }) =>
    el(
      "button.pin",
      {
        style: `left: ${left}px`,
        title: event.title,
        "aria-label": `Event ${event.rank}: ${event.title}`,
        onclick: () => openEvent(event.id),
      },
      event.rank,
    ),
  );
}

function lane(story, events, x, radius) {
  const start = x(d3.min(events, (event) => event.started_at));
  const end = x(d3.max(events, (event) => event.ended_at));
  const open = () => (story.events > 1 ? openStory(story.id) : openEvent(events[0].id));
  const dots = d3.sort(peakingIn(x.domain(), events), (event) => -event.posts).map((event) =>
    el("i.dot", {
      style: `left: ${x(event.peak_at)}px; width: ${2 * radius(event.posts)}px`,
      title: `${event.rank}. ${event.title}`,
      onclick: () => openEvent(event.id),
    }),
  );
  const node = el(
    "div.lane",
    el(
      "div.name",
      el("i", { style: `flex-basis: ${start}px` }), // gives way if the title needs the room
      el("button", { onclick: open }, written("span", story.title), story.events > 1 && el("small", count(story.events, "event"))),
    ),
    el("div.track", { "aria-hidden": true }, el("i.line", { style: `left: ${start}px; width: ${end - start}px` }), dots),
  );
  return { start, node };
}
