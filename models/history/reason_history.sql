-- One row per past decision, class and question: the answer and its weight, as they were then.
{{ config(materialized='view') }}

with made as (
    select task, document_id, decision_number from {{ ref('decision_history') }}
    where is_new and predicted is not null
)

select stored.*, false as is_new
from {{ source('ledger', 'reasons') }} as stored
anti join made using (decision_number)

union all by name

select
    made.decision_number,
    reasons.class,
    question_id,
    questions.question,
    answers.answer[questions.position] as answer,
    answers.p_yes[questions.position] as p_yes,
    reasons.contribution,
    reasons.base_value,
    answers.start_offset[questions.position] as start_offset,
    answers.end_offset[questions.position] as end_offset,
    answers.by_student[questions.position] as by_student,
    true as is_new
from {{ ref('reasons') }} as reasons
semi join {{ ref('tasks') }} using (task, answerer)
inner join made using (task, document_id)
inner join {{ ref('answer_lists') }} as answers using (task, answerer, document_id)
inner join {{ ref('questions') }} as questions using (task, question_id)
