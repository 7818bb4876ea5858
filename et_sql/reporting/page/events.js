// The list of events, its filters, and the panel of the chosen event.

const PAGE_LENGTH = 15;
const ORDERS = { rank: (event) => event.rank, time: timeOf, posts: (event) => -event.posts };
const NO_FILTERS = { search: "", story: "", mood: "", since: "", until: "" };
const narrow = matchMedia("(max-width: 899px)");
const view = { chosen: null, length: PAGE_LENGTH };

const fieldTime = clock("%Y-%m-%dT%H:%M");

function filters() {
  const fields = { ...NO_FILTERS, ...Object.fromEntries(new FormData(byId("filters") ?? undefined)) };
  const seconds = (text) => Date.parse(`${text}Z`) / 1000 || null;
  return { ...fields, since: seconds(fields.since), until: seconds(fields.until) };
}

function setFilters(fields) {
  for (const [name, value] of Object.entries(fields)) byId("filters").elements[name].value = value;
  view.length = PAGE_LENGTH;
  drawTimeline();
  drawList();
  byId("listed").scrollTop = 0;
}

/** In rank order. */
function matchingEvents() {
  const { search, story, mood, since, until } = filters();
  const words = folded(search).split(/\s+/).filter(Boolean);
  return report.events.filter(
    (event) =>
      (!story || event.story_id === Number(story)) &&
      (!mood || moodOf(event.mood) === mood) &&
      (since === null || (isBrief(event) ? event.ended_at : event.peak_at) >= since) &&
      (until === null || timeOf(event) <= until) &&
      words.every((word) => searchedText(event).includes(word)),
  );
}

function searchedText(event) {
  const { title, keywords, names, examples } = event;
  event.searched ??= folded([title, keywords, names.map(({ name }) => name), examples.map(({ text }) => text)].join(" "));
  return event.searched;
}

function startEvents() {
  const form = byId("filters");
  const stories = report.stories.filter((story) => story.events > 1);
  form.elements.story.append(...stories.map((story) => el("option", { value: story.id }, `${story.title} (${story.events})`)));
  form.oninput = () => setFilters({});
  form.onsubmit = (submit) => submit.preventDefault();
  byId("clear").onclick = () => {
    setFilters(NO_FILTERS);
    form.elements.search.focus({ preventScroll: true });
  };
  byId("whole-span").onclick = () => setFilters({ since: "", until: "" });
  byId("more").onclick = () => {
    const next = view.length;
    view.length += 4 * PAGE_LENGTH;
    drawList();
    rowButtons()[next].focus();
  };
  byId("list").onkeydown = (press) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (!move || !press.target.matches(".row")) return;
    press.preventDefault();
    const rows = rowButtons();
    rows[rows.indexOf(press.target) + move]?.focus();
  };
  byId("events").onkeydown = ({ key, target }) => {
    if (key === "Escape" && target.closest("#panel")) rowButtons().find((row) => row.ariaExpanded === "true").focus();
  };
  narrow.onchange = drawList;
  drawList();
}

const rowButtons = () => [...byId("list").querySelectorAll(".row")];

function drawList() {
  const events = d3.sort(matchingEvents(), ORDERS[filters().order]);
  const shown = events.slice(0, view.length);
  // An event that was opened from elsewhere on the page is listed, however far down it ranks.
  const chosen = events.find(({ id }) => id === view.chosen);
  if (chosen && !shown.includes(chosen)) shown.push(chosen);
  const filtered = Object.keys(NO_FILTERS).some((name) => byId("filters").elements[name].value);
  const all = count(report.events.length, "event");
  fill(byId("tally"), filtered ? `${events.length ? number(events.length) : "None"} of ${all}.` : all);
  byId("clear").hidden = !filtered;
  byId("more").hidden = view.length >= events.length;
  fill(byId("list"), shown.map(eventRow));
  showPanel(chosen ?? (narrow.matches ? null : events[0]));
}

function eventRow(event) {
  const choose = ({ currentTarget: row, detail: clicks }) => {
    view.chosen = narrow.matches && view.chosen === event.id ? null : event.id;
    showPanel(eventById.get(view.chosen));
    if (narrow.matches) return row.scrollIntoView({ block: view.chosen === null ? "nearest" : "start" });
    if (byId("panel").getBoundingClientRect().top < 0) byId("panel").scrollIntoView();
    if (!clicks) byId("panel").focus({ preventScroll: true }); // by keyboard; Escape comes back
  };
  return el(
    "li",
    el(
      "button.row",
      { id: `row-${event.id}`, onclick: choose },
      el("span.rank", event.rank),
      el(
        "span.words",
        written("span.title", event.title),
        el("span.byline", el("span", isBrief(event) ? moment(timeOf(event)) : `Peak ${day(timeOf(event))}`), el("span", count(event.posts, "post")), leaning(event.mood)),
      ),
      event.curve.length > 0 && sparkline(event),
    ),
  );
}

/** Beside the list, or on a narrow screen under its row. */
function showPanel(event) {
  byId("panel")?.remove();
  for (const row of rowButtons()) row.setAttribute("aria-expanded", row.id === `row-${event?.id}`);
  if (event) (narrow.matches ? byId(`row-${event.id}`).parentNode : byId("beside")).append(eventPanel(event));
}

function openEvent(id) {
  view.chosen = id;
  setFilters(matchingEvents().includes(eventById.get(id)) ? {} : NO_FILTERS);
  byId("panel").focus({ preventScroll: true });
  byId(`row-${id}`).scrollIntoView({ block: narrow.matches ? "start" : "nearest" });
  if (!narrow.matches) byId("events").scrollIntoView();
}

function openStory(id) {
  view.chosen = null;
  openFiltered({ story: id, order: "time" });
}

function openFiltered(fields) {
  setFilters({ ...NO_FILTERS, ...fields });
  rowButtons()[0]?.focus({ preventScroll: true });
  byId("events").scrollIntoView();
}
