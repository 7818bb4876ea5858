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

/** That of most of the letters. A browser would go by the first, which is often the R of "RT @name". */
function direction(text) {
  const words = text.replace(/https?:\S+|@[\w.]+|^RT /g, "");
  const leftward = words.match(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu) ?? [];
  return 2 * leftward.length > (words.match(/\p{L}/gu) ?? []).length ? "rtl" : "ltr";
}

/** Something that a person wrote, in its own direction. */
const written = (selector, text, parts = text) => el(selector, { dir: direction(text ?? "") }, parts);

const sign = (mood) => el(`span.sign.${mood}`, { "aria-hidden": true }, MOODS[mood].sign);
const moodTag = (mood, name = MOODS[mood].name) => el(`span.tag.${mood}`, sign(mood), name);
const leaning = (mood) => moodTag(moodOf(mood), moodOf(mood) === "neutral" ? "Neutral or mixed" : undefined);
const keyItem = (swatch, name) => el("span", el(`i.swatch.${swatch}`), name);

function moodBar(mood) {
  const moods = Object.keys(MOODS).filter((name) => mood[name] / mood.posts >= 0.005);
  return el(
    "div.mood",
    el("div.bar", moods.map((name) => el(`i.${name}`, { style: `flex: ${mood[name]}` }))),
    el("p", moods.map((name) => moodTag(name, `${percent(mood[name] / mood.posts)} ${MOODS[name].name.toLowerCase()}`))),
  );
}

function postCard(post, ...footer) {
  const letters = [...(post.text ?? "")];
  const text = letters.slice(0, report.longest_text).join("") + (letters.length > report.longest_text ? "…" : "");
  // Links and handles keep their own direction.
  const part = (piece, place) => (place % 2 ? el(piece[0] === "@" ? "bdi" : "bdi.address", piece) : piece);
  return el(
    `li.post.${moodOf(post)}`,
    written("blockquote", text, text.split(/(https?:\/\/\S+|@\w+)/).map(part)),
    el(
      "p.byline",
      moodTag(moodOf(post)),
      post.author && el("span", "@", el("bdi", post.author)),
      post.created_at != null && el("span", { title: `Post ${post.id}` }, moment(post.created_at)),
      post.repeats > 0 && el("b.repeats", `+ ${count(post.repeats, "repeat")}`),
      footer,
    ),
  );
}

function eventLink(id) {
  const event = eventById.get(id);
  return event && el("button.link.to-event", { onclick: () => openEvent(id) }, `${event.rank}. `, el("bdi", event.title));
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
