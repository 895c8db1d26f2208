-- One row per task and document: a hash of what decides its answers.
with words as (
    select {{ crossexam.digest() }} as digest
    from {{ ref('reply_words') }}
),

by_passage as (
    select text_hash as passage_hash, {{ crossexam.digest() }} as digest
    from {{ source('ledger', 'answers') }}
    group by all
),

stored as (
    select passages.text_hash, sum(by_passage.digest) as digest
    from {{ ref('passages') }} as passages
    inner join by_passage using (passage_hash)
    group by all
),

taught as (
    select task, text_hash, hash(*columns(*)) as digest from {{ ref('student_readings') }}
),

recorded as (
    select
        task,
        document_id,
        {{ crossexam.digest('answerer, question_id, reply, p_yes') }} as digest
    from {{ ref('loaded_recordings') }}
    group by all
)

select
    task,
    document_id,
    hash(wanted.version, words.digest, stored.digest, taught.digest, recorded.digest) as version
from {{ ref('wanted_versions') }} as wanted
cross join words
left join stored using (text_hash)
left join taught using (task, text_hash)
left join recorded using (task, document_id)
