// How numbers, times and moods are written.

const number = d3.format(",");
const percent = d3.format(".0%");
const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

const UNITS = { week: 604800, day: 86400, hour: 3600, minute: 60, second: 1 };

/** A round length, to follow "per": "hour", "15 minutes". */
function period(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds % size === 0);
  return seconds === size ? unit : count(seconds / size, unit);
}

const blockLength = period(report.block_seconds);

const date = (seconds) => new Date(seconds * 1000);
const clock = (pattern) => (seconds) => d3.utcFormat(pattern)(date(seconds));
const oneYear = clock("%Y")(report.totals.first_at) === clock("%Y")(report.totals.last_at);
const fullDay = clock("%-d %b %Y");
const day = oneYear ? clock("%a %-d %b") : fullDay;
const hour = clock("%H:%M");
const moment = (seconds) => `${day(seconds)}, ${hour(seconds)}`;
const zoneName = report.zone.replaceAll("_", " ");

const offsetOf = ({ utc_offset }) => (utc_offset < 0 ? "-" : "+") + hour(Math.abs(utc_offset));

/** A post's time, complete enough to cite: "2 Oct 2020, 00:54 UTC-04:00". */
const citedTime = (post) => `${fullDay(post.created_at)}, ${hour(post.created_at)} UTC${post.utc_offset ? offsetOf(post) : ""}`;

const startOf = (event) => (event.is_under_way ? `Under way by ${moment(event.started_at)}` : moment(event.started_at));

/** A date that a post names, from its ISO form: a day, a week, a month or a year. */
function dateInWords(iso) {
  const forms = { "%Y-%m-%d": "%A %-d %B %Y", "%G-W%V": "The week of %-d %B %Y", "%Y-%m": "%B %Y" };
  const form = Object.keys(forms).find((form) => d3.utcParse(form)(iso));
  return form ? d3.utcFormat(forms[form])(d3.utcParse(form)(iso)) : iso;
}

const MOODS = {
  positive: { sign: "▲", name: "Positive" },
  neutral: { sign: "●", name: "Neutral" },
  negative: { sign: "▼", name: "Negative" },
  unjudged: { sign: "○", name: "Not judged" },
};
const moodOf = (judged) => judged?.label ?? "unjudged";
const leaningName = (mood) => (mood === "neutral" ? "Neutral or mixed" : MOODS[mood].name);

const placeInWords = ({ name, region, country }) => [...new Set([name, region, country])].filter(Boolean).join(", ");

const KINDS = { person: "People", organization: "Organizations", location: "Places", date: "Dates" };
