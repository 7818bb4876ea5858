-- One row per Weibo post, as weiboSpider, weibo-crawler and weibo-search write them.
-- Recognised by: 微博正文, 发布时间
-- Recognised by: id, 正文, 日期, 转发数
-- Recognised by: id, content, publish_time, publish_tool
-- Recognised by: id, bid, text, created_at, attitudes_count
-- Local time: Asia/Shanghai
{% from 'macros/mapping.sql' import any_of, carried, is_true with context %}
with posts as (
    select
        *,
        {{ any_of('微博正文', '正文', 'content', 'text') }} as words,
        -- weiboSpider puts the reposter's comment, the writer and the original into one text.
        regexp_extract(words, '(?s)原始用户[:：] ?(.*?)\s+转发内容[:：] ?(.*)', ['writer', 'text']) as within,
        coalesce({{ any_of('源微博正文', 'retweet.text') }}, nullif(within['text'], '')) as original_text,
        regexp_replace(words, '(?s)^转发理由[:：] ?|\s*原始用户[:：].*', '', 'g') as comment,
        -- weibo-crawler adds a tab, so that a spreadsheet keeps the digits.
        trim({{ any_of('微博id', 'id') }}, chr(9)) as number
    from records
)

select
    {{ carried() }},
    number as id,
    {{ any_of('完整日期', '发布时间', '日期', 'full_created_at', 'publish_time', 'created_at') }} as time,
    coalesce(original_text, words) as text,
    {{ any_of('用户昵称', 'screen_name', 'user_id') }} as author,
    not {{ is_true(any_of('是否为原创微博', '是否原创', 'original')) }}
        or original_text is not null or words = '转发微博' as is_repost,
    {{ any_of('转发数', 'retweet_num', 'reposts_count') }} as reposts,
    {{ any_of('点赞数', 'up_num', 'attitudes_count') }} as likes,
    'https://m.weibo.cn/detail/' || coalesce({{ any_of('bid') }}, number) as url,
    coalesce({{ any_of('源用户昵称', 'retweet.screen_name') }}, within.writer) as original_author
from (
    select * replace (
        if(original_text is null, extra, json_merge_patch(coalesce(extra, '{}'), json_object('comment', comment))) as extra
    )
    from posts
)
