-- One row per corrected document. A correction follows its task and its document through a
-- renaming, and lapses when the text or the label that it corrects changes.
with recorded as (select * from {{ source('ledger', 'corrections') }}),

tasks as (select task, question from {{ ref('loaded_tasks') }}),

loaded as (
    select task, document_id, label, {{ crossexam.content_hash('text') }} as text_hash
    from {{ ref('loaded_documents') }}
    where exists (select 1 from recorded)
),

-- A renamed task is known by its question.
in_tasks as (
    select recorded.* replace (coalesce(renamed.task, recorded.task) as task)
    from recorded
    left join tasks as kept on recorded.task = kept.task
    left join tasks as renamed on kept.task is null and recorded.question = renamed.question
),

-- A renamed document is known by its text.
in_documents as (
    select
        in_tasks.* replace (coalesce(renamed.document_id, in_tasks.document_id) as document_id),
        coalesce(kept.document_id, renamed.document_id) is not null
        and in_tasks.source_label is not distinct from coalesce(kept.label, renamed.label)
            as is_applied
    from in_tasks
    left join loaded as kept
        on
            in_tasks.task = kept.task
            and in_tasks.document_id = kept.document_id
            and in_tasks.text_hash is not distinct from kept.text_hash
    left join loaded as renamed
        on
            kept.task is null
            and in_tasks.task = renamed.task
            and in_tasks.text_hash = renamed.text_hash
),

-- A NULL label withdraws what came before it.
latest as (
    select * from in_documents
    qualify row_number() over (
        partition by task, document_id order by is_applied or label is null desc, position desc
    ) = 1
)

select task, document_id, source_label, label, note, corrected_at, is_applied
from latest
where label is not null
