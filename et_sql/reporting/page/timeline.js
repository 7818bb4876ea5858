// The volume of posts, with the listed events pinned on it and their stories beneath.

const LANES = 8;
const PIN_SIZE = 26;

function drawTimeline() {
  const whole = [volumeTimes[0], volumeTimes.at(-1) + report.totals.step];
  const wanted = [Math.max(view.range[0], whole[0]), Math.min(view.range[1], whole[1])];
  const span = wanted[0] < wanted[1] ? wanted : whole;
  const { events } = view;

  const width = byId("volume").clientWidth;
  const { step, rows } = volumeIn(span, Math.min(width / 5, Math.max(postsIn(span) / 10, 24)));
  const listed = view.isNarrowed ? "the listed events" : "this page’s events";
  const describe = (row) => `${count(row.posts, "post")}, ${number(row.listed)} in ${listed}${view.event ? `, ${number(row.open)} in the open one` : ""}`;
  const chart = timeChart({
    width,
    height: width < 600 ? 190 : 230,
    span,
    label: `Posts per ${period(step)}, from ${moment(span[0])} to ${moment(span[1])}: ${number(d3.sum(rows, (row) => row.listed))} in ${listed}`,
    marginTop: PIN_SIZE + 12,
    marks: [
      bars(rows, "posts", "var(--volume)", width),
      bars(rows, "listed", "var(--accent)", width),
      bars(rows, "open", "var(--open)", width),
      tips(rows, "posts", describe),
    ],
  });
  const x = d3.scaleLinear(span, chart.scale("x").range).clamp(true);
  const heightAt = (time) => chart.scale("y").apply(rows.findLast((row) => row.start <= time)?.posts ?? 0);
  if (report.events.length) addBrush(chart, x);

  fill(byId("volume"), chart, pins(chart, [...new Set([view.event ?? [], events].flat())], x, heightAt));
  d3.select(chart).select(".tip").raise();
  const stories = d3.groups(events, (event) => event.story_id).map(([, members]) => members);
  const radius = d3.scaleSqrt([0, d3.max(events, (event) => event.posts)], [2.5, 9]);
  const lanes = view.story ? events.map((event) => [event]) : stories;
  const inOrder = d3.sort(lanes.slice(0, LANES), (members) => leadOf(members).started_at);
  fill(byId("stories"), inOrder.map((members) => lane(members, x, radius)));

  fill(
    byId("volume-key"),
    keyItem("volume", `Posts per ${period(step)}`),
    events.length > 0 && keyItem("accent", `In ${listed}`),
    view.event && keyItem("open", "In the open event"),
  );
  fill(
    byId("timeline-note"),
    events.length > 0 && `Numbers are the top events’ ranks. Each line is ${view.story ? "an event" : "a story"}, and each dot an event’s peak, sized by its posts. `,
    lanes.length > LANES && `These are the top ${LANES} of ${number(lanes.length)}. `,
    events.length > 0 && el("span.with-mouse", "Drag across the chart to look closer. "),
    report.totals.stray_posts > 0 && `Not drawn: ${count(report.totals.stray_posts, "post")} dated far from the rest.`,
  );
}

/** The volume over a span, in the shortest round step that gives `most` bars at most. */
function volumeIn([first, last], most) {
  const finest = report.totals.step;
  const isRound = (step) => Object.values(UNITS).every((unit) => unit === UNITS.week || step % unit === 0 || unit % step === 0);
  let step = finest * Math.ceil((last - first) / most / finest);
  while (!isRound(step)) step += finest;
  const rows = stepsIn([first, last], step).map(({ start, end }) => {
    const part = [Math.max(start, first), Math.min(end, last)];
    const listed = d3.sum(view.events, (event) => countIn(event.times, part));
    return { start: part[0], end: part[1], posts: postsIn(part), listed, open: countIn(view.event?.times ?? [], part) };
  });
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
      const minute = clock("%Y-%m-%dT%H:%M");
      go({ from: minute(since), to: minute(until + 59) });
    });
  d3.select(chart).append("g").call(brush);
}

const peakingIn = ([first, last], events) => events.filter(({ peak_at }) => peak_at >= first && peak_at <= last);

/** The first of the events that have room for a pin. */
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
        title: event.short_title,
        "aria-label": `Event ${event.rank}: ${event.short_title}`,
        "aria-current": event === view.event ? true : null,
        onclick: () => openEvent(event.id),
      },
      event.rank,
    ),
  );
}

/** The event that a line is named after, and placed by: the best-ranked of its listed ones. */
const leadOf = (events) => d3.least(events, (event) => event.rank);

function lane(events, x, radius) {
  const lead = leadOf(events);
  const story = storyById.get(lead.story_id);
  const siblings = eventsOfStory.get(story.id);
  const isWhole = events.length === siblings.length && (events.length > 1 || isCorrected(story, "title"));
  const start = x(d3.min(events, (event) => event.started_at));
  const end = x(d3.max(events, (event) => event.ended_at));
  const open = () => (events.length > 1 ? openStory(story.id) : openEvent(lead.id));
  const dots = d3.sort(peakingIn(x.domain(), events), (event) => -event.posts).map((event) =>
    el(event === view.event ? "i.dot.open" : "i.dot", {
      style: `left: ${x(event.peak_at)}px; width: ${2 * radius(event.posts)}px`,
      title: `${event.rank}. ${event.short_title}`,
      onclick: () => openEvent(event.id),
    }),
  );
  const others = events.length > 1 && (isWhole ? count(events.length, "event") : `and ${events.length - 1} more`);
  return el(
    "div.lane",
    el(
      "div.name",
      el("i", { style: `flex-basis: ${x(lead.started_at)}px` }), // gives way if the title needs the room
      el("button", { onclick: open }, el("bdi", (isWhole ? story : lead).short_title), others && [" ", el("small", others)]),
    ),
    el("div.track", { "aria-hidden": true }, el("i.line", { style: `left: ${start}px; width: ${end - start}px` }), dots),
  );
}
