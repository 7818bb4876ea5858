"use strict";
// The report's contents, and how numbers and times are written. A time is seconds on the report's own clock.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const eventById = d3.index(report.events, (event) => event.id);
const storyById = d3.index(report.stories, (story) => story.id);

const number = d3.format(",");
const percent = d3.format(".0%");
const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

const date = (seconds) => new Date(seconds * 1000);
const clock = (pattern) => (seconds) => d3.utcFormat(pattern)(date(seconds));
const oneYear = clock("%Y")(report.totals.first_at) === clock("%Y")(report.totals.last_at);
const day = clock(oneYear ? "%a %-d %b" : "%-d %b %Y");
const hour = clock("%H:%M");
const moment = (seconds) => `${day(seconds)}, ${hour(seconds)}`;

const UNITS = { week: 604800, day: 86400, hour: 3600, minute: 60, second: 1 };

/** A round length, to follow "per": "hour", "15 minutes". */
function period(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds % size === 0);
  return seconds === size ? unit : count(seconds / size, unit);
}

const MOODS = {
  positive: { sign: "▲", name: "Positive" },
  neutral: { sign: "●", name: "Neutral" },
  negative: { sign: "▼", name: "Negative" },
  unjudged: { sign: "○", name: "Not judged" },
};
const moodOf = (judged) => judged?.label ?? "unjudged";

/** A long event is dated by its peak, since a few early posts can put its start days before that. */
const isBrief = (event) => event.ended_at - event.started_at < UNITS.day;
const timeOf = (event) => (isBrief(event) ? event.started_at : event.peak_at);

const KINDS = { person: "People", organization: "Organizations", location: "Places", date: "Dates" };

/** Text as a search compares it: without case or accents. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const blockLength = period(report.block_seconds);
