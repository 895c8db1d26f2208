-- One row per answerer and passage, with the questions that have no usable answer yet.
with wanted as (select * from {{ ref('required_answers') }}),

settled as (select * from {{ ref('stored_answers') }} where is_settled),

unanswered as (
    select wanted.answerer_hash, wanted.passage_hash, wanted.question_hash
    from wanted
    anti join settled
        on
            wanted.passage_hash = settled.text_hash
            and wanted.question_hash = settled.question_hash
            and wanted.answerer_hash = settled.answerer_hash
)

{{ crossexam.by_passage('unanswered', ref('questions'), ref('passages')) }}
