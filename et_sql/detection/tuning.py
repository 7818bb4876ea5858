"""Every constant of detection, with its reason. A template reads them as `tuning.merge.event.cut` and so on.

Hours are those of a long file. A short one multiplies them by its pace (sql/detect/1_blocks/file_shape.sql).
"""

from dataclasses import dataclass

from et_sql.times import SLOTS_IN_BLOCK, seconds_in

_LADDER = "1s 2s 5s 10s 15s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h 1d 1w"


@dataclass(frozen=True)
class Blocks:
    ladder: tuple[int, ...] = tuple(map(seconds_in, _LADDER.split()))  # lengths that people read easily
    wanted: int = 24  # enough to show a keyword's pattern
    full_posts: int = 10  # a block with fewer cannot hold a burst
    slots: int = SLOTS_IN_BLOCK  # the steps of an event's curve in one block
    # so many posts at either end may have wrong times, and do not lengthen the file
    stray_share: float = 0.02
    stray_day_share: float = 0.0001  # a last day with no more than this is a wrong date, not today
    full_pace_hours: int = 48  # people who bring less than this look for happenings that lie closer together


@dataclass(frozen=True)
class Words:
    sample_posts: int = 3000  # enough to see a language that one post in a thousand is in
    sample_characters: int = 600  # a post shows its language and its subject long before this
    common_rate: float = 1e-4  # the commonest thousand words tell languages apart
    uncommon_rate: float = common_rate / 5  # stands for a word that is not among a language's common ones
    main_language_share: float = 0.1  # languages with fewer posts are used, but not reported
    term_letters: int = 6  # fewer join unrelated words, and more leave a word's forms apart


@dataclass(frozen=True)
class Keywords:
    """What the paper leaves open."""

    # the bulk of the histogram ends where it has fallen to this part of its peak
    prominent_share: float = 0.001
    highest_prominent: int = 20  # a longer run of frequencies is a flood of copies
    most_frequent_share: float = 0.002  # gamma rises until no more than this share of keywords is frequent
    always_allowed: int = 3000  # but it does not rise in a small file
    least_surprise: int = 5  # of a high increase: chance gives it about once in a thousand tries
    padding: int = 4  # co-occurring bigrams that are added to an event of one or two keywords


@dataclass(frozen=True)
class Bursts:
    lead_words: int = 60  # a long post says what it is about early, and would otherwise touch every subject
    repost_power: float = 0.7  # a repost is a voice, but a cheaper one than a post
    fewest_uses: float = 2.5  # a term of one or two posts ties nothing together

    # a file and the language are trusted equally when the file has this many other days
    language_days: float = 5
    trust_power: int = 4  # how quickly trust passes from one to the other
    unknown_rate: float = 1e-6  # of a word that the language's list lacks: half that of the rarest in it
    content_share: float = 0.5  # about half of running words are stop words
    number_rate: float = 0.01  # of all numbers together
    digit_factor: float = 0.2  # each digit makes a number this much rarer

    most_search_terms: int = 5  # a search for more than this is a stream like any other
    search_coverage: float = 0.85  # not all posts, since a search also matches links and cut-off text
    search_stem_letters: int = 5  # a shorter search term is inside other words by chance
    search_lead: float = 0.6  # the last of the commonest terms is below this share of the first
    search_number_share: float = 0.1  # of the posts: no date or sum is in so many
    least_search_gain: float = 0.05  # a term that adds fewer posts is only a common word

    calm_rise: float = 1.8  # a day above this times the average is a peak
    habit_rise: float = 1.5  # a weekday above this times the calm rate is up
    habit_weeks: int = 3  # twice may be chance
    habit_share: float = 0.6  # of the weeks: a habit may miss some
    era_days: int = 90  # words come into use and go out of it over months
    era_posts: int = 500_000  # a smaller era has too few posts to give the rates of rare words

    least_lift: float = 0.38  # a term must be over half again as common as usual
    neighbour_weight: float = 0.3  # what a use on the day before or after counts for
    highest_log_rise: int = 7  # beyond a thousand times, a rise only shows that the usual rate is a guess

    spell_hours: int = 3  # most talk of a sudden happening is over in about this long
    common_uses: int = 8  # a day: a rarer term that flares is lifted for its whole day anyway
    least_flare_surprise: int = 12  # high, since every common term is tried in every spell

    signing_posts: int = 5  # of one author on one day: fewer may all be about one happening
    signature_share: float = 0.6  # of an author's posts have it, and of its posts are by such authors


@dataclass(frozen=True)
class Seeds:
    bursts_per_post: int = 5  # gives ten pairs; more add work and no events
    fewest_posts: float = 2.5  # two posts share a pair of words by chance
    # over what the two terms' shares would give: in a large file, less is still surprising
    least_rise: float = 1.5
    least_surprise: int = 3  # low, since a seed is only a first guess and every event is tested later
    smallest_group: int = 2  # of the posts that chose a seed


@dataclass(frozen=True)
class Level:
    """How groups are compared while they become events, or stories."""

    cut: float  # groups merge above this similarity, times --detail
    is_event: bool
    profile_terms: int  # the rest of a profile is noise
    share_power: float  # below 1, so that the second and third terms count beside the first
    least_spread_hours: float  # groups this near in time are not parted by it
    handful: float  # a group of this many posts needs half the similarity of a large one


@dataclass(frozen=True)
class Merge:
    event: Level = Level(0.27, True, 25, 0.62, 21, 1.8)
    story: Level = Level(0.06, False, 60, 0.5, 200, 7.5)
    story_rounds: int = 2  # a second round joins the pieces that only their sum is like

    anchor_weight: float = 0.3  # a name that nearly all posts of two events have is alone enough for a story
    anchor_power: int = 3  # and one that half of them have counts for an eighth of that
    least_dominance: float = 0.25  # what the likeness of two events counts for when much else is going on
    next_day_bonus: float = 0.3  # and how much more if one follows the other within a day or so
    short_file_doubt: float = 1.5  # where everyday words burst too, stories need this much more likeness

    fewest_uses: float = 1.5  # one post's word says nothing of its group
    search_contrast: int = 2  # in a search, a term counts above this many times its share of the file
    moment_hours: float = 0.25  # posts that are this close are at one moment
    same_moment_bonus: float = 2.4  # two sharp groups at one moment need about a third of the similarity
    sharp_hours: float = 1  # a group with this spread gets half the bonus
    own_start_doubt: float = 1.35  # a group with a start of its own needs this much more similarity again
    own_start_rises: float = 1.15  # half of that if it began this many of its rises after the other
    least_common_part: float = 0.43  # of one of two profiles
    own_terms_power: int = 3  # the similarity falls steeply below that
    sure_posts: int = 4  # a group of this many shows its own start and its own terms half as surely

    # These bound the work, and leave out only pairs that could not matter.
    fewest_neighbours: int = 12  # of a group, for each term, on either side in time
    all_neighbours: int = 150_000  # of all groups together, so that each has more where they are few
    reach: int = 3  # in spreads
    least_similarity: float = 1 / 4  # of the cut: a lower pair counts as 0 in an average
    least_overlap: float = least_similarity / 3  # of the cut: the bonuses seldom treble an overlap


@dataclass(frozen=True)
class Refill:
    rounds: int = 3  # later rounds move few posts
    topic_share: float = 0.41  # of the words of an event's post, so many come from the event
    telling_words: int = 5  # a longer post is not blamed for its further words
    discount: float = 0.47  # of a term's uses: rare terms are overrated by the posts that brought them in
    # of a group's uses of a term, from its rate elsewhere; 1 would leave none
    own_share_removed: float = 0.95
    least_term_surprise: int = 5  # against the term's rate elsewhere: chance repeats some word in any group
    plain_salience: int = 10  # the evidence of a term with this salience is taken as it is
    salience_power: float = 0.28  # and names count for a little more than common words
    benefit_of_doubt: float = 2.1  # in log odds: words that do not burst are unseen evidence
    peak_height: float = 0.735  # of the curve, in the group's posts per hour of its rise and fall
    least_spread_hours: float = 0.35  # people go on posting for this long about the briefest moment

    # These bound the work.
    group_terms: int = 45
    groups_per_burst: int = 4
    least_term_evidence: float = 0.3
    least_evidence: float = 1  # of a post
    life_spreads: int = 8  # a group takes no posts from further away than this many spreads
    life_hours: int = 36  # and these hours


@dataclass(frozen=True)
class Events:
    language_days: float = 1.5  # as for bursts, but shorter: what is steady for some days is no event
    least_surprise: float = 6  # for one try: shuffled times give it to hardly any group
    language_doubt: float = 3  # more is asked against the language, which no stream of posts quite follows
    hours_surprise_share: float = 0.5  # of the surprise of its hours counts: a group is chosen for those
    unsurprising_posts: int = 2  # any two posts have some hours between them
    small_file_words: int = 200_000  # a day of a smaller file is one try, and more words are more
    least_time_surprise: int = 3  # of posts that come close together
    least_steady_share: float = 0.005  # of the file, for posts that do not
    least_surprise_a_post: float = 0.07  # of its words and its times together
    middling_fit: int = 5  # in log odds: the fit that gets a score of a half


@dataclass(frozen=True)
class Times:
    tick_minutes: int = 5  # a start is looked for at this grain, and then moved to a post
    good_share: float = 0.8  # of an event's mean score: a post below it may share no more than a name
    before_hours: int = 24  # a whole day, so that each morning is no new start
    lately_hours: int = 5
    after_hours: tuple[float, ...] = (1, 3)  # a start is sharp, and it lasts
    steady_share: float = (
        0.01  # of the usual volume: far less than a night has, so that a morning is no start
    )
    opening_share: float = 0.05  # the opening of a file is this share of it
    opening_days: float = 0.125  # but at most three hours' worth of posts
    fewest_opening_posts: int = 2
    least_opening_rise: float = 0.2  # an event's share of the opening, against its share up to its end
    telling_silence: int = 4  # if so many of its posts were due before its first, it began in the file


@dataclass(frozen=True)
class Samples:
    smallest_sample: int = 8
    largest_sample: int = 250
    all_samples: int = 18_000  # shared out among a file's events by their sizes
    early_hours: int = 2  # a post that is three times as far from the start is half as likely to be drawn
    most_voices: int = 6  # more accounts with one wording are a campaign as often as a headline
    standing_power: float = 0.2  # what being early and being worded alike count for in a title
    copies_power: float = 0.3  # a text that many pass on counts for more, but not for all
    # of an event's uses of a word, from its share of the file; 1 would leave none if the event is the file
    own_part_removed: float = 0.8
    least_rise: float = 1.5  # a word tells by how far its share is above this times its share elsewhere
    one_author: float = 0.3  # of what a word tells, if only one account uses it
    lone_share: float = 0.2  # one wording with this share of a sample speaks for it
    least_pair_share: float = 0.08  # a rarer pair of words is no keyword and no name
    telling_rate: float = 0.002  # in the language: a word tells by how far it is below this
    number_rate: float = 2e-5  # a number tells as much as a fairly rare word
    highest_rarity: int = 6  # so that a hashtag does not outweigh a sentence
    brevity_limit: int = 8  # in words: a shorter post gains nothing more
    fewest_typical: int = 5
    most_typical: int = 80
    all_typical: int = 7000  # shared out by the sizes of the samples
    examples: int = 5  # fit on a screen


@dataclass(frozen=True)
class Titles:
    """Factors multiply the merit of a sentence: below 1 for a fault, and above 1 for a mark of a report."""

    read_characters: int = 800  # of a post, with its markup and what it quotes
    lead_characters: int = 330  # of its own text, or of a quoted one: a later sentence seldom wins
    stem_letters: int = 5  # within one event, words that begin alike are nearly always forms of one
    fewest_characters: int = 6
    late_characters: int = 300  # a sentence that begins here in its post has half the merit
    long_characters: int = 120  # and so has one of this length
    most_characters: int = 140
    full_words: int = 5  # with fewer it cannot say who did what
    share_power: float = 1  # a title must have the words that most of the posts have
    telling_power: float = 0.6  # and those that set the event apart, above all the one that does so most
    least_coverage: float = 0.1  # of the fullest sentence's: no style makes up for less

    linked: float = 1.5  # a post with no link is likelier an opinion
    density: float = 2.5  # for a sentence with no stop words: a headline has few, in any language
    repeats_power: float = 0.15  # a sentence that several of the typical posts have speaks for them
    own_share: float = 0.06  # a word that fewer of the posts have is the sentence's own
    own_word: float = 0.93
    own_name: float = 0.8
    lone: float = 0.3
    many_sentences: int = 12  # among fewer, most words are one sentence's own by chance
    mark: float = 0.75  # for each # and @
    capitalised: float = 0.55
    shouted: float = 0.4
    # By their patterns in sentences.py.
    post_marks: tuple[tuple[str, float], ...] = (
        ("jesting", 0.3),
        ("replying", 0.7),
        ("appealing", 0.5),
        ("personal", 0.8),
    )
    remark_marks: tuple[tuple[str, float], ...] = (  # a title with one of these is put in quotation marks
        ("personal", 0.6),
        ("judging", 0.5),
        ("greeting", 0.6),
        ("doubtful", 0.45),
        ("urging", 0.4),
        ("exclaiming", 0.7),
    )
    sentence_marks: tuple[tuple[str, float], ...] = (
        ("attributed", 1.2),
        ("leaning", 0.45),
        ("denying", 0.85),
        ("unfinished", 0.5),
        ("showing", 0.6),
        ("run_on", 0.6),
        ("stressed", 0.85),
    )

    fewest_of_a_kind: int = 5  # different names that show an event to be many like announcements
    named_share: float = 0.8  # if this share of its sentences' merit is in those with such names
    common_share: float = 0.55  # then a name that fewer of the posts have is left out
    topic_share: float = 0.4  # of the posts must have a hashtag that is put before a title
    topic_weight: float = 0.6  # and it must tell this much of what the most telling word does


@dataclass(frozen=True)
class Labels:
    """Gains and costs are measured against the word of the title that tells most, which counts as 1."""

    most_words: int = 5
    weight_power: float = 0.7  # so that what happened counts beside whom it happened to
    name_weight: float = 1.3
    number_weight: float = 0.4
    bound_discount: float = 0.35  # for a word that always follows the one before it
    word_cost: float = 0.2
    filler_cost: float = 0.12  # added for a word that does not tell
    comma_cost: float = 0.3
    bare_name_cost: float = 0.3
    least_edge_weight: float = 0.12  # of a word that a label starts or ends with, unless it is in a name

    cut_cost: float = 0.6  # of parting two words that always go together; these multiply it
    loose_bond: float = 0.7  # if other words stand between them
    plain_bond: float = 0.45  # for any two words that no stop word parts
    verb_bond: float = 0.6  # for the word after a name and the rest of its clause
    name_start: float = 0.5  # for a start inside a name
    name_end: int = 3  # and for an end there
    inner_start: float = 0.25  # added for a start inside a clause, whose first words are its subject

    denied_words: int = 4  # that a word such as "no" bears on
    abbreviation_letters: int = 3  # so short a word in capitals is left as it is
    runs_of_a_length: int = 3  # the best, which are tried in pairs


@dataclass(frozen=True)
class Ranks:
    keywords: int = 24  # make about eight phrases
    stored_keywords: int = 12
    word_strength: float = 0.6  # a word gives way to a bigram that most of its uses are in

    volume_days: int = 3  # on either side: news lasts for less than that, a collector's setting for more
    highest_day_factor: int = 10  # a nearly empty week says nothing of its volume
    few_voices: int = 25  # so many get the root of the factor
    novelty_power: float = 1.5  # a little above 1, since what is partly usual is seldom one happening
    pasted_sameness: float = 0.45  # the score halves here
    pasted_power: int = 6  # and falls steeply, since news that many retell is just below
    tag_discount: float = 0.85
    tag_power: int = 3  # an event with a hashtag and other words too loses little
    occasion_discount: float = 0.6
    # of an event that is spread thin in a file of one day; one with all its posts in a few hours adds 2
    slow_worth: float = 0.8


@dataclass(frozen=True)
class Update:
    # up to so many posts, analysing all again costs little more than a window
    fewest_for_window: int = 250_000
    largest_window: float = 0.25  # of the posts: a larger one costs nearly as much as all
    most_growth: float = 0.1  # since all posts were analysed; a fifth more posts change a fifth of the events
    open_share: float = 0.05  # of an event's posts in the window; fewer are its tail
    least_kept_share: float = 0.2  # of an old event's posts, for a new one to be the same
    own_word_share: float = 0.15  # of an event's founders that have a word, if it is part of the subject
    foreign_word_share: float = 0.1  # of a group's posts that have a word, if it shows another subject
    foreign_word_rise: int = 4  # and so many times its share of the founding posts, which may be few
    least_own_share: float = 0.5  # a post with this much of a founding post's own words is on the subject
    least_lapsed_surprise: int = 8  # lower than for a new event, so that none comes and goes
    lapsed_term_share: float = 0.4  # of its posts must have that term
    lapsed_usual_share: float = 0.5  # ranks an event low once more posts have made it look usual


@dataclass(frozen=True)
class Tuning:
    blocks: Blocks = Blocks()
    words: Words = Words()
    keywords: Keywords = Keywords()
    bursts: Bursts = Bursts()
    seeds: Seeds = Seeds()
    merge: Merge = Merge()
    refill: Refill = Refill()
    events: Events = Events()
    times: Times = Times()
    samples: Samples = Samples()
    titles: Titles = Titles()
    labels: Labels = Labels()
    ranks: Ranks = Ranks()
    update: Update = Update()


TUNING = Tuning()
