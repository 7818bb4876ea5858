"""The patterns and words with which `sql/entities/` finds and reads English dates."""

from et_sql import text_rules

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DAYS_AHEAD = {
    "day before yesterday": -2,
    **dict.fromkeys(["yesterday", "last night", "last nite"], -1),
    **dict.fromkeys(["today", "2day", "tonight", "tonite", "2nite"], 0),
    **dict.fromkeys(["this morning", "this afternoon", "this evening"], 0),
    **dict.fromkeys(["tomorrow", "tommorow", "tomorow", "tmrw", "tmr", "2moro", "2morrow"], 1),
    "day after tomorrow": 2,
}

_FULL_MONTH = f"(?:{'|'.join(_MONTHS)})"
_MONTH = f"(?:{_FULL_MONTH}|sept|{'|'.join(month[:3] for month in _MONTHS)})"
_WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})"
_ANY_WEEKDAY = f"(?:{_WEEKDAY}|mon|tues?|weds?|thu|thurs?|fri|sat|sun)"
_DAY = "(?:[12][0-9]|3[01]|0?[1-9])"
_NTH_DAY = f"{_DAY}(?:st|nd|rd|th)?"
_DAY_OF_MONTH = rf"(?:{_MONTH}\.? (?:the )?{_NTH_DAY}|{_NTH_DAY} (?:of )?{_MONTH})"
_YEAR = "(?:1[789]|20)[0-9][0-9]"
_SOME_DAYS = f"(?:[0-9]{{1,3}}|an?|{'|'.join(_NUMBERS)}) (?:day|week|month|year)s?"
_WHICH = "(?:last|this past|this coming|this|next)"
_LIMIT = "since|until|till|by|before|through"
_PAST_VERB = "was|were|had|did|said|went|took|came|won|lost|met|spoke|saw|[a-z]{2,}[a-df-z]ed"
_PLAN = "will|going to|gonna|until|till|join|see you|coming|wait|expected|scheduled"

_FORMS = [
    rf"(?:(?:{_WHICH} )?{_ANY_WEEKDAY}\.?,? (?:the )?)?{_DAY_OF_MONTH}(?:,? {_YEAR})?",
    rf"{_MONTH}\.?,? (?:of )?{_YEAR}",
    rf"{_YEAR}-[01][0-9]-[0-3][0-9]",
    rf"{_DAY}[.-]{_DAY}[.-]{_YEAR}",
    rf"(?:{_ANY_WEEKDAY}\.?,? )?{_DAY}/{_DAY}(?:/(?:{_YEAR}|[0-9][0-9]))?",
    *_DAYS_AHEAD,
    f"{_SOME_DAYS} ago",
    f"in {_SOME_DAYS}",
    f"{_WHICH} (?:week|month|year)",
    f"(?:{_WHICH} )?(?:{_WEEKDAY}|{_FULL_MONTH})",
    _YEAR,
]

DATE_VALUES = {
    "date_pattern": rf"(?i)\b(?:{'|'.join(_FORMS)})\b".replace(" ", r"[ \x{A0}]+"),
    # Before and after a phrase, these show that it is part of something else or no one day.
    "not_before_date": (
        rf"(?i)(?:{text_rules.LINK}|[@#$£€/=]|[0-9][.,:]|[À-ɏ]|"
        r"\b(?:every|each|black|good|cyber|super|easter|palm|ash|usa) )$"
    ),
    "not_after_date": r"^(?:[%/À-ɏ]|[.,:][0-9]| (?:Times|Telegraph|Mirror|Mail|Express|Show)\b)",
    # A bare month or year, or 3/4, is a date only after one of these.
    "before_month": rf"(?i)\b(?:{_LIMIT}|in|from|during|after|of|early|late|mid)[ -]$",
    "before_year": rf"(?i)\b(?:{_LIMIT}|in|during|early|late) $",
    "after_amount": r"(?i)^(?:\+| (?:people|[a-z]{2,}[b-hj-rtv-z]s)\b)",  # "by 2000 jobs"
    "before_day": rf"(?i)\b(?:{_LIMIT}|on|today|tomorrow)[ ,(]+$",
    "past_tense": rf"(?i)\b(?:{_PAST_VERB}|since|back in)\b",
    "future_tense": rf"(?i)\b(?:{_PLAN})\b|['’]ll\b",
    "month_pattern": rf"\b{_MONTH}\b",
    "months": [month[:3] for month in _MONTHS],
    "weekdays": _WEEKDAYS,
    "number_words": _NUMBERS,
    "day_words": list(_DAYS_AHEAD),
    "days_ahead": list(_DAYS_AHEAD.values()),
}
