-- One row per mention of a person, organization, location or date.
create table {{ this }} (
    post_id varchar, -- The post.
    kind varchar, -- person, organization, location or date.
    name varchar, -- The name that its variants share; for a date, the date in ISO form.
    start_char integer, -- Where the mention starts in the text, counted from 0 as in Python.
    end_char integer, -- Where it ends, so that text[start_char:end_char] is the mention.
    lat double, -- Latitude of a location, if it is clear which place is meant.
    lon double, -- Longitude of a location, if it is clear which place is meant.
    place_type varchar, -- Of a location with a position: landmark, town, county, region, country or area.
    region varchar, -- The state, province or other first-level region that it is or lies in.
    country varchar -- The country that it is or lies in.
)
