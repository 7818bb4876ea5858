// The report's contents, unpacked and indexed. A time is seconds on the report's own clock.

const byId = (id) => document.getElementById(id);

/** The text that an element holds as gzip in base64. */
function unpacked(id) {
  const letters = atob(byId(id).textContent);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const report = JSON.parse(await unpacked("data"));
const outlines = byId("outlines") && (await unpacked("outlines"));

const columns = Object.entries(report.posts);
const postAt = (_, row) => Object.fromEntries(columns.map(([name, values]) => [name, values[row]]));
report.posts = d3.sort(report.posts.id?.map(postAt) ?? [], (post) => post.created_at - post.utc_offset);

const eventById = d3.index(report.events, (event) => event.id);
const storyById = d3.index(report.stories, (story) => story.id);
const postById = d3.index(report.posts, (post) => post.id);
const eventsOfStory = d3.group(d3.sort(report.events, (event) => event.started_at), (event) => event.story_id);
const postsOfEvent = d3.group(report.posts, (post) => post.event_id);

const currentId = (id) => report.old_ids.find(({ old_id }) => old_id === Number(id))?.id ?? Number(id);

/** Whether a user gave an event or a story its title, or merged another into it. */
const isCorrected = ({ id }, action) => report.corrections.some((made) => made.action === action && made.ids.includes(id));

/** The posts of an event that the page holds, in time order. Those of a large event are a sample. */
const heldPosts = (event) => postsOfEvent.get(event.id) ?? [];

const firstPost = (event) => postById.get(event.first_post_id ?? event.first_posts[0]);

/** A post with what is counted about it in one place, such as its repeats. */
const quoted = ({ post_id, ...counts }) => ({ ...postById.get(post_id), ...counts });

const timesOf = (gaps, grain) => d3.cumsum(gaps, (gap) => gap * grain);
for (const event of report.events) event.times = timesOf(event.gaps, event.grain);
for (const mention of report.places.flatMap((place) => place.mentions)) mention.times = timesOf(mention.gaps, eventById.get(mention.event_id).grain);

/** How many of some sorted times fall from `since` up to `until`. */
const countIn = (times, [since, until]) => Math.max(d3.bisectLeft(times, until) - d3.bisectLeft(times, since), 0);

const volumeTimes = timesOf(report.volume.gaps, report.totals.step);
const volumeBefore = [0, ...d3.cumsum(report.volume.posts)];
const postsIn = ([since, until]) => volumeBefore[d3.bisectLeft(volumeTimes, until)] - volumeBefore[d3.bisectLeft(volumeTimes, since)];

/** How many of an event's posts came before its start. */
const runUpOf = ({ times, grain, started_at }) => countIn(times, [-Infinity, grain * Math.floor(started_at / grain)]);

const isIn = (time, [since, until]) => time >= since && time < until;

/** The mood of groups of posts, by the rule of sql/macros/mood.sql. */
function moodOfAll(groups, size = () => 1) {
  const mood = { posts: 0, positive: 0, neutral: 0, negative: 0, unjudged: 0 };
  for (const group of groups) {
    mood.posts += size(group);
    mood[group.label ?? "unjudged"] += size(group);
  }
  const judged = mood.posts - mood.unjudged;
  const lead = 5 * (mood.positive - mood.negative);
  const label = lead >= judged ? "positive" : lead <= -judged ? "negative" : "neutral";
  return { ...mood, label: 4 * judged < Math.max(mood.posts, 1) ? null : label };
}
