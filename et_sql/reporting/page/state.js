// The page's one state, which is kept in its address, and the view of the data that follows from it.
// Controls only call go(). Every part of the page draws itself from `view`.

const NO_FILTERS = { search: "", story: "", mood: "", from: "", to: "" };
const BLANK = { event: "", ...NO_FILTERS, order: "" };
const ORDERS = { time: (event) => event.started_at, posts: (event) => -event.posts };
const hasAddress = self === top; // in a notebook, the address and the Back button are the notebook's

let state = {};
let view = {};
let typedField = null;
const followers = [];

/** Calls `draw` now, and whenever one of these parts of the state changes. */
function follow(names, draw) {
  followers.push({ names, draw });
  draw();
}

function addressOf(fields) {
  const set = Object.keys(BLANK).filter((name) => fields[name]).map((name) => [name, fields[name]]);
  return `${location.href.split("#")[0]}#${new URLSearchParams(set)}`.replace(/#$/, "");
}

/** Changes the state. A new filter closes the open event. Typing in one field makes one step of the history. */
function go(changes, { typing = null } = {}) {
  const closing = Object.keys(changes).some((name) => name in NO_FILTERS) && { event: "" };
  const next = { ...state, ...closing, ...changes };
  if (hasAddress && addressOf(next) !== addressOf(state)) {
    history[typing && typing === typedField ? "replaceState" : "pushState"](null, "", addressOf(next));
    typedField = typing;
  }
  adopt(next);
}

function adoptAddress() {
  typedField = null;
  adopt(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

function adopt(fields) {
  const before = state;
  state = Object.fromEntries(Object.keys(BLANK).map((name) => [name, String(fields[name] ?? "")]));
  const changed = (name) => state[name] !== before[name];
  view = viewOf(changed("search") ? searched(state.search) : view.found);
  for (const { names, draw } of followers) if (names.some(changed)) draw();
}

/** From the first to the last moment that the state names. A day with no time counts whole. */
function rangeOf({ from, to }) {
  const seconds = (text) => (d3.utcParse("%Y-%m-%dT%H:%M")(text) ?? d3.utcParse("%Y-%m-%d")(text) ?? NaN) / 1000;
  const [since, until] = [seconds(from), seconds(to) + (to.includes("T") ? 0 : UNITS.day)];
  return [Number.isNaN(since) ? -Infinity : since, Number.isNaN(until) ? Infinity : until];
}

function viewOf(found) {
  const range = rangeOf(state);
  const story = storyById.get(currentId(state.story));
  const mood = Object.hasOwn(MOODS, state.mood) ? state.mood : null;
  const isCentral = (event) => isIn(event.started_at, range) || isIn(event.peak_at, range) || 2 * countIn(event.times, range) >= event.posts;
  const matching = report.events.filter(
    (event) =>
      (!story || event.story_id === story.id) &&
      (!mood || moodOf(event.mood) === mood) &&
      (!found || found.hits.has(event.id)) &&
      countIn(event.times, range) > 0,
  );
  return {
    range,
    story,
    mood,
    found,
    event: eventById.get(currentId(state.event)),
    hasRange: range.some(Number.isFinite),
    isNarrowed: Boolean(story || mood || found),
    /** The best first: by how well they match, then those that mostly lie in the range, then by rank. */
    events: d3.sort(matching, (event) => -(found?.hits.get(event.id).score ?? 0), (event) => !isCentral(event), (event) => event.rank),
  };
}

const FILTERS = Object.keys(NO_FILTERS);
const postsInRange = (event) => heldPosts(event).filter((post) => isIn(post.created_at, view.range));
const hitFor = (event) => view.found?.hits.get(event.id);
