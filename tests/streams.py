"""Generated posts: chatter in made-up words, and things to plant in it."""

import random
from datetime import timedelta
from itertools import product

from support import START

SYLLABLES = ["ba", "ko", "mi", "zu", "fe", "lo", "dra", "ti", "gon", "su", "ve", "nak"]
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]


class Stream:
    """Each post has a `kind`, to say what it was planted as."""

    def __init__(self, seed=0, days=30, per_day=60):
        self.random = random.Random(seed)
        self.posts = []
        for day in range(days):
            self.chatter(day, per_day)

    def add(self, kind, day, count, write, *, hours=24, **columns):
        for _ in range(count):
            at = START + timedelta(days=day, seconds=self.random.randrange(int(hours * 3600)))
            author = f"user{self.random.randrange(100_000)}"
            self.posts.append({"kind": kind, "created_at": at, "text": write(), "author": author, **columns})
        return self

    def filler(self, count):
        return " ".join(self.random.choices(WORDS, k=count))

    def chatter(self, day, count):
        return self.add("chatter", day, count, lambda: self.filler(8))

    def event(self, kind, day, count, phrases, *, hours=6, each=3, **columns):
        """Posts that each say some of `phrases`, which are parted by commas, among other words."""

        def write():
            said = self.random.sample(phrases.split(", "), each)
            return " ".join(f"{phrase} {self.filler(1)}" for phrase in said)

        return self.add(kind, day, count, write, hours=hours, **columns)

    def rows(self):
        return [{name: value for name, value in post.items() if name != "kind"} for post in self.posts]

    def kinds(self, engine, level="event_id"):
        """For each event or story, best first, how many of its posts are of each kind."""
        found = {}
        sql = f"select {level}, post_id from event_posts join events using (event_id) order by rank"
        for id, post_id in engine.query(sql).fetchall():
            kind = self.posts[int(post_id) - 1]["kind"]
            found.setdefault(id, {})[kind] = found.get(id, {}).get(kind, 0) + 1
        return list(found.values())


FIRE = "warehouse fire, black smoke, harbour road, crews arrive, roof collapsed, flames spread"
MATCH = "cup final, late goal, rovers win, penalty saved, extra time, stadium roars"
QUAKE = "strong earthquake, buildings shake, magnitude six, tsunami warning, coast evacuated, rescue teams"
