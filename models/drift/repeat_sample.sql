-- One row per answerer and passage that this build asks about again. The documents are the oldest,
-- in the order of their hashes, so the sample stays the same as others arrive.
with build as (select * from {{ ref('this_build') }} where asks_again),

tasks as (select * from {{ ref('task_history') }} where is_current),

answered as (select * from {{ source('ledger', 'answers') }} where status = 'ok'),

asking as (select * from {{ ref('task_answerers') }} where is_asked),

chosen as (
    select tasks.task, documents.document_id
    from {{ ref('tracked_documents') }} as documents
    inner join tasks on documents.task_key = tasks.task_key
    cross join build
    where documents.is_present
    qualify build.asked_again >= row_number() over (
        partition by tasks.task order by documents.batch, documents.text_hash
    )
),

wanted as (
    select asked.answerer_hash, asked.passage_hash as text_hash, asked.question_hash
    from {{ ref('wanted_answers') }} as asked
    semi join chosen using (task, document_id)
    semi join asking using (task)
),

repeated as (
    select answerer_hash, text_hash as passage_hash, question_hash from wanted
    semi join answered using (answerer_hash, text_hash, question_hash)
)

{{ crossexam.by_passage('repeated', ref('questions'), ref('passages')) }}
