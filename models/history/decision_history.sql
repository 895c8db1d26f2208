-- One row per document and published build that changed its decision, or what the decision rests
-- on. In a large task, a retraining that upholds a decision adds no row.
{% set notable_share_of_spread = 0.1 %}

with build as (select * from {{ ref('this_build') }}),

stored as (select * from {{ source('ledger', 'decisions') }}),

documents as (select * from {{ ref('tracked_documents') }}),

names as (select distinct task_key, task from {{ ref('task_history') }}),

tasks as (select * from {{ ref('tasks') }}),

decisions as (select * from {{ ref('decisions') }}),

latest as (
    select * from stored
    where decision_number in (
        select max(s.decision_number) from stored as s group by s.document_key
    )
),

sizes as (
    select task, count(*) as decided, stddev_pop(score) as spread from decisions
    group by all
),

present as (
    select
        versions.task_key,
        versions.threshold,
        decisions.*,
        answers.answers_hash,
        sizes.decided <= build.exact_history_up_to as is_exact,
        if(tasks.kind = 'regression', {{ notable_share_of_spread }} * sizes.spread + 1e-9, null)
            as notable_difference
    from decisions
    inner join tasks using (task)
    inner join {{ ref('answer_lists') }} as answers using (task, answerer, document_id)
    inner join sizes using (task)
    inner join {{ ref('task_history') }} as versions using (task)
    cross join build
    where versions.is_current
),

compared as (
    select
        documents.document_key,
        documents.document_id as known_as,
        documents.text_hash,
        present.predicted,
        present.score,
        present.threshold,
        present.classifier_id,
        present.answers_hash,
        case
            when present.predicted is null then if(latest.predicted is null, null, 'withdrawn')
            when latest.predicted is null then 'new'
            when documents.text_hash != latest.text_hash then 'text'
            when present.answers_hash != latest.answers_hash then 'answers'
            when
                present.is_exact and present.classifier_id != latest.classifier_id
                or coalesce(
                    abs(present.score - latest.score) > present.notable_difference,
                    present.predicted != latest.predicted
                )
                then 'classifier'
        end as cause
    from documents
    left join present
        on
            documents.task_key = present.task_key
            and if(documents.is_present, documents.document_id, null) = present.document_id
    left join latest on documents.document_key = latest.document_key
),

every_row as (
    select *, false as is_new from stored

    union all by name

    select
        compared.*,
        (select count(*) from stored) + row_number() over (order by compared.document_key)
            as decision_number,
        build.run_id,
        build.build_number,
        build.built_at as valid_from,
        true as is_new
    from compared
    cross join build
    where compared.cause is not null
),

periods as (select *, {{ crossexam.valid_to('document_key') }} as valid_to from every_row)

select names.task, documents.document_id, periods.*
from periods
inner join documents on periods.document_key = documents.document_key
inner join names on documents.task_key = names.task_key
