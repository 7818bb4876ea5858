// Which events a search finds, how well and why. Case, accents, apostrophes and other punctuation play no part.

const LINK = new RegExp(report.rules.link, "gi");
const HASHTAG = new RegExp(report.rules.hashtag, "gu");
const UNSPACED = new RegExp(`[${report.rules.unspaced}]`, "gu"); // each of these counts as a word
const WORD = new RegExp(`${UNSPACED.source}\\p{M}*|(?:(?!${UNSPACED.source})[\\p{L}\\p{M}\\p{N}]['’‘ʼ\`]?)+`, "gu");

function spacedWords(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/['’‘ʼ`]s\b|[\p{M}'’‘ʼ`]/gu, "");
  return bare.replace(UNSPACED, " $& ").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** Words between spaces. A hashtag such as #CityPark also counts as its parts. */
function plain(text) {
  const parts = (tag) => `${tag} ${tag.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")}`;
  return ` ${spacedWords(text.replace(LINK, " ").replace(HASHTAG, parts))} `;
}

/** A plural, or after a long word any short ending, as languages with cases need. */
const endingOf = (word) => (/^\p{L}{5}/u.test(word) ? "\\S{0,3} " : "(?:e?s)? ");

/** Every word or phrase must occur. Quotes make a phrase, and so do hyphens. */
function parsedSearch(search, isHalfTyped) {
  const terms = search
    .split(/["“”„«»]/)
    .flatMap((part, place) => (place % 2 ? [part] : part.split(/[\s,]+/)))
    .map(spacedWords)
    .filter(Boolean)
    .map((term) => term.split(" "));
  const words = terms.flat();
  const ending = (word = "") => (isHalfTyped && word === words.at(-1) ? "" : endingOf(word));
  const pattern = (run) => new RegExp(` ${run.join(" ?")}${ending(run.at(-1))}`);
  const [each, inOrder, single] = [terms.map(pattern), pattern(words), words.map((word) => pattern([word]))];
  return {
    isEmpty: !words.length,
    /** 0 for no match, 1 for all the terms, 2 for all of them in their order. */
    fit: (text) => (inOrder.test(text) ? 2 : Number(each.every((term) => term.test(text)))),
    marks: (text) => [inOrder, ...single].some((word) => word.test(plain(text))),
  };
}

function hitOf(event, query) {
  const accounts = [...event.reposted, ...event.reposting].map(([author]) => `@${author}`);
  const names = [...[...event.names, ...event.carried.filter(({ kind }) => kind === "hashtag")].map(({ name }) => name), ...accounts];
  const story = storyById.get(event.story_id);
  const titles = [event, ...(isCorrected(story, "title") ? [story] : [])].flatMap(({ title, short_title }) => [title, short_title]);
  event.plain ??= { title: plain(titles.join(". ")), all: plain([...titles, ...names, ...event.keywords].join(". ")) };
  const fitOf = (post) => query.fit((post.plain ??= plain([post.text, post.author, post.original_author, post.id].join(" "))));
  const posts = d3.sort(heldPosts(event).filter(fitOf), (post) => -fitOf(post));
  const [title, described] = [query.fit(event.plain.title), query.fit(event.plain.all)];
  if (!described && !posts.length) return null;
  const share = posts.length / Math.max(heldPosts(event).length, 1);
  return {
    score: title + described / 2 + 3 * Math.sqrt(share) + Math.log10(1 + share * event.posts),
    title: title > 0,
    names: described ? names.filter(query.marks) : [],
    keywords: described ? event.keywords.filter(query.marks) : [],
    posts,
  };
}

/** The hits by event id, or null if there is nothing to look for. A last word that finds nothing may be half typed. */
function searched(search) {
  const found = (isHalfTyped) => {
    const query = parsedSearch(search, isHalfTyped);
    if (query.isEmpty) return null;
    return { query, hits: new Map(report.events.map((event) => [event.id, hitOf(event, query)]).filter(([, hit]) => hit)) };
  };
  const whole = found(false);
  return whole?.hits.size === 0 ? found(true) : whole;
}
