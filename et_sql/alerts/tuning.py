"""Every constant of the alert detector, with its reason. Templates read them as `tuning.NAME`.

Lengths in posts count the stream's posts, not its hours, so that a busy hour is not taken for news.
They also bound what a running watch has to remember.
"""

from dataclasses import dataclass

# These come round by the calendar, and so say nothing of what is happening.
CALENDAR_WORDS = """
monday tuesday wednesday thursday friday saturday sunday weekend holiday holidays
christmas xmas easter thanksgiving halloween ramadan eid diwali passover hanukkah
lunes martes miércoles jueves viernes sábado domingo lundi mardi mercredi jeudi vendredi samedi dimanche
montag dienstag mittwoch donnerstag freitag samstag sonntag navidad noël weihnachten pascua pâques ostern
"""
# A post that greets, marks a named day or counts down to one.
OCCASION = (
    r"(?i:\b(?:happy|merry|birthday|anniversa|feliz|aniversari|joyeu|selamat)|с дн[её]м)"
    r"|(?i:\b(?:good (?:morning|evening)|buenos días|bom dia|bonjour|guten morgen|eid mubarak))"
    r"|[A-Z][a-z]+ ?(?:Day|Week|Month)\b"
    r"|(?i:\b\d+ (?:more )?(?:days|weeks)(?:[.!]| (?:until|till?|to go|left|away|out|from|before)))"
)


@dataclass(frozen=True)
class Tuning:
    # Terms
    text_length: int = 1_000  # a long post says its news first
    stop_rate: float = 2e-3  # of other languages' stop words only the commonest go: a long list is slow
    english_rate: float = 3e-5  # and they stay if English uses them this often, as it does `war` and `die`
    memory: int = 50_000  # the posts from which a term's usual rate is known
    reach: int = 5_000  # the posts that one burst may span, and in which a copy looks for its original
    echo_share: float = 0.6  # a post echoes another that has this share of its pairs of words
    echo_weight: float = 0.3  # quoting a post is some sign of interest, but is no new witness
    tag_weight: float = 0.5  # of a post that follows a spark by its hashtags alone

    # What is expected of a term
    prior_uses: float = 0.5  # every term is given this many uses before the stream, so that no rate is 0
    prior_posts: int = 100  # in this many posts, or in fewer if it is common in the language
    prior_credit: float = 4  # a rare one gets this many more for each real post that went by without it
    most_prior_posts: int = 1_000  # up to this; a stream's own subjects may be rare in the language
    familiar_share: float = 0.6  # of a post's words that the language must know, to be trusted with that
    wide_vocabulary: int = 800  # different words that the stream must have used, as 100 real posts do
    words_per_post: int = 25  # turns the language's rate per word into one per post
    subject_rise: float = 30  # a stream may use its own subjects this many times as often as the language
    pair_share: float = 0.3  # of the uses of its rarer word that a set phrase may have
    look_back: int = 48  # the rate of this many last uses counts too, so that a running story is no burst

    # Bursts
    longest_burst: int = 24  # uses; more would say nothing that these do not
    burst_hours: int = 3  # what gathers more slowly than this is not breaking news
    fewest_voices: int = 4  # different accounts with their own words: three can be one team
    least_rise: int = 20  # times the usual rate; at 8, everyday words burst by coincidence
    evidence: float = 17  # the log-likelihood ratio; chance reaches it about once in 25 million uses
    young_leniency: float = 4  # a stream's first posts need this much less: chance has had few tries
    least_contrast: float = (
        10  # the same between the burst and the posts before it, which a young stream lacks
    )
    leniency: float = 4  # it is this much lower when e times the default number of alerts is wanted
    lowest_evidence: float = 12  # however many alerts are wanted; below it most would be chance
    screened_uses: tuple[int, ...] = (4, 8, 16)  # the lengths at which every use is tried for a burst
    screened_totals: tuple[int, ...] = (8, 16, 32)  # a term's uses are rounded down to these
    screen_slack: float = 1.5  # a burst's best length may lie between those, so the screen is this lenient

    # Sparks
    told_share: float = 0.3  # a burst goes on with earlier ones if this share of its posts was in those
    strong: float = 1.5  # times the evidence that a burst needs, for one that weaker ones cannot hide
    repeated_share: float = 0.3  # a spark repeats an earlier one if this share of its posts is near that
    subject_posts: int = 200  # the fewest posts for which a spark holds such repeats back
    key_share: float = 0.4  # of a spark's posts that a term must be in to be one of its keywords
    fit: float = 0.5  # the share of the keywords' weight that makes a post follow a spark
    near: float = 0.2  # with this share, a post is no sign of anything else
    soon_near: float = 0.08  # and with this, in the first minutes after the spark, when its news is retold
    soon_minutes: int = 45
    near_rarity: float = 6  # unless over one post in e^6, or 400, has those words anyway, as with `tonight`

    # Alerts
    per_day: float = 9  # the default: about one for each hour of a working day
    budget_days: int = 7  # the past in which sparks are compared, so that every weekday counts once
    fewest_days: int = 2  # of alerts that a young stream may use at once, since news comes in clusters
    occasion_share: float = 0.6  # of a spark's voices, if they only mark a birthday or a day
    habit_hours: float = 1.5  # a habit comes this near to the same time of day
    habit_share: float = 0.75  # with this share of its keywords' weight, so that a second quake is not one
    new_hours: int = 3  # a spark that takes longer than this to grow large enough is no longer new
    follow_hours: int = 12  # after this, its growth is not reported
    follow_posts: int = 20_000  # or after this many posts
    growth: int = 5  # an alert has grown each time that it has this many times its voices
    topic_share: float = 0.3  # of an alert's posts that must match a topic query

    # Going on
    most_recalled: int = 300_000  # posts that are heard again at a restart, however busy the past days were
    late_hours: int = 3  # a post that arrives this far behind the others is stored, but is no news
    clock_posts: int = 101  # the last posts, whose middle time says how far the stream has come

    # Describing
    described_posts: int = 12  # the best posts that the headline and the places are taken from
    keywords: int = 6  # as many as fit on a line
    places: int = 3  # more would be those that the posts only mention
    place_chance: float = 0.5  # the tagger must think it more likely a place than not
    place_share: float = 0.2  # of the best posts that must name a place, so that it is no slip of one


TUNING = Tuning()
