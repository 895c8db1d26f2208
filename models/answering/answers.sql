-- One row per task, answerer, document and question: the roll-up of its passages' answers.
{{ crossexam.versioned_by('answer_versions') }}

with passage_answers as (select * from {{ crossexam.stale_rows(ref('passage_answers')) }}),

documents as (select * from {{ crossexam.stale_rows(ref('documents')) }}),

task_answerers as (select * from {{ ref('task_answerers') }}),

questions as (select * from {{ ref('questions') }}),

rolled_up as (
    select * exclude (passage_count) from passage_answers
    where passage_count = 1

    union all by name

    select * from {{ ref('long_answers') }}
)

select
    documents.task,
    task_answerers.answerer,
    documents.document_id,
    questions.question_id,
    rolled_up.answer,
    rolled_up.p_yes,
    coalesce(rolled_up.status, if(documents.text is null, 'no_text', 'pending')) as status,
    rolled_up.reason,
    rolled_up.value,
    coalesce(rolled_up.p_yes, rolled_up.value) as feature,
    rolled_up.start_offset,
    rolled_up.end_offset,
    rolled_up.by_student is true as by_student
from documents
inner join task_answerers on documents.task = task_answerers.task
inner join questions on documents.task = questions.task
left join rolled_up
    on
        documents.task = rolled_up.task
        and task_answerers.answerer = rolled_up.answerer
        and documents.document_id = rolled_up.document_id
        and questions.question_id = rolled_up.question_id
