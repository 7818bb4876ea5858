// The controls of the state: the form above the list, and the chips that say what a part of the page is showing.

const ENDS = { from: report.totals.first_at, to: report.totals.last_at };
const field = (name) => byId("filters").elements[name];

function startFilters() {
  const stories = report.stories.filter((story) => eventsOfStory.get(story.id).length > 1);
  field("story").append(...stories.map(({ id, short_title }) => el("option", { value: id }, `${short_title} (${eventsOfStory.get(id).length})`)));
  byId("filters").oninput = ({ target }) => {
    const [name] = target.name.split("-");
    if (target.validity.rangeUnderflow) return; // a year that is half typed
    go({ [name]: name in ENDS ? typedEnd(name) : target.value }, { typing: target.matches("input") && name });
  };
  byId("filters").onsubmit = (submit) => submit.preventDefault();
  field("search").onkeydown = (press) => {
    if (!["Enter", "ArrowDown"].includes(press.key) || press.isComposing) return;
    press.preventDefault();
    rowButtons()[0]?.focus();
  };
  byId("clear").onclick = () => {
    go(NO_FILTERS);
    field("search").focus({ preventScroll: true });
  };
  follow([...FILTERS, "order"], drawFilters);
}

/** A time with no day is on the posts' first day, or for the end on the day that the range starts or else the last. */
function typedEnd(end) {
  const [day, time] = [field(`${end}-day`).value, field(`${end}-time`).value];
  const usualDay = (end === "to" && field("from-day").value) || clock("%Y-%m-%d")(ENDS[end]);
  return time ? `${day || usualDay}T${time}` : day;
}

function drawFilters() {
  const values = { search: state.search, story: view.story?.id ?? "", mood: view.mood ?? "", order: Object.hasOwn(ORDERS, state.order) ? state.order : "" };
  for (const [place, end] of Object.keys(ENDS).entries()) {
    [values[`${end}-day`], values[`${end}-time`] = ""] = Number.isFinite(view.range[place]) ? state[end].split("T") : [""];
  }
  for (const [name, value] of Object.entries(values)) {
    const isBeingTyped = field(name) === document.activeElement && typedField === name.split("-")[0];
    if (!isBeingTyped) field(name).value = value;
  }
}

function rangeInWords() {
  const [since, until] = view.range;
  const from = Number.isFinite(since) && (state.from.includes("T") ? moment(since) : day(since));
  const to = Number.isFinite(until) && (state.to.includes("T") ? moment(until) : day(until - 1));
  if (from && to) return from === to ? from : `${from} to ${to}`;
  return from ? `From ${from}` : `Up to ${to}`;
}

/** A chip for each part of the state that is set, which takes it away again. */
function drawScope(box) {
  const chip = (kind, words, changes) => {
    const remove = () => {
      go(changes);
      visit(box.closest("section").id);
    };
    return el("button.chip", { onclick: remove, "aria-label": `Remove the ${kind.toLowerCase()}: ${words}` }, el("small", kind), el("bdi", words), "×");
  };
  fill(
    box,
    view.found && chip("Search", state.search, { search: "" }),
    view.story && chip("Story", view.story.short_title, { story: "" }),
    view.mood && chip("Mood", leaningName(view.mood), { mood: "" }),
    view.hasRange && chip("Time", rangeInWords(), { from: "", to: "" }),
    view.event && chip("Event", view.event.short_title, { event: "" }),
  );
}
