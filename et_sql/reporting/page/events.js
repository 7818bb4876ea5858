// The list of events, and the place of the panel beside it or in it.

const PAGE_LENGTH = 15;
const narrow = matchMedia("(max-width: 899px)");
let listLength = PAGE_LENGTH;

const rowButtons = () => [...byId("list").querySelectorAll(".row")];

function startEvents() {
  byId("more").onclick = () => {
    const next = listLength;
    listLength += 4 * PAGE_LENGTH;
    drawList();
    drawPanel();
    rowButtons()[next].focus();
  };
  byId("take-away").onclick = () => download(view.events.flatMap(postsInRange), "posts");
  byId("list").onkeydown = (press) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (!move || !press.target.matches(".row")) return;
    press.preventDefault();
    const rows = [field("search"), ...rowButtons()];
    rows[rows.indexOf(press.target) + move]?.focus();
  };
  byId("events").onkeydown = ({ key, target }) => {
    if (key === "Escape" && target.closest("#panel")) (byId("list").querySelector("[aria-expanded=true]") ?? rowButtons()[0])?.focus();
  };
  narrow.onchange = drawPanel;
  follow([...FILTERS, "order"], () => {
    listLength = PAGE_LENGTH;
    drawList();
    byId("listed").scrollTop = 0;
  });
  follow(Object.keys(BLANK), drawPanel);
}

const listedEvents = () => (Object.hasOwn(ORDERS, state.order) ? d3.sort(view.events, ORDERS[state.order]) : view.events);

function drawList() {
  const events = listedEvents();
  byId("more").hidden = listLength >= events.length;
  fill(byId("list"), events.slice(0, listLength).map(eventRow));
}

function tally() {
  const all = count(report.events.length, "event");
  if (view.range[0] >= view.range[1]) return "The time range ends before it begins.";
  const listed = view.isNarrowed || view.hasRange ? `${view.events.length ? number(view.events.length) : "None"} of ${all}.` : `${all}.`;
  return state.event && !view.event ? `${listed} The address names an event that is not on this page.` : listed;
}

function eventRow(event) {
  const choose = ({ currentTarget: row, detail: clicks }) => {
    const closes = narrow.matches && view.event === event;
    go({ event: closes ? "" : event.id });
    if (narrow.matches) return row.scrollIntoView({ block: closes ? "nearest" : "start" });
    if (byId("panel").getBoundingClientRect().top < 0) byId("panel").scrollIntoView();
    if (!clicks) byId("panel").focus({ preventScroll: true }); // by keyboard; Escape comes back
  };
  const inside = countIn(event.times, view.range);
  const posts = inside < event.times.length ? `${number(inside)} of ${count(event.posts, "post")} in the range` : count(event.posts, "post");
  return el(
    "li",
    el(
      "button.row",
      { id: `row-${event.id}`, onclick: choose },
      el("span.rank", event.rank),
      el(
        "span.words",
        written("span.title", event.title, marked(event.title)),
        el("span.byline", el("span", startOf(event)), el("span", posts), leaning(event.mood)),
        hitFor(event) && whyFound(event, hitFor(event)),
      ),
      sparkline(event),
    ),
  );
}

function whyFound(event, { title, names, keywords, posts }) {
  const first = (kind, [text]) => text && [kind, el("bdi", marked(text))];
  const held = heldPosts(event).length;
  const reasons = [
    title ? "the title" : [first("", names), first("the keyword ", keywords)].filter(Boolean),
    posts.length > 0 && `${number(posts.length)} of ${count(held, "post")}${held < event.posts ? " on this page" : ""}`,
  ];
  return el(
    "span.why",
    "Found in ",
    commas(reasons.flat().filter(Boolean)),
    !title && posts.length > 0 && [": ", el("bdi", marked(excerpt(textOf(posts[0]))))],
  );
}

/** The words around the first that the search looks for. */
function excerpt(text) {
  const bare = text.replace(LINK, "");
  const words = [...bare.matchAll(WORD)];
  const place = Math.max(words.findIndex(([word]) => view.found.query.marks(word)), 0);
  const [start, end] = [place > 5 ? words[place - 5].index : 0, words[place + 12]?.index];
  return `${start ? "…" : ""}${bare.slice(start, end).trim()}${end ? "…" : ""}`;
}

/** The open event, else the chosen story, else on a wide screen the first of the list. */
function drawPanel() {
  const event = view.event ?? (view.story || narrow.matches ? null : listedEvents()[0]);
  fill(byId("tally"), tally());
  byId("clear").hidden = !FILTERS.some((name) => state[name]);
  const held = d3.sum(view.events, (event) => postsInRange(event).length);
  fill(byId("take-away"), `Download ${number(held)} of their posts`).hidden = !held;
  byId("panel")?.remove();
  // An event that was opened from elsewhere is listed, however far down it ranks.
  if (event && !byId(`row-${event.id}`)) byId("list").append(eventRow(event));
  for (const row of rowButtons()) row.setAttribute("aria-expanded", row.id === `row-${event?.id}`);
  const panel = event ? eventPanel(event) : view.story && storyPanel(view.story);
  if (panel) (event && narrow.matches ? byId(`row-${event.id}`).parentNode : byId("beside")).append(panel);
}

function openEvent(id) {
  go({ event: id });
  visitPanel();
}

function visitPanel() {
  byId("panel").focus({ preventScroll: true });
  revealPanel();
}

function revealPanel() {
  const row = view.event && byId(`row-${view.event.id}`);
  row?.scrollIntoView({ block: narrow.matches ? "start" : "nearest" });
  if (!row || !narrow.matches) byId("panel").scrollIntoView();
}

/** The time range stays; the other filters give way. */
function openStory(id) {
  go({ search: "", mood: "", story: id, order: "time" });
  visitPanel();
}

function openSearch(search) {
  go({ search, mood: "", story: "", order: "" });
  visit("events", rowButtons()[0]);
}
