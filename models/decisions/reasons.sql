-- One row per task, answerer, document, class and question. With `base_value`, a document's
-- contributions to a class add up to the logit of its score, or for regression to the score.
{{ crossexam.versioned_by('decision_versions') }}

with by_class as (
    select task, answerer, document_id, unnest(reasons, recursive := true)  -- noqa: AL03
    from {{ crossexam.stale_rows(ref('fitted_scorecards')) }}
),

by_question as (
    select
        * exclude (contributions),
        unnest(contributions) as contribution,
        generate_subscripts(contributions, 1) as position
    from by_class
)

select
    by_question.task,
    by_question.answerer,
    by_question.document_id,
    by_question.class,
    questions.question_id,
    by_question.contribution,
    by_question.base_value
from by_question
inner join {{ ref('questions') }} as questions
    on by_question.task = questions.task and by_question.position = questions.position
