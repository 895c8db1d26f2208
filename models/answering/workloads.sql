-- One row per model that answers in this build: how much it has left to do, and how much is done.
with answerers as (
    select answerer_hash, fingerprint, min(answerer) as answerer
    from {{ ref('task_answerers') }}
    where is_asked and fingerprint is not null
    group by all
),

wanted as (
    select answerer_hash, count(distinct hash(passage_hash, question_hash)) as answers
    from {{ ref('required_answers') }}
    group by all
),

whole as (select passage_hash from {{ ref('passages') }} where passage_count = 1),

pending as (
    select
        answerer_hash,
        count(*) as passages,
        count_if(text_hash::uuid in (from whole)) as whole_texts,
        sum(len(questions)) as answers,
        sum(length(text)) as passage_characters,
        sum(length(text) * len(questions)) as answered_characters,
        sum(list_sum(list_transform(questions, lambda q: length(q.question))))
            as question_characters
    from {{ ref('pending_answers') }}
    group by all
)

select
    answerers.*,
    {%- for size in ['passages', 'answers', 'passage_characters', 'answered_characters',
        'question_characters', 'whole_texts'] %}
        coalesce(pending.{{ size }}, 0)::bigint as {{ size }},
    {%- endfor %}
    (coalesce(wanted.answers, 0) - coalesce(pending.answers, 0))::bigint as answers_reused
from answerers
left join wanted on answerers.answerer_hash = wanted.answerer_hash
left join pending on answerers.answerer_hash = pending.answerer_hash
