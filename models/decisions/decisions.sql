-- One row per task and document that could be decided: method `crossexam` on the first answerer.
with predictions as (select * from {{ ref('predictions') }} where method = 'crossexam'),

answers as (select * from {{ ref('answer_lists') }})

select
    predictions.task,
    predictions.document_id,
    predictions.predicted,
    predictions.score,
    predictions.classifier_id,
    answers.answers_missing,
    if(
        tasks.kind = 'regression', null,
        {{ crossexam.confidence('tasks.kind', 'predictions.predicted', 'predictions.score') }}
    ) as confidence,
    if(
        tasks.precision is null, null, (confidence >= thresholds.least_confidence) is not true
    ) as needs_review,
    list_bool_or(answers.by_student) as by_student
from predictions
inner join {{ ref('tasks') }} as tasks using (task, answerer)
inner join answers using (task, answerer, document_id)
left join {{ ref('review_thresholds') }} as thresholds using (task, predicted)
