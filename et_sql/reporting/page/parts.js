// Pieces that several sections use. Text only ever enters the page as text nodes.

/** An element, such as el("p.quiet", {dir: "auto"}, "text"). Children may be nested in arrays, or false. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const MENTION = new RegExp(report.rules.mention, "g");
const REPOST_PREFIX = new RegExp(report.rules.repost_prefix);

/** A text in pieces, where `change` has made something of each match of a pattern. `rest` does so for what lies between. */
function pieces(text, pattern, change, rest = (piece) => piece) {
  let end = 0;
  const matched = [...text.matchAll(pattern)].map(({ 0: match, index }) => {
    const before = text.slice(end, index);
    end = index + match.length;
    return [rest(before), change(match, text.slice(end, end + 1))];
  });
  return [matched, rest(text.slice(end))];
}

/** With the words that the search looks for marked. */
const marked = (text) => (view.found ? pieces(text, WORD, (word) => (view.found.query.marks(word) ? el("mark", word) : word)) : text);

/** That of most of the letters. A browser would go by the first, which is often the R of "RT @name". */
function direction(text) {
  const words = text.replace(REPOST_PREFIX, "").replace(LINK, "").replace(MENTION, "");
  const leftward = words.match(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu) ?? [];
  return 2 * leftward.length > (words.match(/\p{L}/gu) ?? []).length ? "rtl" : "ltr";
}

/** Something that a person wrote, in its own direction. */
const written = (selector, text, parts = text) => el(selector, { dir: direction(text ?? "") }, parts);

const sign = (mood) => el(`span.sign.${mood}`, { "aria-hidden": true }, MOODS[mood].sign);
const moodTag = (mood, name = MOODS[mood].name) => el(`span.tag.${mood}`, sign(mood), name);
const leaning = (mood) => moodTag(moodOf(mood), leaningName(moodOf(mood)));
const keyItem = (swatch, name) => el("span", el(`i.swatch.${swatch}`), name);

function moodBar(mood) {
  const moods = Object.keys(MOODS).filter((name) => mood[name] / mood.posts >= 0.005);
  return el(
    "div.mood",
    el("div.bar", moods.map((name) => el(`i.${name}`, { style: `flex: ${mood[name]}` }))),
    el("p", moods.map((name) => moodTag(name, `${percent(mood[name] / mood.posts)} ${MOODS[name].name.toLowerCase()}`))),
  );
}

/** Only an http or https address becomes a link. The page itself never asks for one. */
function outLink(address, ...words) {
  const isWeb = /^https?:\/\/[^/?#]/i.test(address);
  return isWeb ? el("a.link", { href: address, target: "_blank", rel: "noopener noreferrer nofollow" }, words) : words;
}

function copyButton(name, text) {
  const copy = async ({ currentTarget: button }) => {
    try {
      await navigator.clipboard.writeText(text());
      fill(button, "Copied");
      setTimeout(() => fill(button, name), 2000);
    } catch {
      button.replaceWith(el("span.copyable", text())); // where the browser refuses, one click selects it
    }
  };
  return el("button.link", { onclick: copy, "aria-live": "polite" }, name);
}

function eventLink(id, words = "short_title") {
  const event = eventById.get(id);
  return event && el("button.link.to-event", { onclick: () => openEvent(id) }, el("bdi", event[words]));
}

const searchChip = (name, posts) =>
  el("button.chip", { title: "List the events that have this", onclick: () => openSearch(`"${name}"`) }, el("bdi", name), el("small", number(posts)));

/** Rows of a heading and some items. Those with no items are left out. */
const labelled = (rows) => el("dl.names", rows.map(([heading, items]) => items?.length > 0 && [el("dt", heading), el("dd", items)]));

/** Scrolls to a section and takes the keyboard there. */
function visit(id, focused = byId(id).querySelector("h2")) {
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
  byId(id).scrollIntoView();
}

/** A box that `draw(width)` fills, again whenever its width changes. */
function fitted(draw, box = el("div.chart")) {
  let drawnAt = 0;
  const observer = new ResizeObserver(() => {
    if (!box.isConnected) observer.disconnect();
    else if (box.clientWidth && box.clientWidth !== drawnAt) {
      drawnAt = box.clientWidth;
      requestAnimationFrame(() => fill(box, draw(drawnAt)));
    }
  });
  observer.observe(box);
  return box;
}

const figure = (title, note, ...content) =>
  el("figure", el("figcaption", el("h4", title), note && el("span.quiet", note)), content);

const commas = (items) => items.map((item, place) => [place > 0 && ", ", item]);
