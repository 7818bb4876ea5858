// Charts over time, drawn by Observable Plot.

const MARGINS = { marginLeft: 40, marginRight: 14, marginTop: 10, marginBottom: 22 };
const tickNumber = (value) => (Number.isInteger(value) ? d3.format("~s")(Math.abs(value)) : "");

function tickTime(time, seconds) {
  if (d3.utcMinute(time) < time) return d3.utcFormat("%H:%M:%S")(time);
  if (d3.utcDay(time) < time) return d3.utcFormat("%H:%M")(time);
  return d3.utcFormat(seconds > 300 * UNITS.day ? "%b %Y" : "%-d %b")(time);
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
      ticks: Math.max(3, width / 110),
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
  const gap = width / rows.length > 7 ? 1 : 0;
  return Plot.rectY(rows, { ...during, y1: 0, y2: y, fill, insetLeft: gap, shapeRendering: "crispEdges" });
}

function tips(rows, y, describe) {
  // An hour's grace keeps the day right across a change of the clocks.
  const when = ({ start, end }) => (end - start >= 23 * UNITS.hour ? day(start + UNITS.hour) : moment(start));
  const x = (row) => date((row.start + row.end) / 2);
  const title = (row) => `${when(row)}\n${describe(row)}`;
  return Plot.tip(rows, Plot.pointerX({ x, y, title, fontSize: 12, className: "tip" }));
}

/** Bars of one count over time. */
function countChart({ rows, y, noun, ...options }) {
  return fitted((width) =>
    timeChart({
      width,
      marks: [bars(rows, y, "var(--accent)", width), tips(rows, y, (row) => count(row[y], noun))],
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

function sparkline(event) {
  const steps = d3.range(event.curve[0][0], event.curve.at(-1)[0] + 1, event.curve_step);
  const posts = d3.rollup(event.curve, (rows) => d3.sum(rows, ([, posts]) => posts), ([at]) => d3.bisectCenter(steps, at));
  const chart = Plot.areaY([0, ...steps.map((_, step) => posts.get(step) ?? 0), 0], {
    fill: "var(--accent)",
    fillOpacity: 0.75,
    stroke: "var(--accent)",
    strokeWidth: 0.5,
    curve: "monotone-x",
  }).plot({ width: 64, height: 26, margin: 1, axis: null });
  chart.setAttribute("aria-hidden", true);
  return chart;
}
