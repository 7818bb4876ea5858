// How a story unfolded: its events in order, each with its time, its headline and its first post.

function storyPanel(story) {
  const events = eventsOfStory.get(story.id);
  const listed = events.filter((event) => view.events.includes(event));
  const step = (event) =>
    el(
      "li",
      el("p.quiet", startOf(event), " · ", count(event.posts, "post")),
      el("h4", eventLink(event.id, "title")),
      firstPost(event) && el("ul.posts", postCard(firstPost(event))),
    );
  return el(
    "article.story",
    { id: "panel", tabindex: -1, "aria-label": "Story" },
    el("p.quiet", `How the story unfolded · id ${story.id}`),
    written("h3", story.short_title),
    correctionNote(story),
    listed.length < story.all_events && el("p.quiet", `These are ${number(listed.length)} of its ${count(story.all_events, "event")}.`),
    el("ol.unfolding", listed.map(step)),
  );
}
