// Charts over time, drawn by Observable Plot.

const MARGINS = { marginLeft: 40, marginRight: 14, marginTop: 10, marginBottom: 22 };
const tickNumber = (value) => (Number.isInteger(value) ? d3.format("~s")(Math.abs(value)) : "");

function tickTime(time, seconds) {
  if (d3.utcMinute(time) < time) return d3.utcFormat("%H:%M:%S")(time);
  if (d3.utcDay(time) < time) return d3.utcFormat("%H:%M")(time);
  return d3.utcFormat(seconds > 300 * UNITS.day ? "%b %Y" : "%-d %b")(time);
}

/** About `wanted` round times. Between weeks and months, a narrow chart would get only one. */
function timeTicks(span, wanted) {
  const ticks = d3.utcTicks(...span, wanted);
  return ticks.length > 1 ? ticks : d3.utcTicks(...span, 2 * wanted).filter((_, place, all) => all.length < 5 || place % 2 === 0);
}

/** A chart from `first` to `last`, whose `label` says in words what it shows. */
function timeChart({ width, height, span: [first, last], label, marks, axis = true, y = {}, ...options }) {
  const chart = Plot.plot({
    ...MARGINS,
    ...(axis ? {} : { marginBottom: 4 }),
    width,
    height,
    x: {
      type: "utc",
      domain: [date(first), date(last)],
      axis: axis ? "bottom" : null,
      ticks: timeTicks([date(first), date(last)], Math.max(3, width / 110)),
      tickFormat: (time) => tickTime(time, last - first),
      tickSize: 4,
      label: null,
    },
    y: { grid: true, ticks: Math.max(2, height / 50), tickFormat: tickNumber, tickSize: 0, label: null, ...y },
    marks: [marks, Plot.ruleY([0], { stroke: "var(--quiet)" })],
    ...options,
  });
  // One label for the whole picture, in place of Plot's for each of its layers.
  d3.select(chart).attr("role", "img").attr("aria-label", label).selectAll("g").attr("aria-label", null);
  return chart;
}

/** The channels of rows that each have a `start` and an `end`. */
const during = { x1: (row) => date(row.start), x2: (row) => date(row.end) };

function bars(rows, y, fill, width) {
  const room = width / rows.length;
  const gap = room > 7 ? 1 : room < 1 ? room - 1 : 0; // no bar is thinner than a pixel
  return Plot.rectY(rows, { ...during, y1: 0, y2: y, fill, insetLeft: gap, shapeRendering: "crispEdges" });
}

function tips(rows, y, describe) {
  const when = ({ start, end }) => (end - start >= UNITS.day ? day(start) : moment(start));
  const x = (row) => date((row.start + row.end) / 2);
  const title = (row) => `${when(row)}\n${describe(row)}`;
  return Plot.tip(rows, Plot.pointerX({ x, y, title, fontSize: 12, className: "tip" }));
}

/** Bars of one count over time. */
function countChart({ rows, y, noun, marks, ...options }) {
  return fitted((width) =>
    timeChart({
      width,
      marks: [bars(rows, y, "var(--accent)", width), marks, tips(rows, y, (row) => count(row[y], noun))],
      ...options,
    }),
  );
}

/** A strip for each keyword, with its frequency in the blocks from `first` to `last`. */
function patternCharts(keywords, [first, last], fill = "var(--accent)") {
  const blocks = report.blocks.slice(Math.max(first, 0), last + 1);
  const span = [blocks[0].start, blocks.at(-1).end];
  return keywords.map(({ keyword, pattern }, place) => {
    const rows = pattern.map(([block, uses]) => ({ ...report.blocks[block], uses }));
    const top = d3.greatest(rows, (row) => row.uses);
    const axis = place === keywords.length - 1;
    const draw = (width) =>
      timeChart({
        width,
        height: axis ? 48 : 30,
        span,
        axis,
        label: `Frequent in ${count(rows.length, "block")}; most, ${top.uses}, from ${moment(top.start)}`,
        y: { axis: null, grid: false },
        marginLeft: 18,
        marginRight: 18,
        marginTop: 3,
        marks: bars(rows, "uses", fill, (width * rows.length) / blocks.length),
      });
    return el("div.pattern", el("bdi", keyword), fitted(draw), el("span.quiet", number(top.uses)));
  });
}

/** The round steps that cover a span. */
const stepsIn = ([first, last], step) => d3.range(step * Math.floor(first / step), last, step).map((start) => ({ start, end: start + step }));

/** The time that an event's charts cover. It takes in a run-up, but a few posts long before do not set the scale. */
function eventSpan({ times, started_at, ended_at, mood_step }) {
  const first = Math.min(started_at, times[d3.bisectLeft(times, started_at - (ended_at - started_at) / 4)] ?? Infinity);
  const steps = stepsIn([first, ended_at + 1], mood_step);
  return [steps[0].start, steps.at(-1).end];
}

function curveOf(event) {
  const [first, last] = eventSpan(event);
  return stepsIn([first, last], event.curve_step).map(({ start, end }) => ({
    start: Math.max(start, first),
    end: Math.min(end, last),
    posts: countIn(event.times, [start, end]),
  }));
}

function sparkline(event) {
  const chart = Plot.areaY([0, ...curveOf(event).map(({ posts }) => posts), 0], {
    fill: "var(--accent)",
    fillOpacity: 0.75,
    stroke: "var(--accent)",
    strokeWidth: 0.5,
    curve: "monotone-x",
  }).plot({ width: 64, height: 26, margin: 1, axis: null });
  chart.setAttribute("aria-hidden", true);
  return chart;
}
