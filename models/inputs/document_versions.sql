-- One row per task and document: its corrected label, the side of the split that was given for it
-- or for its unit, and a hash of all that.
with loaded as (select * from {{ ref('loaded_documents') }}),

corrections as (select * from {{ ref('corrections') }} where is_applied),

corrected as not materialized (
    select
        loaded.task,
        loaded.document_id,
        coalesce(corrections.label, loaded.label) as label,
        if(corrections.label is null, loaded.split, nullif(loaded.split, 'unlabelled')) as given,
        {{ crossexam.unit('loaded') }} as unit,
        hash(loaded.text, loaded.group_id, loaded.position, loaded.label) as content
    from loaded
    left join corrections
        on loaded.task = corrections.task and loaded.document_id = corrections.document_id
),

given_sides as (
    select task, unit, max(given) as side
    from corrected
    where given in ('train', 'test')
    group by all
)

select
    task,
    corrected.document_id,
    corrected.label,
    corrected.given,
    coalesce(nullif(corrected.given, 'unlabelled'), given_sides.side) as given_side,
    hash(task, document_id, content, label, given, given_side) as version  -- noqa: RF02
from corrected
left join given_sides using (task, unit)
